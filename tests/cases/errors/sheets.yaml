ruleset: resumao
creatures:
  Ana:
    hp: many                            # error: whole number
    ac: 12
    stre: 1                             # error: did you mean "str"?
    has: blnd                           # error: did you mean "blind"?
    gear:
      backpack:
      rope: {inside: backpak}           # error: did you mean "backpack"?
      light: {like: troches}            # error: did you mean "torches"?
  Bia: {ac: 13}                         # error: needs HP
