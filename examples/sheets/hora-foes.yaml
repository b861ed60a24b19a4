# yaml-language-server: $schema=../../schemas/sheets.schema.json
format: 1
about: Samples, made up for these examples.
ruleset: hora-do-combate
side: foes

creatures:
  bandit: {hp: 2d6 + 2, speed: 9, bonus: 1, str: 1, dex: 1, armor: 2, damage: 1d6}
  archer:
    hp: 2d6
    speed: 9
    bonus: 1
    dex: 2
    gear:
      bow: {damage: 1d6, ranged: true, range: 18, held: true}
  troll: {level: 5, hp: 30, speed: 9, bonus: 4, str: 4, other: 2, attacks: 2, damage: 1d8 + 3, reach: 3}
