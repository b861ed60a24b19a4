# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: Four Degrees
about: Ten over is a triumph and ten under a disaster. A 20 is one degree better, and a 1 one worse.

tables:
  training:
    helper: true
    rows:
      1-4: {novice: 0, trained: 3, master: 5}
      5-10: {novice: 0, trained: 6, master: 9}
      11 or more: {novice: 1, trained: 10, master: 14}

actions:
  check:
    about: Bonuses of one kind do not stack, and neither do penalties.
    inputs:
      difficulty: integer
      level: {type: integer, default: 1, min: 1}
      rank: {one_of: [novice, trained, master]}
      blessed: flag
      inspired: flag
      frightened: {type: integer, default: 0, min: 0}
      sickened: {type: integer, default: 0, min: 0}
      aided: flag
      high_ground: flag
    steps:
      total:
        roll: 1d20
        modifiers:
          training: training(level, rank)
          blessed: {add: +1 if blessed, kind: status}
          inspired: {add: +2 if inspired, kind: status}
          frightened: {add: -frightened, kind: status}
          sickened: {add: -sickened, kind: status}
          aided: {add: +1 if aided, kind: circumstance}
          high_ground: {add: +2 if high_ground, kind: circumstance}
      degree:
        value: if total >= difficulty + 10 then 4 else if total >= difficulty then 3 else if total > difficulty - 10 then 2 else 1
        then:
          twenty: it + 1 if natural(total) == 20
          one: it - 1 if natural(total) == 1
    outcomes: {triumph: degree >= 4, success: degree == 3, failure: degree == 2, disaster: otherwise}
    results: {total: total}
    examples:
      only_the_best_and_the_worst:
        given: {difficulty: 15, rank: trained, blessed: true, inspired: true, frightened: 1, sickened: 2, aided: true}
        dice: [11]
        outcome: success
        results: {total: 15}
      a_twenty_lifts_a_failure: {given: {difficulty: 25}, dice: [20], outcome: success}
      ten_under: {given: {difficulty: 15}, dice: [5], outcome: disaster}
