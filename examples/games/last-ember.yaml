# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: Last Ember
about: One six is a success. You may push, rolling all but the sixes and ones again, and then each 1 hurts.

dice:
  tool: [1, 2, 3, 4, 5, 6]

actions:
  test:
    roles: [actor]
    inputs:
      body: {type: integer, min: 1, from: actor.body}
      gear: {type: integer, default: 0, min: 0}
      push: flag
    steps:
      pool: {roll: (body)d6 + (gear)d(tool)}
      final: {reroll: pool, where: it > 1 and it < 6, when: push}
      sixes: {count: it == 6, over: final}
      strain: {count: it == 1, over: final, where: not it.tool, when: push}
      wear: {count: it == 1, over: final, where: it.tool, when: push}
      weaken: {set: actor.body, to: actor.body - strain}
    outcomes: {success: sixes > 0, failure: otherwise}
    results: {sixes: sixes, strain: strain, wear: wear}
    examples:
      ones_are_harmless_at_first: {given: {body: 3}, dice: [1, 4, 2], outcome: failure, results: {strain: 0}}
      pushed:
        given: {body: 3, gear: 1, push: true}
        dice: [1, 4, 2, 3, 6, 1, 1]
        outcome: success
        results: {sixes: 1, strain: 2, wear: 1}

sheets:
  creature:
    fields: {body: integer}
