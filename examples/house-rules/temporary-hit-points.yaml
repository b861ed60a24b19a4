# Temporary hit points are lost first, and are gone by morning: set ana temporary_hp=5
extends: resumao
edition: 2
add:
  sheets.creature.fields.temporary_hp: {type: integer, default: 0, min: 0, until: end of day}
  actions.hurt.inputs.temporary_hp: target.temporary_hp
  actions.hurt.steps.absorbed after harm: {value: "min(harm, temporary_hp)", when: temporary_hp > 0}
  actions.hurt.steps.wear after absorbed: {set: target.temporary_hp, to: temporary_hp - absorbed}
  actions.hurt.steps.left.modifiers.absorbed: absorbed
  actions.hurt.steps.bruised.modifiers.absorbed: -absorbed
