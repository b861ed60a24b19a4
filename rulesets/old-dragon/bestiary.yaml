# yaml-language-server: $schema=../../schemas/sheets.schema.json
# Old Dragon 2: a dozen monsters, by the figures of the publisher's records (CC BY-SA 4.0).
format: 1
ruleset: old-dragon
creatures:
  bandit:
    hit_dice: 1
    hp: 5
    ac: 12
    base_save: 5
    morale: 8
    movement: 9
    xp: 15
    alignment: neutral
    is_humanoid: true
    gear:
      short_sword: {natural: true, bonus: 1, damage_bonus: 1}
      sling: {natural: true, bonus: 1, damage: 1d3}
  bugbear:
    appearing: 2d4
    hit_dice: 3
    hp: 16
    ac: 13
    base_save: 6
    morale: 9
    movement: 9
    xp: 75
    alignment: chaotic
    is_large: true
    is_humanoid: true
    gear:
      some_weapon: {bonus: 4, damage_bonus: 1}
  cultist:
    hit_dice: 1
    hp: 5
    ac: 11
    base_save: 6
    morale: 10
    movement: 9
    xp: 25
    alignment: neutral
    is_humanoid: true
    gear:
      cudgel: {natural: true, bonus: 1, damage: 1d6}
  dog:
    hit_dice: 0.5
    hp: 2
    ac: 14
    base_save: 4
    morale: 8
    movement: 9
    xp: 5
    alignment: neutral
    gear:
      bite: {natural: true, bonus: 1, damage: 1d4}
  gargoyle:
    appearing: 1d6
    hit_dice: 4
    hp: 20
    ac: 16
    base_save: 6
    morale: 11
    movement: 6
    xp: 175
    alignment: chaotic
    gear:
      bite: {natural: true, bonus: 5, damage: 1d6}
      claws: {natural: true, times: 2, bonus: 5, damage: 1d4}
  ghoul:
    appearing: 1d6
    hit_dice: 3
    hp: 15
    ac: 14
    base_save: 7
    morale: 8
    movement: 9
    xp: 95
    alignment: chaotic
    is_undead: true
    gear:
      bite: {natural: true, bonus: 3, damage: 1d3, effect: paralysis}
      claws: {natural: true, times: 2, bonus: 3, damage: 1d4, effect: paralysis}
  giant_ant:
    appearing: 2d4
    hit_dice: 4
    hp: 20
    ac: 17
    base_save: 6
    morale: 12
    movement: 12
    xp: 125
    alignment: neutral
    gear:
      bite: {natural: true, bonus: 2, damage: 2d6}
  gnoll:
    appearing: 1d6
    hit_dice: 2
    hp: 10
    ac: 12
    base_save: 5
    morale: 7
    movement: 9
    xp: 35
    alignment: chaotic
    is_large: true
    is_humanoid: true
    gear:
      some_weapon: {bonus: 2}
      bite: {natural: true, bonus: 2, damage: 1d4, damage_bonus: 1}
  goblin:
    appearing: 2d4
    hit_dice: 1
    hp: 4
    ac: 11
    base_save: 5
    morale: 7
    movement: 6
    xp: 15
    alignment: chaotic
    is_humanoid: true
    gear:
      some_weapon: {bonus: 2}
  gorilla:
    appearing: 2d6
    hit_dice: 4
    hp: 20
    ac: 14
    base_save: 6
    morale: 7
    movement: 9
    xp: 125
    alignment: neutral
    gear:
      fists: {natural: true, times: 2, bonus: 4, damage: 1d4}
  griffon:
    hit_dice: 7
    hp: 35
    ac: 15
    base_save: 6
    morale: 8
    movement: 9
    xp: 420
    alignment: lawful
    is_large: true
    gear:
      bite: {natural: true, bonus: 7, damage: 2d8}
      claws: {natural: true, times: 2, bonus: 7, damage: 1d4}
  skeleton:
    appearing: 3d4
    hit_dice: 1
    hp: 5
    ac: 13
    base_save: 6
    morale: 7
    movement: 9
    xp: 15
    alignment: chaotic
    is_undead: true
    gear:
      some_weapon: {bonus: 2}
