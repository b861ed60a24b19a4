"""A small game that uses every key of the standing rules, with Portuguese words."""

FORT = """\
name: The Fort
time: {hour: 60 round, day: 24 hour}

shared:
  aim:
    inputs: {mod: {type: integer, default: 0}, guard: target.guard}
    modifiers: {mod: mod}
  effort:
    spends: {breath: 2 if actor.grit < 3}
  moving:
    inputs: {pace: {type: integer, default: 1}}

sheets:
  creature:
    card: [grit, guard]
    fields:
      grit: integer
      blows: {type: integer, default: 1}
      slept: {type: integer, default: 0}
      gear: list of item
    derived: {guard: 7}
    allowances:
      strikes: {each: round, most: blows}
      breath: {most: 4}
      prayers: {each: day, most: 2, say: {en: The gods are tired., pt: Os deuses cansaram.}}
  item:
    fields: {held: flag, place: {one_of: [nowhere, arm, body], default: nowhere}}
    in_use: held
    worn: place
    kinds:
      shield: {held: true, place: arm, modifies: {guard: +2}, against: {strike.damage: -1}}
      plate: {held: true, place: body, forbids: [moving], except: [crawl]}

conditions:
  down:
    whenever: grit <= 0
    forbids: anything
    except: [groan]
    say: {en: They are down., pt: Está no chão.}
  bleeding: {while: grit <= 0}
  prone: {forbids: [run], against: {aim: +2}, until: end of fight}
  blessed: {modifies: {aim: +1d4, prayers: +1}}
  raging: {modifies: {strike.damage: {add: +2 if grit < 5, kind: fury}, guard: -1}}
  fog: {of: scene, modifies: {aim: -1, guard: +1}}

events:
  falls: {becomes: actor.grit <= 0, give: bleeding, to: actor}
  frenzy: {after: strike.hit, when: target has down, regain: actor.strikes}

actions:
  strike:
    roles: [actor, target]
    uses: [effort]
    spends: strikes
    inputs: {nerve: {from: actor.grit, default: 5}}
    steps:
      total: {roll: 2d6, uses: [aim], dice: {lucky: 12 if it == 2}, modifiers: {flourish: +1d2 if nerve > 20}}
    outcomes:
      hit:
        when: total >= guard
        steps:
          damage: {roll: 1d6}
          lose: {set: target.grit, to: target.grit - damage}
      miss: otherwise
    results: {total: total}
  pray: {roles: [actor], spends: prayers, regain: [breath], steps: {grace: {give: blessed, to: actor}}}
  run: {roles: [actor], uses: [moving], with: {pace: 3}, steps: {far: {roll: 2d6 * pace}}, results: {metres: far}}
  crawl: {roles: [actor], uses: [moving], steps: {tire: {spend: actor.breath, amount: 2}}}
  groan: {roles: [actor], steps: {sound: {say: Ow.}}}
  wail: {roles: [actor], steps: {again: {do: groan, times: 3}}}
  sleep: {roles: [actor], steps: {night: {pass: 8 hour, now: true, so_far: actor.slept}}}

fight:
  order: {of: creatures, each: fight, roll: 1d6, ties: {again: reroll}}
  out: it has down

screen:
  sheets: {creature: {figures: [grit, guard, prayers]}}

words:
  pt:
    aim: mira
    moving: movimento
    grit: garra
    guard: guarda
    blows: braços
    slept: sono
    strikes: golpes
    breath: fôlego
    prayers: preces
    held: empunhado
    place: lugar
    shield: escudo
    plate: couraça
    down: abatido
    bleeding: sangrando
    prone: caído
    blessed: abençoado
    raging: furioso
    fog: névoa
    fury: fúria
    falls: queda
    strike: golpear
    damage: dano
    lucky: sorte
    pray: rezar
    run: correr
    pace: passo
    crawl: rastejar
    groan: gemer
    hour: hora
    creature: criatura
"""
