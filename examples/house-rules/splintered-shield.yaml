# Whoever is struck may give up a shield in place of the damage: attack orc ana hurt.splinter
extends: resumao
edition: 2
add:
  sheets.creature.fields.always_splinters: {type: flag, about: "Gives up the shield to a deadly blow, unasked."}
  actions.hurt.inputs.splinter: target.always_splinters and blow and amount >= hp and target.shield > 0
  actions.hurt.refuse.no_shield: {when: splinter and target.shield == 0, say: They hold no shield.}
  actions.hurt.steps.harm.then.splintered: 0 if splinter
  actions.hurt.steps.shatter: {discard: it, for_each: target.gear, where: splinter and it.class == shield and it.in_use}
