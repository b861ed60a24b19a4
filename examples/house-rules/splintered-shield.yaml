# Whoever is hurt may give up a shield in place of the damage: attack orc ana hurt.splinter
extends: resumao
add:
  actions.hurt.inputs.splinter: {type: flag, from: target.always_splinters and amount >= target.hp and target.shield > 0}
  actions.hurt.refuse.no_shield: {when: splinter and target != nothing and target.shield == 0, say: They hold no shield.}
  actions.hurt.steps.board before apart: {first: it.class == shield and it.held, over: target.gear, when: splinter}
  actions.hurt.steps.expose before apart: {set: target.ac, to: target.ac - board.protects, when: splinter}
  actions.hurt.steps.shatter before apart: {discard: board, when: splinter}
  actions.hurt.steps.left.then.splintered: hp if splinter
  actions.hurt.steps.bruised.then.splintered: bruises if splinter
  sheets.creature.fields.always_splinters: {type: flag, about: "Gives up the shield to a deadly blow, unasked."}
