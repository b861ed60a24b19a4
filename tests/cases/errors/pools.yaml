name: Pools
dice:
  omen: [blank, sun, 2 moon]
  bad: [sun, 1d6]                                   # error: is not a face
tables:
  skill: {rows: {1: {thief: 2, mage: 1}, 2: {thief: 3}}}
sheets:
  creature:
    fields: {might: integer, title: text}
actions:
  ask:
    roles: {actor: creature, target: list of creature}  # error: a role called "target"
    inputs:
      weapon: dice
      trait: {one_of: [might, luck]}
      part: {one_of: [might, title]}
      class: {one_of: [thief, mage]}
      resists: {any_of: [fire, cold]}
    steps:
      pool: {roll: 3d6}
      omens: {roll: 2d(omen)}
      kept: {roll: 2d(omen)kh1}                     # error: take no suffixes
      added: {value: omens + 1}                     # error: the dice of a roll, but a number
      stars: {value: omens.star}                    # error: have no "star"
      loose: {count: it > 3}                        # error: needs over:
      number: {sum: it, over: weapon}               # error: a list is needed
      again: {reroll: resists}                      # error: a step that rolls
      each: {for_each: pool, set: actor.might, to: it}  # error: asked in a step
      luck: {value: actor.(trait)}                  # error: no field called "luck"
      mixed: {value: actor.(part)}                  # error: one branch is
      column: {value: "skill(1, class)"}            # error: one of thief is needed
      acid: {value: acid in resists}                # error: is not one of the choices
      same: {roll: if weapon == 1d8 then 1 else 2}  # warning: rolls both sides
      whole: {count: pool >= 5, over: pool}         # warning: the same for every die
      place: {value: "pool[2]"}                     # error: was not expected
