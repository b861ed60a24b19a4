# yaml-language-server: $schema=../schemas/encounter.schema.json
# An encounter with a file of sheets, rolled hit points, and one side's own tactics.
format: 1
name: {en: Bandits on the road, pt: Bandidos na estrada}
ruleset: hora-do-combate

sides:
  party:
    sheets: sheets/hora-party.yaml
  bandits:
    creatures:
      bandit: {count: 5, hp: 2d6 + 2, bonus: 1, str: 1, dex: 1, armor: 2, damage: 1d6, has: unexpected}
    tactics:
      gang_up:
        about: {en: They strike whoever has the fewest hit points., pt: Golpeiam quem tem menos PV.}
        do: attack
        target: foes
        lowest: it.hp
