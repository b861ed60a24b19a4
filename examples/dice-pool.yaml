# yaml-language-server: $schema=../schemas/ruleset.schema.json
# A small game of another family, made up for these examples: rules eval examples/dice-pool.yaml test --pool 5
format: 1
name: Night Shift
about: Roll a pool of d10s. Each 8 or more is a success, and each 10 adds a die.

actions:
  test:
    about: Try something risky.
    inputs:
      pool: {type: integer, min: 0}
      difficulty: {type: integer, default: 1, min: 1}
      willpower: {type: flag, about: Spend Willpower for three more dice.}
    steps:
      size:
        value: pool
        modifiers:
          willpower: +3 if willpower
      successes: {roll: (size)d10!cs>=8, when: size > 0}
      last_chance: {roll: 1d10, when: size == 0}
    outcomes:
      triumph: successes >= difficulty + 4
      success: successes >= difficulty or (last_chance == 10 and difficulty == 1)
      disaster: last_chance == 1
      failure: otherwise
    results: {successes: successes}
    examples:
      a_ten_adds_a_die: {given: {pool: 2}, dice: [10, 3, 8], outcome: success, results: {successes: 2}}
      no_dice_left: {given: {pool: 0}, dice: [1], outcome: disaster}

  contest:
    about: Two pools against each other. The defender wins a tie.
    inputs:
      ours: {type: integer, min: 1}
      theirs: {type: integer, min: 1}
    steps:
      attack: {do: test, with: {pool: ours}}
      defence: {do: test, with: {pool: theirs}}
    outcomes:
      win: attack.successes > defence.successes
      lose: otherwise
    results: {margin: attack.successes - defence.successes}
    examples:
      a_tie: {given: {ours: 1, theirs: 1}, dice: [8, 9], outcome: lose, results: {margin: 0}}
      by_two: {given: {ours: 2, theirs: 1}, dice: [8, 9, 2], outcome: win, results: {margin: 2}}
