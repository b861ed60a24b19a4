name: Outcomes
actions:
  shadowed:
    steps: {total: {roll: 1d20}}
    outcomes:
      hit: total >= 10
      critical: total >= 19             # error: can never match
      miss: otherwise
  too_high:
    steps: {total: {roll: 2d6}}
    outcomes:
      miracle: total > 12               # error: can never match
      plain: otherwise
