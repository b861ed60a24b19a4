# A kill is worth the foe's xp to the one who made it. A new level gives 1d6 hit points and +1 to attacks.
extends: resumao
edition: 2
add:
  sheets.creature.fields.level: {type: integer, default: 1, min: 1}
  tables.level_for:
    rows: {99 or less: 1, 100-299: 2, 300-699: 3, 700 or more: 4}
  events.kill:
    after: [attack.hit, shoot.hit, splash.hit]
    when: actor.player and target has dead
    set: actor.xp
    to: actor.xp + target.xp
  actions.level_up:
    roles: [actor]
    inputs:
      xp: {type: integer, from: actor.xp}
      level: actor.level
    refuse:
      too_soon: {when: level_for(xp) <= level, say: They need more experience.}
    steps:
      gain: {roll: 1d6}
      rise: {set: actor.level, to: level + 1}
      toughen: {set: actor.max_hp, to: actor.max_hp + gain}
      mend: {set: actor.hp, to: actor.hp + gain}
      sharpen: {set: actor.bonus, to: actor.bonus + 1}
    results: {level: level + 1, hit_points: gain}
