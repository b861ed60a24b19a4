# yaml-language-server: $schema=../schemas/encounter.schema.json
# Sheets with gear on one side; archers and rolled hit points on the other.
format: 1
name: {en: Raiders with bows, pt: Saqueadores com arcos}
ruleset: resumao

sides:
  party:
    sheets: sheets/resumao-party.yaml
  raiders:
    creatures:
      raider:
        count: 4
        hp: 1d8
        ac: 13
        morale: 8
        gear:
          sword: {class: one_handed, damage: 1d8, held: true}
      archer:
        count: 2
        hp: 1d6
        ac: 12
        morale: 7
        gear:
          bow: {class: missile_weapon, damage: 1d6, held: true}
