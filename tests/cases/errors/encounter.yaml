ruleset: hora-do-combate
round_limit: 0                          # error: at least 1
sides:
  party:
    sheets: nowhere.yaml                # error: no such file
  orcs:
    creatures:
      orc: {count: 2, hp: 5, mount: wolf}  # error: "wolf"
    tactics:
      bite: {do: atack, target: foes}   # error: did you mean "attack"?
      pick: {do: attack, target: foes, lowest: it.hpp}  # error: did you mean "hp"?
