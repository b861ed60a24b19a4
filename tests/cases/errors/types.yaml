name: Types
actions:
  fall:
    inputs:
      metres: number
      wet: flag
    steps:
      damage: {roll: (metres / 3)d6}    # error: round it with floor
      slip: {value: 1d6}                # error: only by roll:
      odd: {value: if wet then 1 else true}  # error: one branch is
    outcomes:
      hurt: metres                      # error: compare it
      fine: otherwise
