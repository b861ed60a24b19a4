# yaml-language-server: $schema=../../schemas/sheets.schema.json
format: 1
about: Samples, made up for these examples. The text has no monsters.
ruleset: resumao
side: foes

creatures:
  goblin: {hp: 1d6 + 1, ac: 12, damage: 1d6, morale: 7, hold: 16}
  wolf: {hp: 2d6, ac: 12, bonus: 1, damage: 1d6, morale: 6, hold: 14}
  skeleton: {hp: 1d8, ac: 12, damage: 1d6, morale: 12, hold: 14}
  ogre: {hp: 4d8, ac: 14, bonus: 4, damage: 1d10, morale: 10, hold: 12}
