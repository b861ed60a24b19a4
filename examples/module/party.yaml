# yaml-language-server: $schema=../../schemas/sheets.schema.json
format: 1
ruleset: crypt.yaml
side: party

creatures:
  Iara: {player: true, hp: 14, ac: 15, str: 2, spell: 16, gear: {sword: {held: true}, mail: {}}}
  Teo: {player: true, hp: 10, ac: 13, dex: 1, spell: 15, gear: {bow: {held: true}, arrows: {}, leather: {}}}
  Nina:
    player: true
    hp: 7
    ac: 11
    spell: 12
    known_spells: [salt_storm, mending_tide, bell_song]
    spells_a_day: 3
    gear: {staff: {held: true}}
