format: 2                               # error: update arbitro
anything: goes
