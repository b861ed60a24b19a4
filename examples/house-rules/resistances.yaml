# Damage has a type, and a creature takes half of those that it resists: add imp hp=9 ac=12 resists=fire,cold
extends: resumao
edition: 2
add:
  sheets.creature.fields.resists: {any_of: &types [steel, fire, cold]}
  sheets.creature.fields.deals: {one_of: *types}
  shared.damage.inputs.damage_type: actor.deals
  shared.damage.inputs.resisted: damage_type in target.resists
  shared.damage.then.resistance before minimum: floor(it / 2) if resisted
