# yaml-language-server: $schema=../../schemas/encounter.schema.json
# rules simulate examples/old-dragon/barrow.yaml
format: 1
name: {en: Goblins and their dead, pt: Os goblins e seus mortos}
ruleset: old-dragon

sides:
  party:
    sheets: ../sheets/old-dragon-party.yaml
  foes:
    creatures:
      goblin: {count: 6}
      skeleton: {count: 3}
      ghoul: {}
