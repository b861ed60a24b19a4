# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: Long Odds
about: A heist. Read the highest of a few d6s, and race two clocks that belong to nobody.

actions:
  risk:
    about: With no dice, roll two and read the lower.
    inputs:
      rating: {type: integer, min: 0}
    steps:
      pool: {roll: if rating == 0 then 2d6kl else (rating)d6}
      top: {highest: it, over: pool}
      sixes: {count: it == 6, over: pool}
    outcomes: {critical: sixes >= 2, success: top == 6, mixed: top >= 4, failure: otherwise}
    examples:
      two_sixes: {given: {rating: 3}, dice: [6, 2, 6], outcome: critical}
      no_dice_and_no_critical: {given: {rating: 0}, dice: [6, 6], outcome: success}

  work:
    about: Take a risk for the job. Success fills the vault's clock, and trouble fills the alarm's.
    inputs:
      rating: {type: integer, min: 0}
    steps:
      attempt: {do: risk, with: {rating: rating}}
      gain: {value: "ticks(attempt, progress)"}
      noise: {value: "ticks(attempt, trouble)"}
      open: {set: scene.vault, to: "min(8, scene.vault + gain)"}
      alert: {set: scene.alarm, to: "min(6, scene.alarm + noise)"}
      done: {say: The vault is open., when: scene.vault == 8}
      caught: {say: The guards come., when: scene.alarm == 6}
    results: {progress: gain, trouble: noise}
    examples:
      at_a_cost: {given: {rating: 2}, dice: [5, 1], results: {progress: 2, trouble: 1}}

tables:
  ticks:
    helper: true
    rows:
      critical: {progress: 4, trouble: 0}
      success: {progress: 2, trouble: 0}
      mixed: {progress: 2, trouble: 1}
      failure: {progress: 0, trouble: 2}

sheets:
  scene:
    card: [vault, alarm]
    fields:
      vault: {type: integer, default: 0, min: 0, max: 8}
      alarm: {type: integer, default: 0, min: 0, max: 6}
