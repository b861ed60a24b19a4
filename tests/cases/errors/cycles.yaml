name: Cycles
actions:
  ping:
    steps:
      call: {do: pong}
  pong:
    steps:
      call: {do: ping}                  # error: in a circle: ping, pong, ping
