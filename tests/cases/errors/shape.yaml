name: Shape
actions:
  jump:
    inptus:                             # error: did you mean "inputs"?
      metres: number
    steps:
      total: {roll: 1d6 + metrs}        # error: did you mean "metres"?
  swim:
    steps: [1d6]                        # error: name: value entries
