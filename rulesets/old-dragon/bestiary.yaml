# yaml-language-server: $schema=../../schemas/sheets.schema.json
# Old Dragon 2: a dozen monsters, by their figures. One whose damage is its weapon's has a d6 here.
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
      blade: {natural: true, bonus: 1, damage: 1d6, damage_bonus: 1}
  bugbear:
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
      own_weapon: {natural: true, bonus: 4, damage: 1d6, damage_bonus: 1}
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
      bite: {natural: true, bonus: 3, damage: 1d3}
      claws: {natural: true, times: 2, bonus: 3, damage: 1d4}
  giant_ant:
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
      bite: {natural: true, bonus: 2, damage: 1d4, damage_bonus: 1}
  goblin:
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
      own_weapon: {natural: true, bonus: 2, damage: 1d6}
  gorilla:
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
      own_weapon: {natural: true, bonus: 2, damage: 1d6}
