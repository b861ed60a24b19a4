# yaml-language-server: $schema=../../schemas/ruleset.schema.json
# Old Dragon 2: how monsters are written in the publisher's Foundry records and in books, for `rules import`.
importing:
  units: [m, metro, metros, metres]
  counts_of_dice: [hit_dice]
  records:
    only: {type: monster}
    name: name
    fields:
      hit_dice: {from: system.dv, expected: true}
      hp: {from: system.hp.max, expected: true}
      ac: {from: system.ca, expected: true}
      base_save: {from: system.jp, expected: true}
      morale: {from: system.mo, expected: true}
      movement: {from: [system.mv, system.mvv, system.mvn, system.mve, system.mvc, system.mvo], expected: true}
      xp: {from: system.xp, expected: true}
      alignment: system.alignment
      is_large: {from: system.size, is: [grande, imenso, colossal]}
      is_undead: {from: system.concept, is: [Morto-Vivo]}
      is_humanoid: {from: system.concept, is: [Humanoide]}
      foe_of_dwarves: {from: system.odo_id, is: [orc, ogro, hobgoblin]}
      appearing: system.encounters
      notes: system.description
  items:
    to: gear
    with: {natural: true}
    written: "{times} × {name} {bonus} ({damage})"
    records:
      each: items
      only: {type: monster_attack}
      name: system.description
      fields:
        times: system.times
        bonus: system.ba
        damage: {from: system.damage, expected: true}
        damage_bonus: system.damage_bonus
        any_weapon: system.weapon
        effect: system.damage_description
