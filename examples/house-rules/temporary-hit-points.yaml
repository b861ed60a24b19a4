# Temporary hit points are lost first, and are gone by morning: set ana temporary_hp=5
extends: resumao
add:
  sheets.creature.fields.temporary_hp: {type: integer, default: 0, min: 0, until: end of day}
  actions.hurt.inputs.temporary_hp: {type: integer, default: 0, min: 0, from: target.temporary_hp}
  actions.hurt.steps.absorbed before left: {value: "min(amount, temporary_hp)", when: temporary_hp > 0}
  actions.hurt.steps.wear before left: {set: target.temporary_hp, to: temporary_hp - absorbed}
  actions.hurt.steps.left.modifiers.absorbed: absorbed if not apart
  actions.hurt.steps.bruised.modifiers.absorbed: -absorbed if apart
