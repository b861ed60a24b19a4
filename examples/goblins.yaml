# yaml-language-server: $schema=../schemas/encounter.schema.json
# rules simulate examples/goblins.yaml
format: 1
name: {en: Four against six goblins, pt: Quatro contra seis goblins}
ruleset: resumao

sides:
  party:
    creatures:
      adventurer: {count: 4, player: true, hp: 8, ac: 14, str: 1, damage: 1d8}
  goblins:
    creatures:
      goblin: {count: 6, hp: 4, ac: 12, damage: 1d6, morale: 7}
