name: Decimal comma
actions:
  reach:
    steps:
      total:
        value: 1,5                      # error: 1.5
