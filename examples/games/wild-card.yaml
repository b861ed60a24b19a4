# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: Wild Card
about: A trait die and a wild die, which both explode. Reach 4, and every 4 more is a raise.

actions:
  test:
    inputs:
      trait: {type: integer, min: 4, about: The sides of the trait die.}
      target: {type: integer, default: 4}
      wounds: {type: integer, default: 0, min: 0}
      extra: {type: flag, about: "An extra, who has no wild die."}
    steps:
      pool: {roll: "if extra then 1d(trait)!! else 1d(trait)!! [trait] + 1d6!! [wild]"}
      ones: {count: it == 1, over: pool}
      total:
        highest: it
        over: pool
        modifiers: {wounds: -wounds}
    outcomes:
      blunder: ones == 2
      success:
        when: total >= target
        steps:
          raises: {value: floor((total - target) / 4)}
      failure: otherwise
    results: {total: total, raises: raises}
    examples:
      the_wild_die_explodes: {given: {trait: 8}, dice: [3, 6, 6, 1], outcome: success, results: {total: 13, raises: 2}}
      two_ones: {given: {trait: 12}, dice: [1, 1], outcome: blunder}
      wounded: {given: {trait: 6, wounds: 2, extra: true}, dice: [5], outcome: failure}

  damage:
    about: Strength and the weapon explode and are added. A raise on the attack adds a d6.
    inputs:
      strength: {type: integer, min: 4}
      weapon: {type: integer, min: 4}
      toughness: integer
      raised: flag
    steps:
      total: {roll: 1d(strength)!! + 1d(weapon)!! + (if raised then 1d6!! else 0)}
    outcomes: {wounded: total >= toughness + 4, shaken: total >= toughness, unharmed: otherwise}
    results: {wounds: "max(0, floor((total - toughness) / 4))"}
    examples:
      two_wounds: {given: {strength: 6, weapon: 8, toughness: 5}, dice: [6, 2, 5], results: {wounds: 2}}
