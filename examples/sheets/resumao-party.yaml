# yaml-language-server: $schema=../../schemas/sheets.schema.json
format: 1
about: Samples, made up for these examples. The text has no classes, weapons or save targets.
ruleset: resumao
side: party

creatures:
  Ana:
    player: true
    human: true
    hp: 8
    ac: 15
    str: 1
    con: 1
    doom: 12
    ray: 13
    hold: 14
    blast: 15
    spell: 16
    gear:
      mail: {class: medium_armour}
      sword: {class: one_handed, damage: 1d8, held: true}
      shield:                 # A kind of item that the game knows needs only its name.
      backpack:
      bedroll: {inside: backpack}
      preserved_rations: {quantity: 4, inside: backpack}
  Bento:
    player: true
    hp: 7
    ac: 13
    str: 2
    doom: 10
    ray: 11
    hold: 12
    blast: 13
    spell: 14
    survival: 5
    gear:
      leathers: {class: light_armour}
      spear: {class: one_handed, damage: 1d6, spear: true, held: true}
      torches: {held: true}
      backpack:
      tent: {inside: backpack}
      preserved_rations: {quantity: 4, inside: backpack}
  Clara:
    player: true
    hp: 5
    ac: 13
    dex: 2
    cha: 1
    doom: 13
    ray: 14
    hold: 13
    blast: 15
    spell: 15
    listen: 4
    search: 5
    gear:
      leathers: {class: light_armour}
      bow: {class: missile_weapon, damage: 1d6, held: true}
      arrows: {class: ammunition, quantity: 20}
      backpack:
      dagger: {class: one_handed, damage: 1d4, light_weapon: true, inside: backpack}
  Davi:
    player: true
    fairy: true
    hp: 4
    ac: 10
    wis: 2
    doom: 14
    ray: 14
    hold: 13
    blast: 16
    spell: 14
    gear:
      staff: {class: one_handed, damage: 1d4, held: true}
      lantern:
      backpack:
      oil: {quantity: 2, inside: backpack}
