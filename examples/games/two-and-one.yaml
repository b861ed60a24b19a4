# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: Two and One
about: Roll a die for each trait that helps. The best two are your total, and the largest of the rest is your effect.

actions:
  test:
    about: A 1 is a hitch, and counts for neither. With no die left over, the effect is a d4.
    inputs:
      traits: {type: dice, about: "The dice, as in 2d8+1d6."}
      difficulty: integer
    steps:
      pool: {roll: traits}
      hitches: {count: it == 1, over: pool}
      total: {best: 2, over: pool, where: it > 1}
      effect: {highest: it.sides, over: total.rest, where: it > 1, else: 4}
    outcomes:
      botch: hitches == size(pool)
      heroic: total >= difficulty + 5
      success: total > difficulty
      failure: otherwise
    results: {total: total, effect: effect, hitches: hitches}
    examples:
      the_big_die_is_left_over:
        given: {traits: 1d10+1d8+1d6, difficulty: 9}
        dice: [2, 6, 5]
        outcome: success
        results: {total: 11, effect: 10}
      of_equal_faces_the_smaller_die_is_added:
        given: {traits: 1d12+1d8+1d6, difficulty: 9}
        dice: [4, 7, 4]
        results: {total: 11, effect: 12}
      a_hitch_is_no_effect: {given: {traits: 3d8, difficulty: 5}, dice: [1, 8, 3], outcome: heroic, results: {effect: 4}}
      all_ones: {given: {traits: 2d6, difficulty: 3}, dice: [1, 1], outcome: botch}
