# yaml-language-server: $schema=../../schemas/encounter.schema.json
# rules simulate examples/module/witch.yaml
format: 1
name: {en: The witch and her ghouls, pt: A bruxa e seus carniçais}
ruleset: crypt.yaml

sides:
  party:
    sheets: party.yaml
  foes:
    creatures:
      salt_witch: {}
      ghoul: {count: 1d3}
