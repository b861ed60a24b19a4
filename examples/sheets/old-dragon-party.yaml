# yaml-language-server: $schema=../../schemas/sheets.schema.json
format: 1
ruleset: old-dragon
side: party

creatures:
  Brava:
    {class: fighter, race: dwarf, level: 3, xp: 4000, hp: 26, str: 16, dex: 11, con: 14, int: 9, wis: 10, cha: 8,
     masteries: [axe, hammer], gear: {axe: {held: true}, shield: {}, chain_mail: {}, backpack: {}, torches: {}}}
  Celso:
    {class: cleric, level: 3, xp: 3000, hp: 17, str: 12, dex: 10, con: 11, int: 10, wis: 15, cha: 12,
     favoured_save: con_save, prepared: [cure_wounds, cure_wounds, light, bless, hold_person],
     gear: {mace: {held: true}, chain_mail: {}, holy_symbol: {}}}
  Lia:
    {class: thief, race: halfling, level: 3, xp: 2000, hp: 12, str: 9, dex: 16, con: 10, int: 12, wis: 11, cha: 13,
     traps: 4, locks: 4, stealth: 4, gear: {short_sword: {held: true}, sling: {}, leather_armour: {}, thieves_tools: {}}}
  Mirna:
    {class: mage, race: elf, level: 3, xp: 5000, hp: 9, str: 8, dex: 13, con: 10, int: 14, wis: 12, cha: 10,
     spellbook: [sleep, magic_missiles, light, burning_hands, acid_arrow],
     prepared: [sleep, magic_missiles, magic_missiles, acid_arrow], gear: {dagger: {held: true}, grimoire: {}}}
