# A player's character who kills in melee strikes again.
extends: resumao
edition: 2
add:
  events.cleave: {after: attack.hit, when: actor.player and target has dead, regain: actor.strikes}
