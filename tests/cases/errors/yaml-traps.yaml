name: Traps
actions:
  stand:
    inputs: {prone: flag}
    steps:
      total:
        roll: 1d6 #x                    # warning: drops everything
        when: ! prone                   # error: drops a "!"
