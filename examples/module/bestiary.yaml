# yaml-language-server: $schema=../../schemas/sheets.schema.json
format: 1
ruleset: crypt.yaml

creatures:
  rat: {hp: 1d3, ac: 11, damage: 1d2, morale: 5, spell: 18, xp: 5}
  smuggler: {hp: 1d8, ac: 12, morale: 7, spell: 16, xp: 10, gear: {sword: {held: true}}}
  spider: {hp: 3d6, ac: 13, bonus: 2, damage: 1d8, morale: 8, spell: 15, xp: 50}
  ghoul: {hp: 2d8, ac: 13, bonus: 1, routine: 1d3/1d3/1d6, morale: 9, spell: 15, xp: 25}
  salt_witch: {like: smuggler, hp: 3d6, spell: 12, xp: 75, known_spells: [brine_venom], spells_a_day: 2}
