# A player's character who kills in melee strikes again.
extends: resumao
add:
  events.cleave:
    after: attack.hit
    when: actor.player and target has dead and scene.fighting
    set: actor.attacks_made
    to: actor.attacks_made - 1
