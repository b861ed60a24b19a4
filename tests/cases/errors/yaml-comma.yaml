name: Comma
actions:
  best:
    steps:
      total: {value: max(1, 2)}         # error: a comma ends the value
