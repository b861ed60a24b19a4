# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: Red Thirst
about: Each d10 of 6 or more is a success, and a pair of tens is worth two more. Hunger turns some dice red.

dice:
  red: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]

actions:
  test:
    inputs:
      pool: {type: integer, min: 1}
      hunger: {type: integer, default: 1, min: 0, max: 5}
      difficulty: {type: integer, default: 2}
    steps:
      rolled: {roll: "(max(0, pool - hunger))d10 + (min(pool, hunger))d(red)"}
      hits: {count: it >= 6, over: rolled}
      tens: {count: it == 10, over: rolled}
      messy: {any: it == 10, over: rolled, where: it.red}
      bestial: {any: it == 1, over: rolled, where: it.red}
      successes:
        value: hits
        modifiers: {pairs: 2 * floor(tens / 2)}
    outcomes:
      messy_critical: successes >= difficulty and tens >= 2 and messy
      critical: successes >= difficulty and tens >= 2
      success: successes >= difficulty
      bestial_failure: bestial
      failure: otherwise
    results: {successes: successes}
    examples:
      a_pair_of_tens: {given: {pool: 4}, dice: [10, 10, 3, 7], outcome: critical, results: {successes: 5}}
      one_of_them_hungry: {given: {pool: 3}, dice: [10, 2, 10], outcome: messy_critical, results: {successes: 4}}
      the_beast: {given: {pool: 3, hunger: 2}, dice: [6, 1, 4], outcome: bestial_failure}

  rouse:
    about: Calling on the blood may make you hungrier.
    steps:
      face: {roll: 1d10}
    outcomes: {sated: face >= 6, hungrier: otherwise}
    examples:
      five_is_too_few: {dice: [5], outcome: hungrier}
