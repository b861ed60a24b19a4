# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: Cold Case
about: Roll under a skill on percentile dice. Each bonus or penalty adds a tens die.

dice:
  tens: [0, 10, 20, 30, 40, 50, 60, 70, 80, 90]
  units: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]

functions:
  percent:
    about: Two noughts are a hundred.
    of: {sum: integer}
    value: if sum == 0 then 100 else sum

actions:
  test:
    inputs:
      skill: integer
      bonus: {type: integer, default: 0, min: 0}
      penalty: {type: integer, default: 0, min: 0}
    steps:
      unit: {roll: 1d(units)}
      ten: {roll: (1 + abs(bonus - penalty))d(tens)}
      kindest: {lowest: percent(it + unit), over: ten, when: bonus >= penalty}
      harshest: {highest: percent(it + unit), over: ten, when: bonus < penalty}
      total: {value: kindest + harshest}
    outcomes:
      fumble: total == 100
      extreme: total <= skill / 5
      hard: total <= skill / 2
      success: total <= skill
      failure: otherwise
    results: {total: total}
    examples:
      two_bonus_dice: {given: {skill: 50, bonus: 2}, dice: [4, 70, 20, 90], outcome: hard, results: {total: 24}}
      noughts_are_the_worst: {given: {skill: 50, penalty: 1}, dice: [0, 0, 30], outcome: fumble}
      they_cancel: {given: {skill: 50, bonus: 1, penalty: 1}, dice: [1, 50], outcome: failure}

  horror:
    about: Test your nerve, and lose some of it. Five at once is a breakdown.
    inputs:
      nerve: integer
      slight: {type: dice, default: 1}
      grave: {type: dice, default: 1d6}
    steps:
      check: {do: test, with: {skill: nerve}}
      loss: {roll: if check.total <= nerve then slight else grave}
    outcomes: {breakdown: loss >= 5, shaken: otherwise}
    results: {loss: loss}
    examples:
      too_much: {given: {nerve: 40}, dice: [5, 60, 5], outcome: breakdown, results: {loss: 5}}
