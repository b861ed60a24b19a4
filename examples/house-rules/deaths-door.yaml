# Death's door: at 0 hit points one falls unconscious, and dies only at -10. Healing above 0 wakes.
extends: resumao
edition: 2
change:
  functions.is_dead.value: hp <= -10
  # Those who fall shake their side as the dead do.
  sheets.side.derived.dead.count: (it.hp <= 0 or it has dead) and not it has gone
