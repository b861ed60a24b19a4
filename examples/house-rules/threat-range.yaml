# A hit is critical from a face of one's own, and multiplies the damage: set ana threat=19 multiplier=3
extends: resumao
edition: 2
add:
  sheets.creature.fields.threat: {type: integer, default: 20, min: 2, max: 20}
  sheets.creature.fields.multiplier: {type: integer, default: 2, min: 1}
  shared.damage.inputs.threat: actor.threat
  shared.damage.inputs.multiplier: actor.multiplier
  shared.damage.then.critical before minimum: it * multiplier if natural(total) >= threat
