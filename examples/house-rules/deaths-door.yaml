# Death's door: at 0 hit points one falls unconscious, and dies only at -10. Healing above 0 wakes.
extends: resumao
change:
  actions.hurt.outcomes.dead.when: left <= -10
  actions.heal.refuse.dead.when: hp <= -10
add:
  actions.heal.steps.wake: {clear: unconscious, from: target, when: now > 0}
