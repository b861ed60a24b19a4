# yaml-language-server: $schema=../../schemas/sheets.schema.json
format: 1
about: Samples, made up for these examples.
ruleset: hora-do-combate
side: party

creatures:
  Iara:
    level: 3
    hp: 24
    speed: 9
    bonus: 3
    str: 2
    dex: 1
    con: 2
    initiative: 2
    ride: 4
    trained_rider: true
    gear:
      sword:
      mail: {armor: 4}
      buckler: {shield: 1, held: true}
  Joca:
    level: 3
    hp: 14
    speed: 9
    bonus: 2
    str: 1
    dex: 3
    initiative: 5
    deception: 6
    acrobatics: 5
    gear:
      knife: {damage: 1d4, held: true}
      sling: {damage: 1d4, ranged: true, range: 15}
      leathers: {armor: 2}
  Lia:
    level: 2
    hp: 12
    speed: 9
    bonus: 1
    will: 4
    medicine: 5
    mana: 6
    gear:
      staff: {damage: 1d6, held: true}
  horse: {hp: 20, speed: 15, str: 3, dex: 1, damage: 1d4}
