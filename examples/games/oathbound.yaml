# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: Oathbound
about: An action die and a trait against two challenge dice. Beat both, one or neither.

actions:
  move:
    roles: [actor]
    inputs:
      trait: {one_of: [might, wits, heart]}
      rating: {type: integer, from: actor.(trait)}
      momentum: {type: integer, default: 0, from: actor.momentum}
      burn: {type: flag, about: Use your momentum in place of the action die.}
    steps:
      score:
        roll: 1d6
        modifiers: {rating: rating}
        then:
          burnt: momentum if burn
          most: min(it, 10)
      challenge: {roll: 2d10}
      beaten: {count: it < score, over: challenge}
      twist: {any: it.size == 2, over: sets(challenge)}
      reset: {set: actor.momentum, to: 2, when: burn}
    outcomes: {strong_hit: beaten == 2, weak_hit: beaten == 1, miss: otherwise}
    results: {twist: twist}
    examples:
      a_tie_is_not_beaten: {given: {rating: 2}, dice: [4, 6, 3], outcome: weak_hit, results: {twist: false}}
      matching_dice: {given: {rating: 1}, dice: [1, 9, 9], outcome: miss, results: {twist: true}}
      burning: {given: {rating: 1, momentum: 9, burn: true}, dice: [1, 8, 5], outcome: strong_hit}

  train:
    about: Raise a trait by one.
    roles: [actor]
    inputs:
      trait: {one_of: [might, wits, heart], required: true}
    refuse:
      mastered: {when: actor.(trait) >= 4, say: No trait goes above 4.}
    steps:
      raise: {set: actor.(trait), to: actor.(trait) + 1}

sheets:
  creature:
    card: [might, wits, heart, momentum]
    fields: {might: integer, wits: integer, heart: integer, momentum: {type: integer, default: 2}}
