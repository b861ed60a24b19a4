name: Standing rules
shared:
  aim: {modifiers: {steady: 1}}
  idle: {modifiers: {steady: 1}}
sheets:
  creature:
    fields:
      grit: integer
      gear: list of item
      shots_spent: integer
    derived:
      guard: 7
      speed: 6
      poise: 5
      is_big: grit > 9
    allowances:
      strikes: {each: round, most: 1}
      shots: {most: 3}                  # error: already has a "shots_spent"
      halves: {most: 1 / 2}             # error: whole number
      songs: {each: 2 round, most: 1}   # error: unit of time
      loops: {most: loops + 1}          # error: in a circle: loops, loops
      dashes: {most: 1}
  item:
    fields: {held: flag}
    in_use: held and owner.speed > 0    # error: in a circle: speed, in_use, speed
    worn: held                          # error: choice of places
    kinds:
      boots: {modifies: {speed: +1}}
      ring: {modifies: 2}               # error: name: value entries
conditions:
  hen: {whenever: self has egg}
  egg: {whenever: self has hen}         # error: in a circle
  dizzy:
    whenever: poise < 3                 # error: in a circle
    modifies: {poise: -1}
  spry:
    whenever: dashes > 0                # error: in a circle
    modifies: {dashes: +1}
  vain: {modifies: {guard: guard}}      # error: in a circle: guard, guard
  counted: {whenever: grit}             # error: true or false
  lucky: {while: 1d6 > 3}               # error: dice
  marked: {per: giver, while: grit > 0}  # error: does not go with per
  tough: {modifies: {grit: +1}}         # error: people fill in
  huge: {modifies: {is_big: +1}}        # error: not a number
  jumpy: {modifies: {guard: 1d4}}       # error: dice
  hidden: {against: {guard: -1}}        # error: against: is for rolls
  keen: {modifies: {aym: +1}}           # error: "aym"
  sharp: {modifies: {strike.totl: +1}}  # error: no roll of that action
  aloof: {against: {run.far: +1}}       # error: nobody in "run.far"
  lazy: {modifies: {idle: +1}}          # warning: reaches no roll
  bound: {forbids: [strik]}             # error: "strik"
  dry: {forbids: [weather]}             # error: cannot be forbidden
  still: {forbids: [idle]}              # warning: reaches no action
  picky: {except: [run]}                # error: forbids:
  plain: {}
events:
  twice: {becomes: actor.grit < 0, every: round, say: Ow.}  # error: exactly one of
  sum: {becomes: actor.grit, say: Ow.}  # error: true or false
  dusk: {becomes: scene.fighting, give: plain, to: actor}  # error: does not read "actor"
actions:
  strike:
    roles: [actor, target]
    spends: strykes                     # error: "strykes"
    with: {bonus: 1}                    # error: "bonus"
    inputs:
      gear: target.gear                 # error: an input cannot be
    steps:
      total: {roll: 2d6, uses: [aim]}
      tire: {spend: actor.grit}         # error: not an allowance
      rest: {regain: actor.strikes, amount: 1 / 2}  # error: whole number
  run:
    roles: [actor]
    steps:
      far: {roll: 2d6}
      fixed: {value: 3, dice: {best: 6}}  # error: does not go with value
  weather:
    spends: strikes                     # error: nobody in "weather"
    steps: {sky: {roll: 1d6}}
