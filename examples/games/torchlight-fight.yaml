# yaml-language-server: $schema=../../schemas/encounter.schema.json
ruleset: torchlight.yaml
sides:
  party:
    creatures:
      Iara: {hp: 14, armour: 12, bonus: 2, weapon: 1d4, spells: 1}
      Bento: {hp: 24, armour: 16, bonus: 5, weapon: 1d8+3}
  foes:
    creatures:
      bandit: {count: 3, hp: 2d8+2, armour: 12, bonus: 3, weapon: 1d6+1}
      ember: {hp: 15, armour: 13, bonus: 4, weapon: 1d6+2, resists: [fire]}
