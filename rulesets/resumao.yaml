# yaml-language-server: $schema=../schemas/ruleset.schema.json
#
# To change a rule, edit it here, or keep your changes apart: rules new casa.yaml --extends resumao
# Distances are in metres. A reading: is ours, and fills a gap in the text.
format: 1
name: Resumão das Regras
about:
  en: Old-school play, with checks on a d6 and attacks and saves on a d20.
  pt: Jogo à moda antiga, com testes no d6 e ataques e resistências no d20.

# ---------------------------------------------------------------- What the text leaves open
rulings:
  natural_20_hits:
    about:
      en: A 20 always passes a save, but the text says no such thing of attacks.
      pt: O 20 sempre passa numa resistência, mas o texto não diz o mesmo dos ataques.
    value: false
  natural_1_misses:
    about:
      en: A 1 always fails a save, but the text says no such thing of attacks.
      pt: O 1 sempre falha numa resistência, mas o texto não diz o mesmo dos ataques.
    value: false
  count_ammunition:
    about:
      en: The text gives ammunition a weight, and does not say to count it. If so, each shot of a player's uses one up.
      pt: O texto dá peso à munição, mas não manda contá-la. Se contar, cada disparo de um jogador gasta uma.
    value: false
  minimum_damage:
    about:
      en: The text does not say what a hit deals when penalties take it below 1.
      pt: O texto não diz quanto causa um acerto que as penalidades levam abaixo de 1.
    value: 1
    min: 0
  speed_column:
    about:
      en: Equipped and stowed slots can give different Speeds, and the text does not pick one.
      pt: Slots equipados e guardados podem dar Velocidades diferentes, e o texto não escolhe uma.
    one_of: [slower, faster]
    value: slower
  flight_from_melee:
    about:
      en: How many times their Speed someone covers who flees from melee. One line suggests 3, another 1.
      pt: Quantas vezes a Velocidade percorre quem foge do corpo a corpo. Um trecho sugere 3, outro 1.
    value: 3
    min: 0
  into_melee_penalty:
    about:
      en: Shooting into a melee costs up to 4. This is the cost when the referee names none as cover.
      pt: Atirar num corpo a corpo custa até 4. Este é o custo quando o árbitro não indica outro como cobertura.
    value: 4
    min: 0
  nonlethal_apart:
    about:
      en: >-
        Non-lethal damage is tallied apart, and knocks out on reaching the hit points left; the referee says when it
        wears off. If not, it kills too.
      pt: >-
        O dano não letal é somado à parte e nocauteia ao alcançar os HP restantes; o árbitro diz quando ele passa.
        Senão, ele também mata.
    value: true
  morale_at_half:
    about:
      en: Whether exactly half a side dead calls for morale. The text asks for more than half.
      pt: Se metade exata de um lado morta já pede moral. O texto pede mais da metade.
    value: false
  free_high_jump:
    about:
      en: Metres jumped upward with no check. The text gives 3, which is probably a slip.
      pt: Metros saltados para cima sem teste. O texto dá 3, o que é provavelmente um engano.
    type: number
    value: 3
    min: 0
  turns_to_tire:
    about:
      en: One Turn in six is for rest. Exhaustion comes at the end of this many Turns without one.
      pt: Um Turno em seis é de descanso. A exaustão vem ao fim de tantos Turnos sem nenhum.
    value: 6
    min: 1
  sleep_needs_both:
    about:
      en: Whether it takes both a bedroll and a tent to sleep with no check, outside winter.
      pt: Se é preciso ter saco de dormir e barraca, os dois, para dormir sem teste fora do inverno.
    value: false
  winter_needs_both:
    about:
      en: Whether it takes both a bedroll and a fire to get any rest in winter.
      pt: Se é preciso ter saco de dormir e fogo, os dois, para conseguir descansar no inverno.
    value: false
  surprise_round:
    about:
      en: The text gives surprise no effect. Here a surprised side loses the first Round, unless both are.
      pt: O texto não dá efeito à surpresa. Aqui o lado surpreso perde o primeiro Round, salvo se ambos estiverem.
    value: true
  torch_turns:
    about:
      en: Turns that a torch burns. Not in the text; borrowed from the game that it derives from.
      pt: Turnos que uma tocha dura. Não está no texto; vem do jogo do qual ele deriva.
    value: 6
    min: 1
  lantern_turns:
    about:
      en: Turns that a flask of oil burns. Not in the text; borrowed.
      pt: Turnos que um frasco de óleo dura. Não está no texto; valor emprestado.
    value: 24
    min: 1
  candle_turns:
    about:
      en: Turns that a candle burns. Not in the text; borrowed.
      pt: Turnos que uma vela dura. Não está no texto; valor emprestado.
    value: 6
    min: 1

# ---------------------------------------------------------------- Rules that several actions share
functions:
  connects:
    about: {en: Whether an attack hits., pt: Se um ataque acerta.}
    of: {face: integer, reaches_ac: flag}
    value: (reaches_ac or (face == 20 and rulings.natural_20_hits)) and not (face == 1 and rulings.natural_1_misses)
  d6_passes:
    about: {en: On a d6 check a 6 passes and a 1 fails., pt: Num teste de d6 o 6 passa e o 1 falha.}
    of: {face: integer, reaches_target: flag}
    value: face == 6 or (face != 1 and reaches_target)
  loaded_speed:
    about: {en: Speed under a load., pt: Velocidade com uma carga.}
    of: {equipped: integer, stowed: integer}
    value: >-
      if rulings.speed_column == slower then min(equipped_speed(equipped), stowed_speed(stowed))
      else max(equipped_speed(equipped), stowed_speed(stowed))
  burdened_speed:
    about:
      en: What a load and hunger leave of a creature's own Speed.
      pt: O que a carga e a fome deixam da Velocidade própria de uma criatura.
    of: {unhindered_speed: number, loaded: number, hunger_metres: number}
    value: max(0, (if loaded < loaded_speed(0, 0) then min(unhindered_speed, loaded) else unhindered_speed) - hunger_metres)
  speed_by_light:
    about: {en: Half Speed in low light; 3 m in the dark., pt: Meia Velocidade em luz baixa; 3 m no escuro.}
    of: {speed: number, light: {one_of: [normal, low, dark]}}
    value: if light == dark then min(speed, 3) else if light == low then speed / 2 else speed
  points_a_day:
    about:
      en: Travel Points; half as many again on a forced march.
      pt: Pontos de Viagem; metade a mais em marcha forçada.
    of: {speed: number, forced: flag}
    value: if forced then floor(speed) else floor(speed / 1.5)
  most_slots_equipped: {value: 10}
  most_slots_stowed: {value: 16}
  overloaded:
    about: {en: 10 slots equipped and 16 stowed are the most., pt: O máximo é de 10 slots equipados e 16 guardados.}
    of: {equipped: integer, stowed: integer}
    value: equipped > most_slots_equipped() or stowed > most_slots_stowed()

shared:
  sight:
    reading:
      en: Any total darkness counts, in place of low light. Travel Points stay as they are.
      pt: Vale qualquer escuridão total, no lugar da luz baixa. Os Pontos de Viagem não mudam.
    inputs:
      light:
        about: {en: How well the actor sees., pt: Como quem age enxerga.}
        one_of: [normal, low, dark]
        from: actor.sight
    modifiers:
      low_light: -2 if light == low
      darkness: -4 if light == dark

  armour_class:
    modifiers:
      parry: guard
      charge: -1 if charge
      no_shield: -shield if flee
      darkness: -4 if light == dark

  weariness:
    inputs:
      exhaustion:
        about: {en: Levels of exhaustion., pt: Níveis de exaustão.}
        type: integer
        default: 0
        min: 0
        from: actor.exhaustion
    modifiers:
      exhaustion: -min(exhaustion, 4)

  any_attack:
    reading:
      en: The text has no attack bonus, so it is 0 unless a sheet gives one.
      pt: O texto não tem bônus de ataque, então ele é 0, salvo se a ficha der um.
    inputs:
      bonus:
        about: {en: "Attack bonus, if the sheet has one.", pt: "Bônus de ataque, se a ficha tiver."}
        type: integer
        default: 0
        from: actor.bonus
      mod: &mod
        about: {en: The referee's own modifier., pt: Modificador a critério do árbitro.}
        type: integer
        default: 0
      hunger:
        about: {en: The penalty that the referee set for hunger., pt: A penalidade que o árbitro deu pela fome.}
        type: integer
        default: 0
        min: 0
        from: if actor.fairy then 0 else actor.hunger
      target_fleeing: {type: flag, from: target has fleeing}
    modifiers:
      bonus: bonus
      target_fleeing: +2 if target_fleeing
      hunger: -hunger
      mod: mod

  missile:
    inputs:
      dex: {type: integer, default: 0, from: actor.dex}
      range: {one_of: [medium, short, long]}
      cover:
        about: {en: "The penalty for cover, from 0 to 4.", pt: "A penalidade por cobertura, de 0 a 4."}
        type: integer
        default: 0
        min: 0
        max: 4
      into_melee: flag
      unstable: flag
    modifiers:
      dexterity: dex
      short_range: +1 if range == short
      long_range: -1 if range == long
      cover: -cover
      into_melee: -rulings.into_melee_penalty if into_melee and cover == 0
      unstable: -4 if unstable

  damage:                     # Every attack's damage ends here, so a critical hit is written once.
    then:
      minimum: max(it, rulings.minimum_damage)

  able:
    refuse:
      out:
        when: not actor.able_to_act
        say: &unable {en: They are in no state to act., pt: Não está em condições de agir.}

  able_owner:
    refuse:
      out: {when: item.owner != nothing and not item.owner.able_to_act, say: *unable}
      surprised:
        when: scene.fighting and item.side has surprised
        say: &round_lost {en: A surprised side loses this Round., pt: O lado surpreso perde este Round.}

  able_side:
    refuse:
      out:
        when: side.able_members == 0
        say: {en: Nobody on that side is in a state to act., pt: Ninguém desse lado está em condições de agir.}

  alive:
    refuse:
      dead:
        when: actor has dead
        say: &is_dead {en: They are dead., pt: Já morreu.}

  takes_long:
    refuse:
      fighting:
        when: scene.fighting
        say: &no_time {en: There is no time for that in a fight., pt: Não há tempo para isso em combate.}

  declaration:
    reading:
      en: A declaration holds all Round, whoever goes first. To drop it wastes the action.
      pt: A declaração vale o Round todo, aja quem agir primeiro. Desistir dela perde a ação.
    refuse:
      surprised:
        when: actor.side has surprised
        say: *round_lost
      unpacking: &unpacking
        when: actor.unpacked_this_round
        say: {en: Unpacking takes them the whole Round., pt: Desempacotar lhe toma o Round inteiro.}
      declared:
        when: actor.has_declared
        say: {en: They have already declared this Round., pt: Já fez uma declaração neste Round.}

  one_attack:                 # One missile, spell or melee attack a Round, unless the sheet gives more.
    refuse:
      parrying:
        when: actor has parrying
        say: {en: Someone who parries cannot attack this Round., pt: Quem defende não ataca neste Round.}
      fleeing:
        when: actor has fleeing or actor.ran_this_round
        say: {en: Someone who flees cannot attack., pt: Quem foge não ataca.}
      casting:
        when: actor.caster_this_round
        say: {en: They declared a spell this Round., pt: Declarou uma magia neste Round.}
      busy: &busy
        when: actor has busy
        say: {en: They are spending this Round on their gear., pt: Está gastando este Round com o equipamento.}
      spent:
        when: actor.attacks_made >= actor.attacks_in_all
        say: &already_attacked {en: They have already attacked this Round., pt: Já atacou neste Round.}
      target_dead: &target_dead
        when: target has dead
        say: {en: The target is already dead., pt: O alvo já está morto.}
      own_target: &own_target
        when: target == actor
        say: {en: The target must be someone else., pt: O alvo tem de ser outra criatura.}
    steps:
      count_it:               # Out of a fight, a routine starts again when it is over.
        set: actor.attacks_made
        to: if scene.fighting or actor.attacks_made + 1 < actor.routine_size then actor.attacks_made + 1 else 0
        when: scene.fighting or actor.routine_size > 1

  spell:                      # The text has no spells. A house rule adds one as an action that uses this.
    roles: {actor: creature, targets: list of creature}
    phase: magic
    refuse:
      unknown:
        when: not this_action in actor.known_spells
        say: {en: They do not know that spell., pt: Não conhece essa magia.}
      none_left:
        when: actor.spells_cast_today >= actor.spells_a_day
        say: {en: They have no spells left today., pt: Não lhe restam magias hoje.}
    steps:
      words_spoken: {do: cast}
      use_it_up: {set: actor.spells_cast_today, to: actor.spells_cast_today + 1}
    outcomes:
      spell_lost: words_spoken == spell_lost
      spell_cast: otherwise

  aimed:
    inputs:
      target_invisible: {type: flag, from: target has invisible}
      engaged:
        about: {en: The shooter is in melee., pt: Quem atira está em corpo a corpo.}
        type: flag
    refuse:
      unseen:
        when: target_invisible
        say: {en: A foe who cannot be seen cannot be shot at., pt: Não se atira em quem não se pode ver.}
      charging:
        when: actor has charging
        say: {en: They declared a charge this Round., pt: Declarou que ia pra cima neste Round.}
    steps:
      warning:
        when: engaged
        say:
          en: The shooter is in melee. Give the penalty that you see fit, up to 4, as cover.
          pt: Quem atira está em corpo a corpo. Dê como cobertura a penalidade que achar justa, até 4.

  food_search:
    reading:
      en: One roll a day for the party, and what it finds is fresh.
      pt: Uma rolagem por dia para o grupo, e o que se acha é fresco.
    inputs:
      need: {type: integer, default: 6, from: actor.survival}
      all_day:
        about: {en: It is the day's only activity., pt: É a única atividade do dia.}
        type: flag
    refuse:
      once_a_day:
        when: actor.side has sought_food
        say: {en: The party has already looked for food today., pt: O grupo já procurou comida hoje.}
      travelled:
        when: all_day and actor.side.points_spent > 0
        say:
          en: The party has travelled today, so it is not the only activity.
          pt: O grupo viajou hoje, então esta não é a única atividade.
    steps:
      check: {do: skill_check, with: {need: need, mod: if all_day then 2 else 0}}
      note_it: {give: sought_food, to: actor.side}
      stay_put: {give: provisioning, to: actor.side, when: all_day}

tables:
  slots_each:
    helper: true
    about: {en: Slots that one item or bundle takes., pt: Slots que um item ou um lote ocupa.}
    source: Peso
    rows:
      object: 1
      tiny: 0                 # Until the referee says that there are many; then they are an object.
      clothes: 0
      light_armour: 1
      medium_armour: 2
      heavy_armour: 3
      shield: 1
      one_handed: 1
      two_handed: 2
      missile_weapon: 1
      ammunition: 1
      coins: 1
      candles: 1
      torches: 1
      chalk: 1
      big: 2
      huge: 3
      backpack: 1
      sack: 1
    examples:
      plate: {given: {key: heavy_armour}, results: {value: 3}}
      a_bow: {given: {key: missile_weapon}, results: {value: 1}}
  bundle_size:
    helper: true
    about: {en: How many make one bundle., pt: Quantos formam um lote.}
    source: Peso
    rows: {ammunition: 20, coins: 100, candles: 10, torches: 3, chalk: 10, object: 1, tiny: 1, clothes: 1,
           light_armour: 1, medium_armour: 1, heavy_armour: 1, shield: 1, one_handed: 1, two_handed: 1,
           missile_weapon: 1, big: 1, huge: 1, backpack: 1, sack: 1}
    examples:
      torches: {given: {key: torches}, results: {value: 3}}
      coins: {given: {key: coins}, results: {value: 100}}
  equipped_speed:
    helper: true
    about: {en: Speed by equipped slots., pt: Velocidade pelos slots equipados.}
    source: Peso, Determinando a Velocidade
    rows: {0-3: 12, 4-5: 9, 6-7: 6, 8 or more: 3}
    examples:
      light: {given: {key: 3}, results: {value: 12}}
      heavy: {given: {key: 8}, results: {value: 3}}
  stowed_speed:
    helper: true
    about: {en: Speed by stowed slots., pt: Velocidade pelos slots guardados.}
    source: Peso, Determinando a Velocidade
    rows: {0-10: 12, 11-12: 9, 13-14: 6, 15 or more: 3}
    examples:
      light: {given: {key: 10}, results: {value: 12}}
      heavy: {given: {key: 13}, results: {value: 6}}
  terrain_rating:
    about:
      en: A terrain's cost in Travel Points, and its chances in 6. The text gives only 2 to 4; the names are ours.
      pt: O custo de um terreno em Pontos de Viagem e suas chances em 6. O texto só dá de 2 a 4; os nomes são nossos.
    source: Movimento
    rows: {easy: 2, rough: 3, hard: 4}
    examples:
      easy: {given: {key: easy}, results: {value: 2}}
      hard: {given: {key: hard}, results: {value: 4}}
  forage_die:
    helper: true
    about:
      en: Rations gathered. The text gives the three dice; which season has which is our reading.
      pt: Rações catadas. O texto dá os três dados; qual estação tem qual é leitura nossa.
    source: Perigos, Comida
    rows: {spring: 1d6, summer: 1d6, autumn: 1d8, winter: 1d4}
    examples:
      autumn: {given: {key: autumn}, dice: [8], results: {value: 8}}
      winter: {given: {key: winter}, dice: [4], results: {value: 4}}
  rations_per_hp:
    helper: true
    about: {en: Rations for each hit point of an animal., pt: Rações por HP de um animal.}
    source: Perigos, Comida
    rows: {small: 1, medium: 2, large: 3}
    examples:
      small: {given: {key: small}, results: {value: 1}}
      large: {given: {key: large}, results: {value: 3}}

actions:
  # -------------------------------------------------------------- Checks and saves
  ability_check:
    about: {en: Test an inborn ability on a d6., pt: Testa uma habilidade inata no d6.}
    source: Testes, Testes de perícia e de habilidade
    reading:
      en: Sheets hold modifiers, not scores, and a negative one counts.
      pt: As fichas guardam modificadores, não valores, e um negativo também conta.
    roles: [actor]
    inputs:
      mod: *mod
      ability:
        about: {en: Whose modifier to take from the sheet., pt: Qual modificador tirar da ficha.}
        one_of: [none, str, dex, con, int, wis, cha]
      talent:
        about: {en: The ability's modifier., pt: O modificador da habilidade.}
        type: integer
        default: 0
        from: if ability in [str, dex, con, int, cha] then actor.(ability) else if ability == wis then actor.wits else 0
    refuse:
      out:                    # Constitution takes no effort, and another rule that asks for a check knows best.
        when: not given(talent) and (actor has dead or (not actor.able_to_act and ability != con))
        say: *unable
    steps:
      total:
        roll: 1d6
        modifiers:
          ability: talent
          mod: mod
    outcomes:
      success: d6_passes(natural(total), total >= 4)
      failure: otherwise
    results: {total: total}
    examples:
      four_passes: {given: {mod: 1}, dice: [3], outcome: success}
      a_one_always_fails: {given: {mod: 3}, dice: [1], outcome: failure, results: {total: 4}}
      a_six_always_passes: {given: {mod: -3}, dice: [6], outcome: success}

  skill_check:
    about:
      en: Test a learned skill on a d6. A better skill is a lower target, and no ability is added.
      pt: Testa uma perícia no d6. Perícia melhor é alvo menor, e nenhuma habilidade é somada.
    source: Testes, Testes de perícia e de habilidade
    reading: {en: Meeting the target passes., pt: Igualar o alvo passa.}
    roles: [actor]
    uses: [able]
    inputs:
      skill:
        about:
          en: Everyone has these three; for a class skill give its target.
          pt: Todos têm estas três; para perícia de classe dê o alvo.
        one_of: [other, listen, search, survival]
      need:
        type: integer
        default: 6
        from: if skill in [listen, search, survival] then actor.(skill) else 6
      mod: *mod
    steps:
      total:
        roll: 1d6
        modifiers:
          mod: mod
    outcomes:
      success: d6_passes(natural(total), total >= need)
      failure: otherwise
    results: {total: total}
    examples:
      untrained: {dice: [5], outcome: failure}
      trained: {given: {need: 5}, dice: [5], outcome: success}

  save:
    about: {en: Resist on a d20 against the class's target., pt: Resiste no d20 contra o alvo da classe.}
    source: Testes, Testes de Resistência
    reading: {en: Any of the five saves can be magical., pt: Qualquer das cinco resistências pode ser mágica.}
    roles: [actor]
    uses: [alive]
    inputs:
      kind: {one_of: [doom, ray, hold, blast, spell]}
      need:
        type: integer
        from: if kind in [doom, ray, hold, blast] then actor.(kind) else actor.spell
      wis: {type: integer, default: 0, from: actor.wits}
      magical: {type: flag, from: kind == spell}
      light: {one_of: [normal, low, dark], from: actor.sight}
      mod: *mod
    refuse:
      no_target:
        when: actor != nothing and need == 0
        say:
          en: The sheet has no target for this save. Give one.
          pt: A ficha não tem alvo para esta resistência. Informe um.
    steps:
      total:
        roll: 1d20
        modifiers:
          wisdom: wis if magical
          darkness: -4 if light == dark
          mod: mod
    outcomes:
      success: natural(total) == 20 or (natural(total) != 1 and total >= need)
      failure: otherwise
    results: {total: total}
    examples:
      wisdom_against_magic: {given: {need: 14, wis: 2, magical: true}, dice: [12], outcome: success}
      not_against_the_rest: {given: {need: 14, wis: 2}, dice: [12], outcome: failure}
      a_one_always_fails: {given: {need: 5, mod: 9}, dice: [1], outcome: failure}

  # -------------------------------------------------------------- Movement
  convert:
    about: {en: Turn feet and miles into metres and kilometres., pt: Converte pés e milhas em metros e quilômetros.}
    source: Movimento
    inputs:
      feet: {type: number, default: 0}
      miles: {type: number, default: 0}
    results: {metres: feet * 3 / 10, kilometres: miles * 10 / 6}
    examples:
      forty_feet: {given: {feet: 40}, results: {metres: 12}}
      a_hex: {given: {miles: 6}, results: {kilometres: 10}}

  explore:
    about: {en: Move through a dungeon for one Turn., pt: Avança por um calabouço durante um Turno.}
    source: Movimento
    roles: [side]
    uses: [able_side, takes_long]
    inputs:
      speed: {type: number, min: 0, from: side.speed}
      mapped: flag
    steps:
      break_camp: &break_camp {clear: [encamped, resting], from: side}
      time: {pass: 1 turn}
    results: {metres: if mapped then 10 * speed else 3 * speed}
    examples:
      unknown_ground: {given: {speed: 9}, results: {metres: 27}}
      known_ground: {given: {speed: 9, mapped: true}, results: {metres: 90}}

  travel:
    about:
      en: Spend the day's Travel Points on hexes of 10 km. Getting lost and encounters are rolled once a day.
      pt: Gasta os Pontos de Viagem do dia em hexes de 10 km. Perder-se e encontros são rolados uma vez por dia.
    source: Movimento
    reading:
      en: Points short of a hex are paid toward it, and count tomorrow.
      pt: Pontos que não bastam para um hex ficam adiantados, e contam amanhã.
    roles: [side]
    uses: [able_side, takes_long]
    inputs:
      speed: {type: number, min: 0, from: side.march}
      cost: &cost
        about: {en: Travel Points for one hex., pt: Pontos de Viagem por hex.}
        type: integer
        default: 2
        min: 2
        max: 4
        from: terrain_rating(scene.terrain)
      hexes:
        about:
          en: Stop after this many; 0 goes as far as the points do.
          pt: Para depois de tantos; 0 vai até onde os pontos derem.
        type: integer
        default: 0
        min: 0
      forced: {type: flag, from: side has forcing}
      road: &road
        about: {en: On a road or following a river., pt: Numa estrada ou seguindo um rio.}
        type: flag
      weather: &weather
        about: {en: Added to the chance of getting lost., pt: Soma-se à chance de se perder.}
        type: integer
        default: 0
      spent: {type: integer, default: 0, min: 0, from: side.points_spent}
      searching:
        about: {en: "The points go on searching a hex, not on entering one.", pt: "Os pontos vão para investigar um hex, não para entrar em um."}
        type: flag
      paid: {type: integer, default: 0, min: 0, from: if searching then side.search_paid else side.points_paid}
    refuse:
      no_points:
        when: points_a_day(speed, forced) <= spent
        say: {en: No Travel Points are left today., pt: Não restam Pontos de Viagem hoje.}
      provisioning:
        when: side has provisioning
        say: {en: The whole day went on finding food., pt: O dia inteiro foi gasto atrás de comida.}
      underground:
        when: scene.place == dungeon
        say:
          en: Travel Points are for the wilds. First set the scene's place to wilderness.
          pt: Pontos de Viagem são para os ermos. Antes, defina o lugar da cena como ermos.
    steps:
      points: {value: "points_a_day(speed, forced) - spent"}
      farthest: {value: floor((points + paid) / cost)}
      stops_early: {value: hexes > 0 and hexes <= farthest}
      entered: {value: if stops_early then hexes else farthest}
      used: {value: "if stops_early then max(0, hexes * cost - paid) else points"}
      toward_next: {value: "max(0, used + paid - entered * cost)"}
      way_is_open: {value: not side.left_the_road, else: spent == 0}
      way: {do: get_lost, with: {place: wilderness, chance: cost, road: road, weather: weather}, when: way_is_open}
      off_road: {set: side.left_the_road, to: true, when: not road}
      day_is_open: {value: not scene has day_checked, else: spent == 0}
      company: {do: wandering, with: {place: wilderness, chance: cost}, when: day_is_open}
      reminder:
        when: forced and not side has forcing
        say:
          en: A forced march. The text sets no cost for it; the days are counted.
          pt: Marcha forçada. O texto não lhe dá custo; os dias são contados.
      count_forced: {set: side.forced_days, to: side.forced_days + 1, when: forced and not side has forcing}
      force_it: {give: forcing, to: side, when: forced}
      spend: {set: side.points_spent, to: spent + used}
      pay: {set: side.points_paid, to: toward_next, when: not searching}
      pay_search: {set: side.search_paid, to: if searching then toward_next else 0}
      break_camp: *break_camp
      day_rolled: {give: day_checked, to: scene}
    results: {hexes: entered, points_left: points - used, paid: toward_next}
    examples:
      a_day_in_rough_land: {given: {speed: 9, cost: 3}, dice: [6, 6], results: {hexes: 2, paid: 0}}
      too_slow_for_one_hex: {given: {speed: 3, cost: 4, road: true}, dice: [6], results: {hexes: 0, paid: 2}}
      a_forced_march: {given: {speed: 12, forced: true, hexes: 5}, dice: [6, 6], results: {hexes: 5, points_left: 2}}

  # -------------------------------------------------------------- Load
  speed:
    about: {en: Speed and Travel Points under a load., pt: Velocidade e Pontos de Viagem com uma carga.}
    source: Peso, Determinando a Velocidade
    reading:
      en: A load that would slow anyone holds a faster creature to the same Speed.
      pt: Uma carga que atrasaria qualquer um limita uma criatura mais rápida à mesma Velocidade.
    roles: [actor]
    inputs:
      equipped: {type: integer, default: 0, min: 0, from: actor.equipped}
      stowed: {type: integer, default: 0, min: 0, from: actor.stowed}
      light: {one_of: [normal, low, dark], from: actor.sight}
    refuse:
      overloaded: &overloaded
        when: overloaded(equipped, stowed)
        say:
          en: Nobody carries more than 10 slots equipped or 16 stowed.
          pt: Ninguém leva mais de 10 slots equipados ou 16 guardados.
    steps:
      speed:
        value: loaded_speed(equipped, stowed)
        then:
          unhindered_speed: burdened_speed(actor.unhindered_speed, it, actor.slowed_by_hunger)
    results:
      speed: speed_by_light(speed, light)
      travel_points: points_a_day(speed, false)
      forced_march: points_a_day(speed, true)
    examples:
      plate_shield_and_sword: {given: {equipped: 5}, results: {speed: 9, travel_points: 6, forced_march: 9}}
      the_slower_column: {given: {equipped: 3, stowed: 15}, results: {speed: 3, travel_points: 2, forced_march: 3}}
      too_much: {given: {stowed: 17}, outcome: refused}

  slots:
    about:
      en: Slots that some items take. A part of a bundle takes a whole one.
      pt: Slots que alguns itens ocupam. Parte de um lote conta como um inteiro.
    source: Peso
    reading:
      en: A bow takes 1. A two-handed weapon may be stowed. A sack in use takes no slot.
      pt: Um arco ocupa 1. Arma de duas mãos pode ser guardada. Sacola em uso não ocupa slot.
    inputs:
      class:
        one_of: &classes
          [object, tiny, clothes, light_armour, medium_armour, heavy_armour, shield, one_handed, two_handed,
           missile_weapon, ammunition, coins, candles, torches, chalk, big, huge, backpack, sack]
      quantity: {type: integer, default: 1, min: 0}
      in_use:
        about: {en: A container with something in it., pt: Um recipiente com algo dentro.}
        type: flag
      packed: flag
    refuse:
      too_big: &too_big
        when: packed and class in [big, huge]
        say: {en: What takes both hands to carry cannot be stowed., pt: O que pede as duas mãos não pode ser guardado.}
    results:
      slots: if in_use and class in [backpack, sack] then 0 else ceil(quantity / bundle_size(class)) * slots_each(class)
    examples:
      a_coin_too_many: {given: {class: coins, quantity: 101}, results: {slots: 2}}
      a_backpack_in_use: {given: {class: backpack, in_use: true}, results: {slots: 0}}
      a_chest_in_a_sack: {given: {class: big, packed: true}, outcome: refused}

  containers:
    about: {en: Room to stow things and hands left free., pt: Espaço para guardar coisas e mãos que ficam livres.}
    source: Peso
    inputs:
      backpacks: {type: integer, default: 0, min: 0}
      sacks: {type: integer, default: 0, min: 0}
      holding: {type: integer, default: 0, min: 0}
    refuse:
      too_many: &too_many
        when: backpacks > 1 or sacks > 2
        say: {en: One backpack and two sacks are the most., pt: O máximo é uma mochila e duas sacolas.}
      hands: &hands
        when: holding + sacks > 2
        say:
          en: That takes more than two hands. Whatever is held or lit fills one, and so does each sack in use.
          pt: Isso pede mais de duas mãos. O que está na mão ou aceso ocupa uma, assim como cada sacola em uso.
    results:
      room: min(most_slots_stowed(), 10 * (backpacks + sacks))
      free_hands: 2 - holding - sacks
    examples:
      all_three: {given: {backpacks: 1, sacks: 2}, results: {room: 16, free_hands: 0}}
      sword_shield_and_sack: {given: {sacks: 1, holding: 2}, outcome: refused}

  unpack:
    about:
      en: Take out a stowed item. In a fight it takes the Round.
      pt: Tira um item guardado. Em combate, leva o Round.
    source: Peso
    roles: [item]
    uses: [able_owner]
    inputs:
      fighting: {type: flag, from: scene.fighting}
    refuse:
      not_stowed:
        when: item.inside == nothing
        say: {en: It is not stowed., pt: Não está guardado.}
      too_late: &too_late
        when: item.owner.attacks_made > 0 or item.owner has busy
        say: &round_used {en: They have already used this Round., pt: Já usou este Round.}
      occupied: {when: fighting and (item.owner.has_declared or item.owner.moved_this_round), say: *round_used}
    steps:
      take_out: {set: item.inside, to: nothing}
      cost: {give: busy, to: item.owner, when: fighting}
      whole_round: {set: item.owner.unpacked_this_round, to: true, when: fighting}
    results: {rounds: if fighting then 1 else 0}
    examples:
      in_a_fight: {given: {fighting: true}, results: {rounds: 1}}
      at_leisure: {results: {rounds: 0}}

  # -------------------------------------------------------------- Combat: declarations and initiative
  charge:
    about:
      en: Declare a charge of 6 m or more. It gives +2 to hit and -1 to one's own AC for the Round.
      pt: Declara que vai pra cima, por 6 m ou mais. Dá +2 no ataque e -1 na própria AC durante o Round.
    source: Combate, Declarações
    reading:
      en: The +2 is to hit only. If that foe is down, the charge carries on to another.
      pt: O +2 vale só para acertar. Se aquele inimigo cair, a investida segue contra outro.
    roles: [actor, target]
    phase: declare
    uses: [able, declaration]
    inputs:
      speed: {type: number, default: 12, min: 0, from: actor.speed}
      metres: {type: number, default: 6, min: 0}
    refuse:
      too_short:
        when: metres < 6 or speed < metres
        say:
          en: A charge covers at least 6 m, and no more than one's Speed.
          pt: Ir pra cima exige andar ao menos 6 m, e não mais que a Velocidade.
      target_dead: *target_dead
      own_target: *own_target
    steps:
      declare: {give: charging, to: actor}
      aim: {set: actor.charging_at, to: target}
    outcomes: {declared: otherwise}
    examples:
      just_far_enough: {given: {speed: 6}, outcome: declared}
      too_slow: {given: {speed: 3}, outcome: refused}

  parry:
    about: {en: Declare a Round of defence and no attack., pt: "Declara um Round de defesa, sem ataque."}
    source: Combate, Melee
    reading: {en: It gives the better of the Strength bonus and 1., pt: Dá o que for maior entre o bônus de Força e 1.}
    roles: [actor]
    phase: declare
    uses: [able, declaration]
    inputs:
      str: {type: integer, default: 0, from: actor.str}
    steps:
      guard:
        value: max(str, 1)
      declare: {give: parrying, to: actor}
      raise_ac: {set: actor.guard, to: guard}
    results: {ac_bonus: guard}
    examples:
      strong: {given: {str: 2}, results: {ac_bonus: 2}}
      weak: {given: {str: -1}, results: {ac_bonus: 1}}

  incant:
    about:
      en: Declare a spell or rune. The caster stands still.
      pt: Declara um feitiço ou runa. Quem conjura fica parado.
    source: Combate, Declarações
    roles: [actor]
    phase: declare
    uses: [able, declaration]
    inputs:
      unstable: flag
    refuse:
      unstable: &unstable
        when: unstable
        say: {en: A spell needs firm footing., pt: Uma magia exige chão firme.}
    steps:
      declare: {give: casting, to: actor}
    outcomes: {declared: otherwise}
    examples:
      on_firm_ground: {outcome: declared}
      on_a_heaving_deck: {given: {unstable: true}, outcome: refused}

  retreat:
    about:
      en: Declare leaving a melee, at half Speed or in flight. Flight gives foes +2 and loses the shield.
      pt: Declara que sai do corpo a corpo, a meia Velocidade ou em fuga. A fuga dá +2 aos inimigos e tira o escudo.
    source: Combate, Declarações
    roles: [actor]
    phase: declare
    uses: [able, declaration]
    inputs:
      speed: {type: number, default: 12, min: 0, from: actor.speed}
      flee: flag
    steps:
      run: {give: fleeing, to: actor, when: flee}
      back_off: {give: withdrawing, to: actor, when: not flee}
      reach: {do: move, with: {actor: nothing, speed: speed, engaged: true, running: flee}}
    results: {metres: reach.metres}
    examples:
      backing_off: {given: {speed: 9}, results: {metres: 4.5}}
      in_flight: {given: {speed: 9, flee: true}, results: {metres: 27}}

  flee:
    about:
      en: Declare flight, at three times one's Speed. It gives foes +2 and loses the shield.
      pt: Declara a fuga, a três vezes a Velocidade. Ela dá +2 aos inimigos e tira o escudo.
    source: Combate, Declarações
    roles: [actor]
    phase: declare
    inputs:
      speed: {type: number, default: 12, min: 0, from: actor.speed}
    steps:
      run: {do: retreat, with: {speed: speed, flee: true}}
    results: {metres: run.metres}
    examples:
      in_mail: {given: {speed: 9}, results: {metres: 27}}
      unburdened: {results: {metres: 36}}

  initiative:
    about:
      en: Which side goes first this Round. On a tie humans go first, and everyone else rolls again.
      pt: Qual lado age primeiro neste Round. No empate os humanos agem antes, e os demais rolam de novo.
    source: Combate, Iniciativa
    reading:
      en: Humans on both sides cancel out. Within a phase, a side's members act in any order.
      pt: Humanos dos dois lados se anulam. Dentro de uma fase, os membros de um lado agem em qualquer ordem.
    inputs:
      our_humans: flag
      their_humans: flag
    steps:
      first: {do: roll_off}
      again: {repeat: roll_off, while: tie, when: first == tie}
    outcomes:
      our_humans_first: first == tie and our_humans and not their_humans
      their_humans_first: first == tie and their_humans and not our_humans
      we_go_first: first == we_go_first or again == we_go_first
      they_go_first: otherwise
    results:
      rest_of_us_first: first == we_go_first or again == we_go_first
    examples:
      a_tie_is_rolled_again: {dice: [3, 3, 2, 5], outcome: they_go_first}
      humans_win_it: {given: {our_humans: true}, dice: [3, 3, 2, 5], outcome: our_humans_first, results: {rest_of_us_first: false}}

  roll_off:
    helper: true
    about: {en: One throw of initiative for two sides., pt: Uma jogada de iniciativa entre dois lados.}
    source: Combate, Iniciativa
    steps:
      ours: {do: initiative_die}
      theirs: {do: initiative_die}
    outcomes:
      we_go_first: ours.total > theirs.total
      they_go_first: ours.total < theirs.total
      tie: otherwise
    examples:
      higher_wins: {dice: [4, 2], outcome: we_go_first}
      level: {dice: [2, 2], outcome: tie}

  initiative_die:
    helper: true
    about: {en: One side's initiative., pt: A iniciativa de um lado.}
    source: Combate, Iniciativa
    roles: [side]
    steps:
      total:
        roll: 1d6
    results: {total: total}
    examples:
      lowest: {dice: [1], results: {total: 1}}
      highest: {dice: [6], results: {total: 6}}

  # -------------------------------------------------------------- Combat: the five phases
  move:
    about: {en: How far someone can go in a Round., pt: Quanto alguém percorre em um Round.}
    source: Combate, Movimento
    roles: [actor]
    phase: move
    uses: [able]
    inputs:
      light: {one_of: [normal, low, dark], from: actor.sight}
      speed: {type: number, min: 0, from: if given(light) then actor.march else actor.speed}
      engaged: {type: flag, from: actor has withdrawing or actor has fleeing}
      running: {type: flag, from: actor has fleeing}
      swimming: flag
      casting: {type: flag, from: actor.caster_this_round}
    refuse:
      casting:
        when: casting
        say: &stands_still {en: Someone who casts a spell does not move., pt: Quem lança uma magia não se move.}
      unpacking: *unpacking
      moved:
        when: actor.moved_this_round
        say: {en: They have already moved this Round., pt: Já se moveu neste Round.}
      attacked:
        when: actor.attacks_made > 0
        say: {en: Movement comes before attacks., pt: O movimento vem antes dos ataques.}
      not_as_declared:
        when: (running and actor.has_declared and not actor has fleeing) or (not engaged and actor has withdrawing)
        say: {en: That is not what they declared this Round., pt: Não foi isso que declarou neste Round.}
      undeclared_flight:
        when: scene.fighting and engaged and running and not actor has fleeing
        say: {en: Fleeing a melee must be declared., pt: Fugir do corpo a corpo precisa ser declarado.}
    steps:
      count_it: {set: actor.moved_this_round, to: true, when: scene.fighting}
      note_flight: {set: actor.ran_this_round, to: true, when: scene.fighting and running}
      metres:                 # A sheet's Speed already allows for the light.
        value: if given(speed) or given(light) then speed_by_light(speed, light) else speed
        then:
          swimming: it / 2 if swimming
          engaged: it / 2 if engaged and not running
          flight: it * rulings.flight_from_melee if engaged and running
          running: it * 3 if running and not engaged
    results: {metres: metres}
    examples:
      running: {given: {speed: 9, running: true}, results: {metres: 27}}
      swimming: {given: {speed: 9, swimming: true}, results: {metres: 4.5}}
      in_the_dark: {given: {speed: 12, light: dark}, results: {metres: 3}}

  shoot:
    about: {en: "Loose a missile at a foe, from a bow or the like.", pt: "Dispara um projétil contra um inimigo, com arco ou similar."}
    source: Combate, Projéteis
    reading:
      en: The referee names the range. Shooting into a melee and cover are one penalty.
      pt: O árbitro diz o alcance. Atirar num corpo a corpo e cobertura são uma só penalidade.
    roles: [actor, target]
    phase: missile
    uses: [able, one_attack, aimed]
    inputs:
      ac: &ac
        about: {en: The foe's final armour class., pt: A classe de armadura final do inimigo.}
        type: integer
        from: target.defence
      weapon: {type: dice, default: 1d6, from: actor.launcher.damage}
    refuse:
      no_ammunition:
        when: rulings.count_ammunition and actor.player and actor.launcher != nothing and actor.ammunition_at_hand == nothing
        say: {en: They have nothing left to shoot., pt: Não lhe resta munição.}
    steps:
      loose: {set: actor.ammunition_at_hand.quantity, to: actor.ammunition_at_hand.quantity - 1, when: rulings.count_ammunition and actor.launcher != nothing}
      empty_handed:
        when: actor.launcher == nothing and not given(weapon)
        say:
          en: They hold no missile weapon, so the damage is the usual die, unless a weapon's dice are given.
          pt: Não empunha arma de disparo, então o dano é o dado padrão, salvo se os dados da arma forem informados.
      total:
        roll: 1d20
        uses: [missile, sight, weariness, any_attack]
    outcomes:
      hit:
        when: connects(natural(total), total >= ac)
        steps:
          damage:
            roll: weapon
            uses: [weariness, damage]
          wound: {do: hurt, with: {amount: damage}}
      miss: otherwise
    results: {total: total, damage: damage}
    examples:
      no_dexterity_on_damage: {given: {ac: 14, dex: 2, range: short}, dice: [11, 4], outcome: hit, results: {damage: 4}}
      into_a_melee: {given: {ac: 12, into_melee: true}, dice: [15], outcome: miss, results: {total: 11}}
      an_invisible_foe: {given: {ac: 10, target_invisible: true}, outcome: refused}

  splash:
    about:
      en: Throw a flask at a foe or a surface. A miss lands 3 m off, by the clock. All within 1.5 m are splashed.
      pt: Arremessa um frasco num inimigo ou superfície. Um erro cai a 3 m, na direção do relógio. Respinga em todos a até 1,5 m.
    source: Combate, Projéteis
    reading:
      en: The quarter falls around a miss or a shot at a surface, on friends too.
      pt: Se o frasco erra ou é atirado numa superfície, quem está em volta sofre um quarto do dano, até os aliados.
    roles: [actor, target]
    phase: missile
    uses: [able, one_attack, aimed]
    inputs:
      ac: {type: integer, default: 10, from: target.defence}
      surface: flag
      weapon: {type: dice, default: 1d6}
    steps:
      total:
        roll: 1d20
        uses: [missile, sight, weariness, any_attack]
      on_the_mark:
        value: connects(natural(total), total >= (if surface then 10 else ac))
      direction: {roll: 1d12, when: not on_the_mark}
      full:
        roll: weapon
        uses: [weariness, damage]
      splashed:
        when: surface or not on_the_mark
        value: floor(full / 4)
        then:
          minimum: max(it, rulings.minimum_damage)
    outcomes:
      hit:
        when: on_the_mark
        steps:
          damage: {value: full, when: not surface}
          wound: {do: hurt, with: {amount: damage}, when: not surface}
      miss: otherwise
    results: {total: total, damage: damage, splash: splashed, direction: direction}
    examples:
      on_a_foe: {given: {ac: 12, weapon: 1d8}, dice: [12, 8], outcome: hit, results: {damage: 8, splash: 0}}
      on_the_floor: {given: {surface: true, weapon: 1d8}, dice: [10, 8], outcome: hit, results: {damage: 0, splash: 2}}
      astray: {given: {ac: 12, weapon: 1d8}, dice: [11, 9, 7], outcome: miss, results: {direction: 9, splash: 1}}

  cast:
    about:
      en: Cast the declared spell. It is lost if the caster was hit or failed a save earlier in the Round.
      pt: Lança a magia declarada. Ela se perde se quem conjura foi atingido ou falhou numa resistência antes, no Round.
    source: Combate, Magia
    reading:
      en: A lost spell is spent, and nobody has a line of sight in the dark.
      pt: Magia perdida é gasta, e ninguém tem linha de visão no escuro.
    roles: [actor]
    phase: magic
    uses: [able]
    inputs:
      undeclared: {type: flag, from: scene.fighting and not (actor has casting or actor has spell_lost)}
      disturbed: {type: flag, from: actor has spell_lost}
      out_of_sight: {type: flag, from: actor.sight == dark}
      moved: {type: flag, from: actor.moved_this_round}
      unstable: flag
    refuse:
      undeclared:
        when: undeclared
        say: {en: A spell must be declared before initiative., pt: Uma magia precisa ser declarada antes da iniciativa.}
      out_of_sight:
        when: out_of_sight
        say: {en: A spell needs a line of sight., pt: Uma magia exige linha de visão.}
      moved:
        when: moved
        say: {en: Someone who moved cannot cast., pt: Quem se moveu não pode conjurar.}
      unstable: *unstable
      busy: *busy
    steps:
      done: {clear: [casting, spell_lost], from: actor}
      stand_still: {set: actor.cast_this_round, to: true, when: scene.fighting}
      count_it: {set: actor.attacks_made, to: actor.attacks_in_all, when: scene.fighting}
    outcomes:
      spell_lost: disturbed
      spell_cast: otherwise
    examples:
      in_peace: {outcome: spell_cast}
      hit_first: {given: {disturbed: true}, outcome: spell_lost}
      not_declared: {given: {undeclared: true}, outcome: refused}

  resist_spell:
    about:
      en: Save against a spell, and take its damage, or half of it after a success.
      pt: Resiste a uma magia e sofre seu dano, ou metade dele se passar.
    source: Combate, Magia
    reading: {en: With no target on the sheet there is no save., pt: Sem alvo na ficha não há resistência.}
    helper: true
    roles: [target]
    inputs:
      need: {type: integer, default: 0, from: target.spell}
      amount: {type: integer, default: 0, min: 0}
    steps:
      save: {do: save, with: {actor: target, kind: spell, need: need, magical: true}, when: need > 0}
      harm: {value: if save == success then floor(amount / 2) else amount}
      wound: {do: hurt, with: {amount: harm}, when: harm > 0}
    outcomes:
      success: save == success
      failure: otherwise
    results: {damage: harm}
    examples:
      half: {given: {need: 15, amount: 7}, dice: [15], outcome: success, results: {damage: 3}}
      no_save: {given: {amount: 7}, outcome: failure, results: {damage: 7}}

  attack:
    about: {en: Strike a foe in melee., pt: Golpeia um inimigo em corpo a corpo.}
    source: Combate, Melee
    reading:
      en: >-
        Melee is within 1.5 m. Strength counts for both of two weapons. A spear doubles the whole damage, and need not
        be set. Halves round down. Invisibility's +4 and the sure hit on the helpless are for melee only. Not seeing the
        foe counts once.
      pt: >-
        Corpo a corpo é até 1,5 m. A Força conta nas duas armas. A lança dobra o dano todo, e não precisa estar fincada.
        Metades arredondam para baixo. O +4 da invisibilidade e o acerto certo em indefesos só valem no corpo a corpo.
        Não ver o inimigo conta uma vez só.
    roles: [actor, target]
    phase: melee
    uses: [able, one_attack]
    inputs:
      ac: *ac
      str: {type: integer, default: 0, from: actor.str}
      hand:
        about: {en: Which of two weapons strikes., pt: Qual de duas armas golpeia.}
        one_of: [single, main, "off"]
      weapon:
        type: dice
        default: 1d6
        from: if hand == off then actor.off_weapon.damage else actor.blow
      other_quarry: &other_quarry
        about: {en: The charge was declared against another foe., pt: Declarou ir pra cima de outro inimigo.}
        type: flag
        from: actor.charging_at.able_to_act and actor.charging_at != target
      charge: {type: flag, from: actor has charging and not other_quarry}
      unarmed: {type: flag, from: actor.blow == nothing and not given(weapon)}
      no_spear:
        type: flag
        from: unarmed or not (if hand == off then actor.off_weapon.spear else actor.weapon.spear)
      nonlethal: flag
      back_rank: flag
      counter_charge:
        about: {en: A spear or the like against a foe who charged., pt: Lança ou similar contra quem veio pra cima.}
        type: flag
        from: not no_spear and not given(weapon) and target has charging and target.charging_at in [actor, nothing]
      invisible: {type: flag, from: actor has invisible}
      target_invisible: {type: flag, from: target has invisible}
      target_helpless: {type: flag, from: target.is_defenceless}
      no_light_weapon: {type: flag, from: actor.off_weapon == nothing}
    refuse:
      spent:
        when: actor.attacks_made >= actor.attacks_in_all and not actor has second_blow
        say: *already_attacked
      second_weapon:
        when: hand != single and no_light_weapon
        say:
          en: Two attacks need a light weapon in the second hand.
          pt: Atacar duas vezes exige uma arma leve na outra mão.
      hands_in_order:
        when: scene.fighting and ((hand == off and not actor has second_blow) or (hand != off and actor has second_blow))
        say:
          en: With two weapons, the main hand strikes once and then the off hand.
          pt: Com duas armas, a mão principal golpeia uma vez e depois a secundária.
      back_rank:
        when: back_rank and no_spear
        say:
          en: Only a spear or the like reaches from the back rank.
          pt: Só uma lança ou similar alcança da fila de trás.
    steps:
      not_drawn:
        when: unarmed and not given(unarmed) and actor.spare_weapon != nothing
        say: {en: "They hold no melee weapon, so they strike unarmed.", pt: "Não empunha arma de corpo a corpo, então golpeia desarmado."}
      wrong_quarry:
        when: actor has charging and other_quarry
        say: {en: "The charge was at someone else, so it adds nothing.", pt: "Foi pra cima de outro alvo, então não soma o +2."}
      first_of_two: {give: second_blow, to: actor, when: hand == main and scene.fighting}
      second_of_two: {clear: second_blow, from: actor, when: hand == off}
      total:
        when: not target_helpless
        roll: 1d20
        uses: [sight, weariness, any_attack]
        modifiers:
          strength: str
          charge: +2 if charge
          main_hand: -2 if hand == main
          off_hand: -4 if hand == off
          back_rank: -2 if back_rank
          nonlethal: -2 if nonlethal
          invisible: +4 if invisible
          target_invisible: -4 if target_invisible and light != dark
    outcomes:
      hit:
        when: target_helpless or connects(natural(total), total >= ac)
        steps:
          damage:
            roll: if unarmed then 1d2 else weapon
            uses: [weariness, damage]
            modifiers:
              strength: str
            then:
              counter_charge: it * 2 if counter_charge
              nonlethal: floor(it / 2) if nonlethal
          wound: {do: hurt, with: {amount: damage, nonlethal: nonlethal}}
      miss: otherwise
    results: {total: total, damage: damage}
    examples:
      a_tie_hits: {given: {ac: 14}, dice: [14, 3], outcome: hit, results: {damage: 3}}
      a_charge: {given: {ac: 14, str: 1, charge: true}, dice: [11, 4], outcome: hit, results: {total: 14, damage: 5}}
      a_twenty_is_only_twenty: {given: {ac: 21}, dice: [20], outcome: miss}

  push:
    about: {en: "Barge past a foe, or shove them 1.5 m.", pt: "Força passagem por um inimigo, ou o empurra 1,5 m."}
    source: Combate, Melee
    reading:
      en: It must hit, it does no damage, and the attacker picks the effect.
      pt: Precisa acertar, não causa dano, e quem ataca escolhe o efeito.
    roles: [actor, target]
    phase: melee
    uses: [able, one_attack]
    inputs:
      ac: *ac
      hold:
        about: {en: The foe's save against Hold., pt: A resistência do inimigo contra Hold.}
        type: integer
        from: target.hold
      str: {type: integer, default: 0, from: actor.str}
      other_quarry: *other_quarry
      charge: {type: flag, from: actor has charging and not other_quarry}
      invisible: {type: flag, from: actor has invisible}
      target_invisible: {type: flag, from: target has invisible}
      target_helpless: {type: flag, from: target.is_defenceless}
    refuse:
      no_save:
        when: target != nothing and hold == 0
        say:
          en: The target's sheet has no save against Hold. Give one.
          pt: A ficha do alvo não tem resistência contra Hold. Informe uma.
    steps:
      total:
        when: not target_helpless
        roll: 1d20
        uses: [sight, weariness, any_attack]
        modifiers:
          strength: str
          push: -4
          charge: +2 if charge
          invisible: +4 if invisible
          target_invisible: -4 if target_invisible and light != dark
      lands:
        value: target_helpless or connects(natural(total), total >= ac)
      resistance: {do: save, with: {actor: target, need: hold}, when: lands}
    outcomes:
      miss: not lands
      resisted: resistance == success
      pushed: otherwise
    results: {total: total}
    examples:
      shoved: {given: {ac: 12, hold: 14}, dice: [16, 13], outcome: pushed}
      stands_firm: {given: {ac: 12, hold: 14}, dice: [16, 14], outcome: resisted}
      wide: {given: {ac: 12, hold: 14}, dice: [15], outcome: miss}

  swap:
    about:
      en: Change weapon. In a fight it costs the Round's attack.
      pt: Troca de arma. Em combate, custa o ataque do Round.
    source: Combate, Melee
    roles: [item]
    uses: [able_owner]
    inputs:
      fighting: {type: flag, from: scene.fighting}
    refuse:
      stowed: &stowed
        when: item.inside != nothing
        say: {en: It is stowed. Unpack it first., pt: Está guardado. Retire-o antes.}
      too_late: *too_late
    steps:
      put_away: {set: it.held, to: false, for_each: item.owner.gear, where: it.held and it.is_weapon}
      draw: {set: item.held, to: true}
      cost: {give: busy, to: item.owner, when: fighting}
    outcomes:
      no_attack: fighting
      ready: otherwise
    examples:
      in_a_fight: {given: {fighting: true}, outcome: no_attack}
      before_it: {outcome: ready}

  defence:
    about: {en: Armour class as it stands this Round., pt: A classe de armadura como está neste Round.}
    source: Combate, Melee
    roles: [actor]
    inputs:
      ac: {type: integer, from: actor.ac}
      shield:
        about: {en: How much of the armour class is the shield's., pt: Quanto da classe de armadura vem do escudo.}
        type: integer
        default: 0
        from: actor.shield
      guard: {type: integer, default: 0, from: actor.guard}
      charge: {type: flag, from: actor has charging}
      flee: {type: flag, from: actor has fleeing}
      light: {one_of: [normal, low, dark], from: actor.sight}
    steps:
      standing:
        value: ac
        modifiers: armour_class
    results: {ac: standing}
    examples:
      charging_blind: {given: {ac: 14, charge: true, light: dark}, results: {ac: 9}}
      in_flight: {given: {ac: 15, shield: 1, flee: true}, results: {ac: 14}}

  morale:
    about:
      en: Whether monsters, NPCs and retainers fight on. Those who break flee or surrender, as the referee chooses.
      pt: Se monstros, NPCs e companheiros seguem lutando. Quem falha foge ou se rende, a critério do árbitro.
    source: Combate, Moral
    secret: true
    reading:
      en: >-
        One roll for the side, against each member's own score, in the side's own phase. Each of the two triggers counts
        once, and only deaths count, so a lone monster checks only if the referee asks.
      pt: >-
        Uma rolagem para o lado, contra o valor de cada membro, na fase do próprio lado. Cada um dos dois gatilhos conta
        uma vez, e só mortes contam; um monstro sozinho só testa se o árbitro pedir.
    roles: [side]
    inputs:
      morale: {type: integer, from: side.morale}
      passed:
        about: {en: Checks already passed in this fight., pt: Testes já passados neste combate.}
        type: integer
        default: 0
        min: 0
        from: side.morale_passed
      player: {type: flag, from: side.morale == 0}
    refuse:
      player:
        when: player
        say:
          en: Nobody here checks morale. It is for monsters, NPCs and retainers who have a score.
          pt: Ninguém aqui testa moral. Ela é para monstros, NPCs e companheiros que tenham o valor.
    steps:
      to_the_death: {value: morale >= 12 or passed >= 2}
      total: {roll: 2d6, when: not to_the_death}
    outcomes:
      holds:
        when: to_the_death or total <= morale
        steps:
          count_it: {set: side.morale_passed, to: passed + 1, when: not to_the_death}
      breaks:
        when: otherwise
        steps:
          weakest: {value: side.morale}       # Taken first, since it rises as they flee.
          rout: {give: fled, to: it, for_each: side.members, where: it.wavers and (it.morale < total or it.morale == weakest)}
          braver_ones: {set: side.morale_passed, to: passed + 1, when: side.morale > 0}
          not_all:
            when: side.morale > 0
            say:
              en: Not all break. Those whose morale is higher fight on.
              pt: Nem todos debandam. Quem tem moral mais alta segue lutando.
          who_stays: {do: outlast_the_rout, with: {actor: it}, for_each: side.members, where: it.wavers}
    results: {total: total}
    examples:
      a_tie_holds: {given: {morale: 7}, dice: [3, 4], outcome: holds}
      one_over: {given: {morale: 7}, dice: [4, 4], outcome: breaks}
      twice_passed: {given: {morale: 5, passed: 2}, outcome: holds}

  outlast_the_rout:
    helper: true
    about: {en: Names one who fights on when others break., pt: Aponta quem segue lutando quando outros debandam.}
    source: Combate, Moral
    roles: [actor]
    inputs:
      morale: {type: integer, from: actor.morale}
    outcomes:
      holds: otherwise
    results: {morale: morale}
    examples:
      an_ogre: {given: {morale: 10}, outcome: holds, results: {morale: 10}}
      a_skeleton: {given: {morale: 12}, outcome: holds, results: {morale: 12}}

  # -------------------------------------------------------------- Hazards
  hurt:
    about: {en: Take damage. At 0 hit points one dies at once., pt: Sofre dano. Com 0 HP a morte é imediata.}
    source: Perigos, Morte
    reading:
      en: Death comes at 0 or less, to monsters too.
      pt: A morte vem com 0 ou menos, também para monstros.
    roles: [target]
    inputs:
      hp: {type: integer, from: target.hp}
      amount: {type: integer, min: 0}
      nonlethal: flag
      bruises:
        about: {en: Non-lethal damage taken so far., pt: Dano não letal já sofrido.}
        type: integer
        default: 0
        from: target.bruises
    steps:
      apart: {value: nonlethal and rulings.nonlethal_apart}
      left: {value: if apart then hp else hp - amount}
      bruised: {value: if apart then bruises + amount else bruises}
      lose: {set: target.hp, to: left, when: not apart}
      bruise: {set: target.bruises, to: bruised, when: apart}
      count_the_fallen:       # So that morale still knows of those who are taken off the table.
        when: scene.fighting and hp > 0 and left <= 0 and not target has dead
        set: target.side.fallen_this_fight
        to: target.side.fallen_this_fight + 1
    outcomes:
      dead:
        when: left <= 0 or target has dead
        steps:
          die: {give: dead, to: target}
      unconscious:
        when: bruised >= left or target has unconscious
        steps:
          drop: {give: unconscious, to: target}
      standing: otherwise
    results: {hp: left}
    examples:
      one_left: {given: {hp: 5, amount: 4}, outcome: standing, results: {hp: 1}}
      none_left: {given: {hp: 5, amount: 5}, outcome: dead}
      knocked_out: {given: {hp: 5, amount: 5, nonlethal: true}, outcome: unconscious, results: {hp: 5}}

  heal:
    about: {en: "Regain hit points, up to the maximum.", pt: "Recupera HP, até o máximo."}
    source: Aventuras, Uma boa noite de sono
    roles: [target]
    inputs:
      hp: {type: integer, from: target.hp}
      max_hp: {type: integer, from: target.max_hp}
      amount: {type: integer, default: 1, min: 0}
    refuse:
      dead:
        when: hp <= 0
        say: &beyond_help {en: The dead do not heal., pt: Os mortos não se curam.}
      marked_dead: {when: target has dead, say: *beyond_help}
    steps:
      now:
        value: max(hp, min(hp + amount, max_hp))
      mend: {set: target.hp, to: now}
    results: {hp: now}
    examples:
      a_night: {given: {hp: 3, max_hp: 8}, results: {hp: 4}}
      already_whole: {given: {hp: 8, max_hp: 8}, results: {hp: 8}}

  correct_hit_points:
    helper: true
    about:
      en: Put hit points right after a slip. The maximum rises to hold them, and they decide afresh who is dead.
      pt: Acerta os HP depois de um engano. O máximo sobe para comportá-los, e eles decidem de novo quem está morto.
    source: Perigos, Morte
    roles: [target]
    inputs:
      hp: {type: integer, from: target.hp}
      max_hp: {type: integer, min: 1, from: target.max_hp}
    steps:
      now: {value: "if given(hp) then hp else min(hp, max_hp)"}
      is_back: {value: now > 0 and target.hp <= 0}
      mend: {set: target.hp, to: now}
      make_room: {set: target.max_hp, to: "max(max_hp, now)"}
      one_loss_less: {set: target.side.fallen_this_fight, to: target.side.fallen_this_fight - 1, when: is_back and target.side.fallen_this_fight > 0}
      get_up: {clear: [unconscious, gone], from: target, when: is_back}
      revive: {clear: dead, from: target, when: given(hp)}
      wound: {do: hurt, with: {hp: now, amount: 0}, when: given(hp) and now <= 0}
    results: {hp: now}
    examples:
      over_the_maximum: {given: {hp: 12, max_hp: 8}, results: {hp: 12}}
      none_left: {given: {hp: 0, max_hp: 8}, results: {hp: 0}}

  cold:
    about: {en: A day in the cold without the right clothes., pt: Um dia no frio sem a roupa certa.}
    source: Perigos, Frio
    roles: [actor]
    uses: [alive]
    inputs:
      days: {type: integer, default: 1, min: 0}
      warm: {type: flag, from: actor.warm}
    refuse:
      already:
        when: actor.chilled_today
        say: {en: Today's cold is already counted., pt: O frio de hoje já foi contado.}
    steps:
      count_it: {set: actor.chilled_today, to: true, when: not warm and days > 0}
      damage: {roll: (days)d4, when: not warm}
      wound: {do: hurt, with: {target: actor, amount: damage}, when: damage > 0}
    results: {damage: damage}
    examples:
      two_days: {given: {days: 2}, dice: [3, 4], results: {damage: 7}}
      well_dressed: {given: {warm: true}, results: {damage: 0}}

  break_door:
    about:
      en: Break down a locked door with a tool, in one Turn. A thief or magic can open it instead.
      pt: Arromba uma porta trancada com uma ferramenta, em um Turno. Um ladino ou magia também a abrem.
    source: Perigos, Portas
    roles: [actor]
    uses: [able, takes_long]
    inputs:
      str: {type: integer, default: 0, from: actor.str}
      no_tool: flag
      mod: *mod
    refuse:
      no_tool:
        when: no_tool
        say: {en: Breaking a locked door takes a tool., pt: Arrombar uma porta trancada exige ferramenta.}
    steps:
      check: {do: ability_check, with: {talent: str, mod: mod}}
      time: {pass: 1 turn}
    outcomes:
      opens: check == success
      stays_shut: otherwise
    examples:
      a_strong_arm: {given: {str: 2}, dice: [2], outcome: opens}
      bare_hands: {given: {no_tool: true}, outcome: refused}

  force_door:
    about:
      en: Force a stuck door. Whoever is behind it cannot be surprised.
      pt: Força uma porta emperrada. Quem está atrás não pode ser surpreendido.
    source: Perigos, Portas
    reading:
      en: It takes no time, may be tried again, and any try gives the party away.
      pt: Não gasta tempo, pode ser tentado de novo, e qualquer tentativa denuncia o grupo.
    roles: [actor]
    uses: [able]
    inputs:
      str: {type: integer, default: 0, from: actor.str}
      mod: *mod
    refuse:
      casting: {when: scene.fighting and actor.caster_this_round, say: *stands_still}
      unpacking: *unpacking
    steps:
      check: {do: ability_check, with: {talent: str, mod: mod}}
      din: {give: noisy, to: actor.side}
    outcomes:
      opens: check == success
      stays_shut: otherwise
    examples:
      gives_way: {dice: [4], outcome: opens}
      holds: {dice: [3], outcome: stays_shut}

  listen:
    about: {en: One or two listen at a door for a Turn., pt: Um ou dois escutam à porta por um Turno.}
    source: Perigos, Portas
    reading:
      en: Both listen in the same Turn, with a roll each.
      pt: Os dois escutam no mesmo Turno, com uma rolagem cada.
    roles: [actor, helper]
    together: [actor, helper]
    uses: [able, takes_long]
    secret: true
    inputs:
      listeners: {type: integer, default: 1, min: 1, from: if helper == nothing then 1 else 2}
      need: {type: integer, default: 6, from: actor.listen}
      helper_need: {type: integer, default: 6, from: helper.listen}
    refuse:
      crowd:
        when: listeners > 2
        say: {en: Only two fit at a door., pt: Só cabem dois em uma porta.}
      own_helper:
        when: helper == actor
        say: {en: The second listener must be someone else., pt: O segundo ouvinte tem de ser outra criatura.}
    steps:
      first: {do: skill_check, with: {need: need}}
      second: {do: skill_check, with: {actor: helper, need: helper_need}, when: listeners > 1}
      time: {pass: 1 turn}
    outcomes:
      success: first == success or second == success
      failure: otherwise
    examples:
      the_second_hears: {given: {listeners: 2}, dice: [5, 6], outcome: success}
      three_at_once: {given: {listeners: 3}, outcome: refused}

  fall:
    about: {en: A d6 of damage for each whole 3 m., pt: Um d6 de dano a cada 3 m completos.}
    source: Perigos, Cair
    roles: [actor]
    inputs:
      metres: {type: number, min: 0}
    steps:
      damage:
        roll: (floor(metres / 3))d6
      wound: {do: hurt, with: {target: actor, amount: damage}, when: damage > 0}
    results: {damage: damage}
    examples:
      seven_and_a_half: {given: {metres: 7.5}, dice: [2, 5], results: {damage: 7}}
      a_short_drop: {given: {metres: 2}, results: {damage: 0}}

  jump:
    about:
      en: With a 6 m run-up, 1.5 m across needs no check. Anything more takes Strength, as far as the referee allows.
      pt: Com 6 m de corrida, 1,5 m de vão não pede teste. Mais que isso pede Força, até onde o árbitro permitir.
    source: Perigos, Pular
    roles: [actor]
    uses: [able]
    inputs:
      metres: {type: number, min: 0}
      upward: flag
      run_up: {type: number, default: 6, min: 0}
      str: {type: integer, default: 0, from: actor.str}
      armour:
        one_of: [none, light_armour, medium_armour, heavy_armour]
        from: >-
          if actor.armour.class == heavy_armour then heavy_armour
          else if actor.armour.class == medium_armour then medium_armour else none
      mod: *mod
    refuse:
      casting: {when: scene.fighting and actor.caster_this_round, say: *stands_still}
      unpacking: *unpacking
    steps:
      easy: {value: run_up >= 6 and metres <= (if upward then rulings.free_high_jump else 1.5)}
      total:
        when: not easy
        roll: 1d6
        modifiers:
          strength: str
          medium_armour: -1 if armour == medium_armour
          heavy_armour: -2 if armour == heavy_armour
          mod: mod
      check: {value: "not easy and d6_passes(natural(total), total >= 4)"}
    outcomes:
      success: easy or check
      failure: otherwise
    results: {total: total}
    examples:
      a_short_gap: {given: {metres: 1.5}, outcome: success}
      in_plate: {given: {metres: 2, armour: heavy_armour}, dice: [5], outcome: failure, results: {total: 3}}

  suffocate:
    about:
      en: Breath lasts a Round for each point of Constitution.
      pt: O fôlego dura um Round por ponto de Constituição.
    source: Perigos, Sufocar
    reading:
      en: It goes by the score, not the modifier, and death comes when that runs out.
      pt: Conta o valor, não o modificador, e a morte vem quando ele acaba.
    roles: [actor]
    uses: [alive]
    inputs:
      con_score: {type: integer, min: 1, from: actor.con_score}
      rounds:
        about: {en: Whole Rounds without air., pt: Rounds inteiros sem ar.}
        type: integer
        default: 0
        min: 0
        from: if actor has suffocating then actor.airless_rounds else 0
    outcomes:
      dead:
        when: rounds >= con_score
        steps:
          die: {give: dead, to: actor}
          still: {clear: suffocating, from: actor}
      holding_on:
        when: otherwise
        steps:
          gasp: {give: suffocating, to: actor}
          count_it: {set: actor.airless_rounds, to: rounds}
    results: {rounds_left: "max(0, con_score - rounds)"}
    examples:
      a_last_round: {given: {con_score: 10, rounds: 9}, outcome: holding_on, results: {rounds_left: 1}}
      too_long: {given: {con_score: 10, rounds: 10}, outcome: dead}

  forage:
    about: {en: Gather food from the land., pt: Cata comida pelo caminho.}
    source: Perigos, Comida
    roles: [actor]
    uses: [able, takes_long, food_search]
    inputs:
      season: &season {one_of: [spring, summer, autumn, winter], from: scene.season}
    outcomes:
      success:
        when: check == success
        steps:
          rations:
            roll: forage_die(season)
          keep: &keep {make: fresh_rations, to: actor.side.stores, with: {quantity: rations}}
      failure: otherwise
    results: {rations: rations}
    examples:
      a_whole_autumn_day: {given: {all_day: true, season: autumn}, dice: [4, 8], outcome: success, results: {rations: 8}}
      in_passing: {dice: [4], outcome: failure}

  fish:
    about: {en: "Fish, with rod, hook and water.", pt: "Pesca, com vara, anzol e água."}
    source: Perigos, Comida
    roles: [actor]
    uses: [able, takes_long, food_search]
    inputs:
      no_tackle: flag
    refuse:
      no_tackle:
        when: no_tackle
        say: {en: "Fishing takes a rod, a hook and water.", pt: "Pescar exige vara, anzol e água."}
    outcomes:
      success:
        when: check == success
        steps:
          rations:
            roll: 2d6
          keep: *keep
      failure: otherwise
    results: {rations: rations}
    examples:
      a_catch: {dice: [6, 3, 4], outcome: success, results: {rations: 7}}
      no_rod: {given: {no_tackle: true}, outcome: refused}

  hunt:
    about: {en: "Track game, to fight it with surprise.", pt: "Rastreia caça, para enfrentá-la com surpresa."}
    source: Perigos, Comida
    roles: [actor, other_side]
    uses: [able, takes_long, food_search]
    outcomes:
      success:
        when: check == success
        say:
          en: The game is surprised. Fight it and then butcher it.
          pt: A caça está surpresa. Lute com ela e depois carneie.
        steps:
          metres:
            roll: 1d4 x 9
          stalk: {give: surprised, to: other_side, when: rulings.surprise_round}
          lie_in_wait: {give: stalking, to: scene, when: rulings.surprise_round}
          stalkers: {give: stalking, to: actor.side, when: rulings.surprise_round}
      failure: otherwise
    results: {metres: metres}
    examples:
      found: {dice: [6, 3], outcome: success, results: {metres: 27}}
      a_one_always_fails: {given: {need: 3, all_day: true}, dice: [1], outcome: failure}

  butcher:
    about:
      en: Rations from an animal, by its size and full hit points.
      pt: Rações de um animal, pelo tamanho e pelos HP totais.
    source: Perigos, Comida
    roles: [actor, target]
    uses: [able, takes_long]
    inputs:
      size: {one_of: [small, medium, large], required: true}
      hp: {type: integer, min: 0, from: target.max_hp}
    refuse:
      living:
        when: not target has dead
        say: {en: The animal is still alive., pt: O animal ainda está vivo.}
      already:
        when: target has butchered
        say: {en: It has already been butchered., pt: Já foi carneado.}
    steps:
      count_it: {give: butchered, to: target}
      rations: {value: hp * rations_per_hp(size)}
      keep: *keep
    results: {rations: rations}
    examples:
      a_hare: {given: {size: small, hp: 2}, results: {rations: 2}}
      an_elk: {given: {size: large, hp: 12}, results: {rations: 36}}

  eat:
    about:
      en: The day's ration, the one nearest to spoiling.
      pt: A ração do dia, a que está mais perto de estragar.
    source: Perigos, Comida
    reading:
      en: A ration a day. The text has no figures for hunger, so the referee sets them.
      pt: Uma ração por dia. O texto não dá números para a fome, então o árbitro os define.
    roles: [actor]
    uses: [alive]
    inputs:
      rations: {type: integer, default: 0, min: 0, from: actor.side.rations}
      hungry_days: {type: integer, default: 0, min: 0, from: actor.hungry_days}
    refuse:
      already:
        when: actor has had_meal
        say: {en: Today's meal is already counted., pt: A refeição de hoje já foi contada.}
    steps:
      count_it: {give: had_meal, to: actor}
    outcomes:
      fed:
        when: rations > 0
        steps:
          meal: {value: actor.side.next_meal}
          use_one: {set: meal.quantity, to: meal.quantity - 1}
          last_one: {discard: meal, when: meal.quantity <= 0}
          sated: {set: actor.hungry_days, to: 0}
          recovers: {set: actor.hunger, to: 0}
          quickens: {set: actor.hunger_metres, to: 0}
      hungry:
        when: otherwise
        say:
          en: Hunger lowers attack and Speed, or a fairy's Wisdom. Set hunger and hunger_metres as you see fit.
          pt: A fome reduz o ataque e a Velocidade, ou a Sabedoria das fadas. Anote na ficha a fome e os metros de fome, a seu critério.
        steps:
          days: {value: hungry_days + 1}
          starve: {set: actor.hungry_days, to: days}
    results: {hungry_days: days}
    examples:
      a_meal: {given: {rations: 1, hungry_days: 2}, outcome: fed, results: {hungry_days: 0}}
      none_left: {given: {hungry_days: 2}, outcome: hungry, results: {hungry_days: 3}}

  search:
    about: {en: Search part of a dungeon for a Turn., pt: Investiga parte de um calabouço por um Turno.}
    source: Perigos, Investigação
    reading: {en: The check is the Search skill., pt: O teste é o da perícia Procurar.}
    roles: [actor]
    uses: [able, takes_long]
    secret: true
    inputs:
      need: {type: integer, default: 6, from: actor.search}
      mod: *mod
    steps:
      check: {do: skill_check, with: {need: need, mod: mod}}
      time: {pass: 1 turn}
    outcomes:
      success: check == success
      failure: otherwise
    examples:
      a_six: {dice: [6], outcome: success}
      a_five: {dice: [5], outcome: failure}

  search_hex:
    about:
      en: Search a hex, at the cost of entering it again.
      pt: Investiga um hex, ao custo de entrar nele de novo.
    source: Perigos, Investigação
    roles: [side]
    inputs:
      speed: {type: number, min: 0, from: side.march}
      cost: *cost
      road: *road
      spent: {type: integer, default: 0, min: 0, from: side.points_spent}
    steps:
      effort: {do: travel, with: {speed: speed, cost: cost, road: road, spent: spent, hexes: 1, searching: true}}
    outcomes:
      searched: effort.hexes == 1
      unfinished: otherwise
    results: {points_left: effort.points_left}
    examples:
      after_a_morning: {given: {speed: 9, cost: 3, spent: 3}, outcome: searched, results: {points_left: 0}}
      too_late: {given: {speed: 9, cost: 3, spent: 4}, outcome: unfinished}

  get_lost:
    about: {en: The day's chance of losing the way., pt: A chance do dia de perder o rumo.}
    source: Perigos, Perdidos
    secret: true
    inputs:
      place: {one_of: [wilderness, dungeon], from: if scene.place == dungeon then dungeon else wilderness}
      chance: &chance
        about: {en: The terrain's chance in 6., pt: A chance do terreno em 6.}
        type: integer
        default: 2
        min: 2
        max: 4
        from: terrain_rating(scene.terrain)
      weather: *weather
      road: *road
    steps:
      astray:
        when: place == wilderness and not road        # In a dungeon only magic can do it.
        roll: (clamp(chance + weather, 2, 4))-in-6
    outcomes:
      lost: astray
      on_course: otherwise
    examples:
      in_fog: {given: {chance: 2, weather: 1}, dice: [3], outcome: lost}
      never_past_four: {given: {chance: 4, weather: 2}, dice: [5], outcome: on_course}
      on_a_road: {given: {road: true}, outcome: on_course}

  sneak:
    about:
      en: One roll each Round for the whole party to slip by.
      pt: Uma rolagem por Round para o grupo todo passar sem ser notado.
    source: Perigos, Esgueirar-se
    reading:
      en: It is the other side's surprise roll, so 2-in-6 is the chance to pass.
      pt: É a rolagem de surpresa do outro lado, então 2-em-6 é a chance de passar.
    steps:
      watchers: {do: surprise}
      time: {pass: 1 round, when: not scene.fighting}
      count_it: &count_round {set: scene.encounter_rounds, to: scene.encounter_rounds + 1, when: not scene.fighting}
    outcomes:
      unnoticed: watchers == surprised
      noticed: otherwise
    examples:
      quietly: {dice: [2], outcome: unnoticed}
      a_twig_snaps: {dice: [3], outcome: noticed}

  hide:
    about: {en: Hide behind cover., pt: Esconde-se atrás de cobertura.}
    source: Perigos, Esconder-se
    reading:
      en: The chance is that of being found, and the referee names it.
      pt: A chance é a de ser achado, e o árbitro a define.
    inputs:
      cover: {one_of: [partial, total]}
      chance:
        about: {en: The chance in 6 of being found., pt: A chance em 6 de ser achado.}
        type: integer
        default: 0
        min: 0
        max: 6
    refuse:
      no_chance:
        when: cover == partial and chance == 0
        say:
          en: With partial cover the referee names a chance in 6.
          pt: Com cobertura parcial o árbitro indica uma chance em 6.
    steps:
      seen: {roll: (chance)-in-6, when: cover == partial}
    outcomes:
      found: seen
      hidden: otherwise
    examples:
      behind_a_wall: {given: {cover: total}, outcome: hidden}
      behind_a_bush: {given: {chance: 3}, dice: [3], outcome: found}

  kindle:
    about: {en: "Light a torch, a candle or a lantern.", pt: "Acende uma tocha, vela ou lanterna."}
    source: Perigos, Visão
    roles: [item]
    uses: [able_owner]
    inputs:
      burns: {type: integer, default: rulings.torch_turns, min: 0, from: item.burns}
      burnt: {type: integer, default: 0, min: 0, from: item.burnt}
    refuse:
      no_light:
        when: burns == 0
        say: {en: That gives no light., pt: Isso não dá luz.}
      stowed: *stowed
      lit:
        when: item has lit
        say: {en: It is already lit., pt: Essa luz já está acesa.}
      no_oil:
        when: item.takes_oil and burnt == 0 and not item.has_oil and item.owner.flask == nothing
        say: {en: They have no oil for it., pt: Não tem óleo para isso.}
      none_left:
        when: item.quantity == 0
        say: {en: There are none left., pt: Não resta nenhuma.}
    steps:
      flask: {value: item.owner.flask, when: item.takes_oil and burnt == 0 and not item.has_oil}
      fill: {set: item.has_oil, to: true, when: item.takes_oil}
      pour: {set: flask.quantity, to: flask.quantity - 1}
      last_flask: {discard: flask, when: flask.quantity <= 0}
      flame: {give: lit, to: item}
    results: {turns_left: burns - burnt}
    examples:
      a_new_torch: {results: {turns_left: 6}}
      a_used_flask: {given: {burns: 24, burnt: 4}, results: {turns_left: 20}}

  douse:
    about: {en: Put out a light. What is left of it keeps., pt: Apaga uma luz. O que resta dela se conserva.}
    source: Perigos, Visão
    roles: [item]
    inputs:
      turns_left: {type: integer, from: item.turns_left}
    refuse:
      not_lit:
        when: item != nothing and not item has lit
        say: {en: It is not lit., pt: Essa luz não está acesa.}
    steps:
      dark: {clear: lit, from: item}
    results: {turns_left: turns_left}
    examples:
      half_burnt: {given: {turns_left: 3}, results: {turns_left: 3}}
      nearly_out: {given: {turns_left: 1}, results: {turns_left: 1}}

  burn:
    about: {en: A light burns for one Turn., pt: Uma luz queima por um Turno.}
    source: Perigos, Visão
    roles: [item]
    inputs:
      turns_left: {type: integer, from: item.turns_left}
    steps:
      left: {value: turns_left - 1}
      wear: {set: item.burnt, to: if left <= 0 then 0 else item.burnt + 1}
    outcomes:
      burnt_out:
        when: left <= 0
        say: {en: The light goes out., pt: A luz se apaga.}
        steps:
          dark: {clear: lit, from: item}
          dry: {set: item.has_oil, to: false, when: item.has_oil}
          use_one: {set: item.quantity, to: item.quantity - 1, when: not item.takes_oil}
          last_one: {discard: item, when: item.quantity <= 0}
          still_bright:
            when: scene.place == dungeon and scene.ambient == normal and not scene.flame
            say:
              en: Nothing else is lit. If it is dark here, set the scene's ambient light.
              pt: Nada mais está aceso. Se aqui é escuro, mude a luz ambiente da cena.
      guttering:
        when: left == 1
        say: {en: One Turn of light is left., pt: Resta um Turno de luz.}
      burning: otherwise
    examples:
      a_warning: {given: {turns_left: 2}, outcome: guttering}
      the_end: {given: {turns_left: 1}, outcome: burnt_out}

  # -------------------------------------------------------------- Rest and camp
  rest:
    about: {en: Rest for a Turn in a dungeon., pt: Descansa por um Turno no calabouço.}
    source: Aventuras, Exaustão e Descanso
    reading:
      en: Each kind of exhaustion ends with the rest that was missed. Good sleep ends this kind too.
      pt: Cada tipo de exaustão acaba com o descanso que faltou. Um bom sono também acaba com este.
    roles: [side]
    uses: [takes_long]
    inputs:
      turns: {type: integer, default: 1, min: 1}
    steps:
      toil_so_far: {value: side.turns_active}
      sit: {give: resting, to: side, until: turns turn}
      time: {pass: turns turn, now: true}
      get_up: {clear: resting, from: side, when: not time}
      long_enough: {value: time or time.passed >= rounds_in.turn}
      recover: {set: it.tired_by_dungeon, to: 0, for_each: side.members, when: long_enough}
      count_afresh: {set: side.turns_active, to: if long_enough then 0 else toil_so_far}
    results: {minutes: 10 * turns - ceil(10 * time.left / rounds_in.turn)}
    examples:
      one_turn: {results: {minutes: 10}}
      an_hour: {given: {turns: 6}, results: {minutes: 60}}

  tire:
    about:
      en: A Turn goes by in a dungeon. One in six must be rest.
      pt: Passa um Turno no calabouço. Um em seis deve ser de descanso.
    source: Aventuras, Exaustão e Descanso
    roles: [side]
    inputs:
      turns:
        about: {en: Earlier Turns since the last rest., pt: Turnos anteriores desde o último descanso.}
        type: integer
        default: 0
        min: 0
        from: side.turns_active
      resting: {type: flag, from: side has resting}
    steps:
      now: {value: if resting then 0 else turns + 1}
      count_it: {set: side.turns_active, to: if now >= rulings.turns_to_tire then 0 else now}
    outcomes:
      exhausted:
        when: now >= rulings.turns_to_tire
        say:
          en: "No rest was taken: one more level of exhaustion."
          pt: "Não houve descanso: mais um nível de exaustão."
        steps:
          wear: {set: it.tired_by_dungeon, to: it.tired_by_dungeon + 1, for_each: side.members, where: not it has dead}
      rest_due:
        when: now == rulings.turns_to_tire - 1
        say: {en: The next Turn should be rest., pt: O próximo Turno deve ser de descanso.}
      fresh: otherwise
    examples:
      the_sixth_turn: {given: {turns: 5}, outcome: exhausted}
      spent_resting: {given: {turns: 5, resting: true}, outcome: fresh}

  trek:
    about:
      en: A day goes by. Travellers must rest one day a week.
      pt: Passa um dia. Quem viaja deve descansar um dia por semana.
    source: Aventuras, Exaustão e Descanso
    reading:
      en: The seventh day in a row tires, and so does each one after it.
      pt: O sétimo dia seguido cansa, assim como cada um depois dele.
    roles: [side]
    inputs:
      days:
        about: {en: Earlier days of travel in a row., pt: Dias anteriores de viagem seguidos.}
        type: integer
        default: 0
        min: 0
        from: side.travel_days
      resting: {type: flag, from: side.points_spent == 0}
    steps:
      count_it: {set: side.travel_days, to: if resting then 0 else days + 1}
    outcomes:
      rested:
        when: resting
        steps:
          recover: {set: it.tired_by_travel, to: 0, for_each: side.members}
      exhausted:
        when: days + 1 >= 7
        say:
          en: "A week with no day of rest: one more level of exhaustion."
          pt: "Uma semana sem dia de descanso: mais um nível de exaustão."
        steps:
          wear: {set: it.tired_by_travel, to: it.tired_by_travel + 1, for_each: side.members, where: not it has dead}
      fresh: otherwise
    examples:
      the_sixth_day: {given: {days: 5}, outcome: fresh}
      the_seventh_day: {given: {days: 6}, outcome: exhausted}

  sleep:
    about: {en: A night's sleep heals 1 hit point or exhausts., pt: Uma noite de sono cura 1 HP ou deixa exausto.}
    source: Aventuras, Uma boa noite de sono
    reading:
      en: >-
        A night that needs no check is a pass, and one too short or too cold is a failure. No fire, no
        shelter and winter cost 1
        each, of the text's "up to -2".
      pt: >-
        Noite que dispensa teste é sucesso, e uma curta ou fria demais é falha. Sem fogo, sem abrigo e inverno custam 1 cada, do
        "até -2" do texto.
    roles: [actor]
    uses: [alive]
    inputs:
      con: {type: integer, default: 0, from: actor.con}
      hours: {type: number, default: 8, min: 0}
      season: *season
      fire: {type: flag, from: actor.side has encamped and actor.side.camp_fire}
      bedroll: {type: flag, from: actor.bedroll}
      tent: {type: flag, from: actor.side.tent}
      good_meal: {type: flag, from: actor.side has encamped and actor.side.camp_meal and actor.hungry_days == 0}
      camaraderie: {type: flag, from: actor.side has encamped and actor.side.camp_cheer}
      interrupted:
        about: {en: A watch broke a caster's sleep., pt: Uma vigia interrompeu o sono de quem usa magia.}
        type: flag
        from: actor.middle_watch
      mod: *mod
    refuse:
      already:
        when: actor has slept
        say: {en: Today's night of sleep is already counted., pt: A noite de sono de hoje já foi contada.}
      fighting: {when: scene.fighting and hours > 0, say: *no_time}
    steps:
      frozen: {value: season == winter and not (if rulings.winter_needs_both then bedroll and fire else bedroll or fire)}
      sleepless: {value: hours < 6 or frozen}
      snug: {value: season != winter and (if rulings.sleep_needs_both then bedroll and tent else bedroll or tent)}
      hardship:
        when: not sleepless and not snug
        value: 0
        modifiers:
          no_fire: -1 if not fire
          no_shelter: -1 if not bedroll and not tent
          winter: -1 if season == winter
        then:
          at_worst: max(it, -2)
      total:
        when: not sleepless and not snug
        roll: 1d6
        modifiers:
          constitution: con
          hardship: hardship
          good_meal: +1 if good_meal
          camaraderie: +1 if camaraderie
          mod: mod
      count_it: {give: slept, to: actor}
    outcomes:
      rested:
        when: not sleepless and (snug or d6_passes(natural(total), total >= 4))
        steps:
          healed: {value: 1}
          mend: {do: heal, with: {target: actor, amount: healed}}
          refresh: {set: actor.tired_by_night, to: 0}
          refresh_too: {set: actor.tired_by_dungeon, to: 0}
          clear_head: {clear: groggy, from: actor}
          broken_night: {give: groggy, to: actor, when: interrupted}
      exhausted:
        when: otherwise
        steps:
          wear: {set: actor.tired_by_night, to: actor.tired_by_night + 1}
          bad_night: {give: groggy, to: actor}
    results: {healed: healed, total: total}
    examples:
      in_a_bedroll: {given: {bedroll: true}, outcome: rested, results: {healed: 1}}
      on_bare_ground: {dice: [5], outcome: exhausted, results: {total: 3}}
      winter_with_only_a_tent: {given: {season: winter, tent: true}, outcome: exhausted}

  prepare_spell:
    about:
      en: After bad or broken sleep a spell may fail to be prepared.
      pt: Depois de sono ruim ou interrompido, preparar uma magia pode falhar.
    source: Aventuras, Uma boa noite de sono
    reading:
      en: One roll for each spell, however many the reasons.
      pt: Uma rolagem por magia, sejam quantos forem os motivos.
    roles: [actor]
    uses: [able]
    inputs:
      groggy: {type: flag, from: actor has groggy}
    steps:
      slips: {roll: 1-in-6, when: groggy}
    outcomes:
      failure: slips
      success: otherwise
    examples:
      well_slept: {outcome: success}
      badly_slept: {given: {groggy: true}, dice: [1], outcome: failure}

  firewood:
    about: {en: Hours of firewood that one gatherer finds., pt: Horas de lenha que uma pessoa recolhe.}
    source: Aventuras, Acampando
    reading:
      en: The text names the penalties; their sizes are ours.
      pt: O texto cita as penalidades; os valores são nossos.
    inputs:
      ground: &ground {one_of: [dry, damp, snow, heavy_rain]}
    steps:
      hours:
        roll: 1d6
        modifiers:
          damp: -1 if ground == damp
          snow: -2 if ground == snow
          heavy_rain: -4 if ground == heavy_rain
        then:
          minimum: max(it, 0)
    results: {hours: hours}
    examples:
      in_snow: {given: {ground: snow}, dice: [5], results: {hours: 3}}
      in_a_downpour: {given: {ground: heavy_rain}, dice: [2], results: {hours: 0}}

  campfire:
    about:
      en: Light the fire. Only terrible conditions call for a roll.
      pt: Acende a fogueira. Só condições terríveis pedem rolagem.
    source: Aventuras, Acampando
    inputs:
      terrible: flag
      underground: {type: flag, from: scene.place == dungeon}
    refuse:
      underground:
        when: underground
        say: {en: As a rule there are no campfires in a dungeon., pt: Em regra não se faz fogueira em calabouço.}
    steps:
      catches: {roll: 4-in-6, when: terrible, else: true}
    outcomes:
      lit:
        when: catches
        steps:
          warm_the_camp: {set: it.camp_fire, to: true, for_each: scene.sides, where: it has encamped}
      unlit: otherwise
    examples:
      fair_weather: {outcome: lit}
      a_storm: {given: {terrible: true}, dice: [5], outcome: unlit}

  camp:
    about:
      en: >-
        A whole night: one clears the site, then wood, fire, meal, company, a 2-hour watch each, and sleep.
        A caster whose watch breaks their sleep has "middle watch" on their sheet.
      pt: >-
        Uma noite inteira: um limpa a área, depois lenha, fogo, refeição, conversa, 2 horas de vigia cada, e sono.
        Quem usa magia e tem o sono partido pela vigia leva "vigia do meio" na ficha.
    source: Aventuras, Acampando
    reading:
      en: >-
        The night is 8 hours, and the fire counts only if it lasts them. One cooks and one entertains, for +1 each at
        most. The referee says whose watch breaks their sleep. Outside a dungeon the night ends with the day, so a late
        camp is a short one. A broken night goes on at the next camp, unless the party has moved on. A night belongs to
        the day on which it began.
      pt: >-
        A noite tem 8 horas, e o fogo só conta se durar todas. Um cozinha e um entretém, por no máximo +1 cada. O
        árbitro diz quem tem o sono interrompido pela vigia. Fora do calabouço a noite acaba com o dia, então acampar tarde a
        encurta. Uma noite interrompida continua no próximo acampamento, salvo se o grupo seguiu viagem. A noite
        pertence ao dia em que começou.
    roles: [side]
    uses: [able_side, takes_long]
    inputs:
      campers: {type: integer, default: 4, min: 1, from: "max(1, side.able_members)"}
      gatherers: {type: integer, default: 2, min: 0, max: 4}
      ground: *ground
      terrible: flag
      underground: {type: flag, from: scene.place == dungeon}
      cook_wis: {type: integer, default: 0, from: side.best_wis}
      host_cha: {type: integer, default: 0, from: side.best_cha}
      no_food: {type: flag, from: side.rations == 0, about: {en: Nobody cooks or eats., pt: Ninguém cozinha nem come.}}
      no_watch: {type: flag, from: side has encamped and side.camp_unwatched}
    steps:
      still_lit:
        when: {any: it has lit and it.side == side, over: scene.items}
        say:
          en: A light is still burning, and will wake you when it runs out. To save it, put it out first.
          pt: Ainda há uma luz acesa, que vai interromper a noite quando acabar. Para poupá-la, apague-a antes.
      resumed: {value: side has encamped}
      gathering: {value: given(gatherers) and not side.camp_fire, when: resumed, else: true}
      woodsmen: {value: "if underground or not gathering then 0 else min(gatherers, campers)"}
      first_load: {do: firewood, with: {ground: ground}, when: woodsmen >= 1}
      second_load: {do: firewood, with: {ground: ground}, when: woodsmen >= 2}
      third_load: {do: firewood, with: {ground: ground}, when: woodsmen >= 3}
      fourth_load: {do: firewood, with: {ground: ground}, when: woodsmen >= 4}
      wood: {value: first_load.hours + second_load.hours + third_load.hours + fourth_load.hours, when: gathering}
      flames: {do: campfire, with: {terrible: terrible, underground: false}, when: wood > 0}
      fire: {value: flames == lit and wood >= 8}
      cooking: {do: ability_check, with: {talent: cook_wis}, when: not no_food and not resumed}
      meal: {do: eat, with: {actor: it, rations: if no_food then 0 else it.side.rations}, for_each: side.members, where: it.present}
      company: {do: ability_check, with: {talent: host_cha}, when: campers > 1 and not resumed}
      watched: {value: "if no_watch then 0 else min(8, 2 * campers)"}
      has_fire: {value: side.camp_fire or fire, when: resumed, else: fire}
      has_meal: {value: side.camp_meal, when: resumed, else: cooking == success}
      has_cheer: {value: side.camp_cheer, when: resumed, else: company == success}
      prowlers: {do: wandering, with: {night: true}, when: scene.place != dungeon and not scene has night_checked}
      night_rolled: {give: night_checked, to: scene, when: scene.place != dungeon}
      toil_so_far: {value: side.turns_active}
      lain_before: {value: side.camp_rounds, when: resumed}
      lie_down: {give: resting, to: side, until: 1 day}
      note_the_day: {set: side.lay_down_today, to: true, when: underground and not resumed}
      note_who: {set: it.owed_a_night, to: not it has slept, for_each: side.members, when: underground and not resumed}
      time: {pass: end of day, now: true, when: not underground and prowlers != encounter}
      dungeon_night: {pass: "max(1, 8 * rounds_in.hour - lain_before) round", now: true, when: underground and not time and prowlers != encounter}
      lain: {value: lain_before + time.passed + dungeon_night.passed}
      cut_short: {value: not (time or dungeon_night), when: side != nothing, else: false}
      long_enough: {value: lain - lain_before >= rounds_in.turn}
      recover: {set: it.tired_by_dungeon, to: 0, for_each: side.members, when: long_enough}
      count_afresh: {set: side.turns_active, to: if long_enough then 0 else toil_so_far}
      sleepers: {value: {count: it.present and not it has slept, over: side.members}}
      slept_already:
        when: not cut_short and sleepers < side.standing
        say:
          en: Whoever has already slept today gains nothing from this night.
          pt: Quem já dormiu hoje nada ganha com esta noite.
      night:
        when: not cut_short
        do: sleep
        for_each: side.members
        where: it.present
        with:
          actor: it
          hours: max(0, min(8, lain / rounds_in.hour) - (if no_watch then 0 else 2))
          fire: has_fire
          good_meal: has_meal and it.hungry_days == 0
          camaraderie: has_cheer
          interrupted: it.middle_watch and not no_watch
    outcomes:
      interrupted:
        when: cut_short
        say:
          en: The night is broken, and nobody has slept it yet. The next camp goes on from here.
          pt: A noite foi interrompida, e ninguém a dormiu ainda. Ao acampar de novo, ela continua daqui.
        steps:
          get_up: {clear: resting, from: side}
          until_dawn: {give: encamped, to: side, when: not underground}
          for_a_while: {give: encamped, to: side, until: 8 hour, when: underground}
          keep_time: {set: side.camp_rounds, to: lain}
          keep_fire: {set: side.camp_fire, to: has_fire}
          keep_meal: {set: side.camp_meal, to: has_meal}
          keep_cheer: {set: side.camp_cheer, to: has_cheer}
          keep_watch: {set: side.camp_unwatched, to: no_watch}
      morning:
        when: otherwise
        steps:
          wake: {give: resting, to: side, until: end of round}
          break_camp: {clear: encamped, from: side}
          last_night: {clear: slept, from: it, for_each: side.members, where: it.owed_a_night, when: underground and not side.lay_down_today}
    results: {wood: wood, fire: has_fire, good_meal: has_meal, camaraderie: has_cheer, watched: watched}
    examples:
      a_good_night: {dice: [4, 4, 4, 3], results: {wood: 8, fire: true, good_meal: true, camaraderie: false, watched: 8}}
      too_little_wood: {given: {campers: 3, no_food: true}, dice: [4, 3, 6], results: {fire: false, watched: 6}}

  spoil:
    about:
      en: Fresh rations keep for a day and preserved ones for a week.
      pt: Rações frescas duram um dia; as preservadas duram uma semana.
    source: Aventuras, Acampando
    reading: {en: Fresh food found today is still good tomorrow., pt: Comida fresca achada hoje ainda serve amanhã.}
    roles: [item]
    inputs:
      preserved: {type: flag, from: item.preserved}
      days:
        about: {en: Days since the food was got., pt: Dias desde que a comida foi obtida.}
        type: integer
        min: 0
        from: item.age
    outcomes:
      spoilt:
        when: days > (if preserved then 7 else 1)
        say: {en: The food has gone bad., pt: A comida estragou.}
        steps:
          throw_out: {discard: item}
      good: otherwise
    examples:
      fresh_on_the_second_day: {given: {days: 2}, outcome: spoilt}
      preserved_after_a_week: {given: {days: 7, preserved: true}, outcome: good}

  # -------------------------------------------------------------- Encounters
  encounter:
    about: {en: "Surprise, distance and reaction in one step.", pt: "Surpresa, distância e reação de uma só vez."}
    source: Encontros
    secret: true
    roles: [side, other_side, actor]          # The actor is whoever speaks.
    uses: [able]
    inputs:
      place: &place
        one_of: [dungeon, wilderness]
        from: if scene.place == dungeon then dungeon else wilderness
      aware: flag
      they_are_aware: {type: flag, from: side has noisy}
      ambush: flag
      ambushed: flag
      talking: {type: flag, from: actor != nothing}
      cha:
        about: {en: The speaker's Charisma., pt: O Carisma de quem fala.}
        type: integer
        default: 0
        from: actor.cha
    refuse:
      stranger:
        when: actor.side != side
        say: {en: The speaker must be of the side that acts., pt: Quem fala tem de ser do lado que age.}
    steps:
      has_speaker: {value: actor != nothing}
      no_speaker:
        when: scene.creatures_present > 0 and talking and not has_speaker and not given(cha)
        say:
          en: Nobody was named as the speaker, so no Charisma is added. Amend it with their name.
          pt: Ninguém foi indicado para falar, então nenhum Carisma é somado. Emende com o nome de quem fala.
      others_are_here: {value: other_side != nothing}
      afresh:
        when: not scene.fighting
        clear: [surprised, unready, stalking]
        from: it
        for_each: scene.sides
        where: it == side or it == other_side or not others_are_here
      scene_afresh: {clear: [unready, stalking], from: scene}
      ours: {do: surprise, with: {ambush: ambushed}, when: not aware and not ambush}
      theirs: {do: surprise, with: {ambush: ambush}, when: not they_are_aware and not ambushed}
      gap: {do: distance, with: {place: place, both_surprised: ours == surprised and theirs == surprised}}
      mood: {do: reaction, with: {cha: if talking then cha else 0}}
    outcomes:
      both_surprised:
        when: ours == surprised and theirs == surprised
        steps:
          chance_to_leave: {give: unready, to: other_side}
          leave_unseen: &leave_unseen {give: unready, to: scene, when: not others_are_here}
      we_are_surprised:
        when: ours == surprised
        steps:
          caught: {give: surprised, to: side, when: rulings.surprise_round}
      they_are_surprised:
        when: theirs == surprised
        steps:
          caught: {give: surprised, to: other_side, when: rulings.surprise_round}
          chance_to_leave: {give: unready, to: other_side}
          leave_unseen: *leave_unseen
          lie_in_wait: {give: stalking, to: scene, when: rulings.surprise_round and not others_are_here}
          stalkers: {give: stalking, to: side, when: rulings.surprise_round and not others_are_here}
      no_surprise: otherwise
    results: {metres: gap.metres, reaction: mood}
    examples:
      face_to_face: {dice: [1, 2, 3, 4, 4], outcome: both_surprised, results: {metres: 9, reaction: wary}}
      an_ambush: {given: {ambush: true, place: wilderness}, dice: [3, 2, 2, 1, 1], outcome: they_are_surprised, results: {metres: 36, reaction: attacks}}

  surprise:
    about: {en: Whether a side that is not yet aware is surprised., pt: Se um lado ainda desavisado é surpreendido.}
    source: Encontros, Surpresa
    secret: true
    inputs:
      ambush: flag
      aware: flag
    steps:
      caught:
        when: not aware
        roll: (if ambush then 3 else 2)-in-6
    outcomes:
      surprised: caught
      alert: otherwise
    examples:
      a_three: {dice: [3], outcome: alert}
      a_three_in_an_ambush: {given: {ambush: true}, dice: [3], outcome: surprised}

  distance:
    about: {en: How far apart the sides start., pt: A que distância os lados começam.}
    source: Encontros, Distância
    inputs:
      place: *place
      both_surprised: flag
    steps:
      metres:
        roll: (if both_surprised then 1d4 else 2d6) x (if place == dungeon then 3 else 9)
    results: {metres: metres}
    examples:
      in_the_wilds: {given: {place: wilderness}, dice: [3, 4], results: {metres: 63}}
      round_a_corner: {given: {both_surprised: true}, dice: [4], results: {metres: 12}}

  reaction:
    about: {en: How those met feel about the party., pt: Como os encontrados reagem ao grupo.}
    source: Encontros, Rolagem de reação
    secret: true
    roles: [actor]
    uses: [able]
    inputs:
      cha:
        about: {en: "The speaker's Charisma, if anyone talks.", pt: "O Carisma de quem fala, se alguém conversa."}
        type: integer
        default: 0
        from: actor.cha
      mod: *mod
    steps:
      total:
        roll: 2d6
        modifiers:
          charisma: cha
          mod: mod
    outcomes:
      attacks: total <= 2
      hostile:
        when: total <= 5
        say: {en: They may attack., pt: Podem atacar.}
      wary: total <= 8
      indifferent:
        when: total <= 11
        say: {en: They may strike a deal., pt: Podem negociar.}
      eager:
        when: otherwise
        say: {en: They are friendly., pt: São amigáveis.}
    results: {total: total}
    examples:
      snake_eyes: {dice: [1, 1], outcome: attacks}
      a_silver_tongue: {given: {cha: 3}, dice: [5, 4], outcome: eager}

  avoid:
    about: {en: Turn back or slip away from a surprised side., pt: Dá meia-volta ou passa despercebido por um lado surpreso.}
    source: Encontros
    roles: [side, other_side]
    uses: [able_side]
    inputs:
      newcomers_surprised: &newcomers_surprised
        about: {en: Those yet to be brought in are surprised., pt: Os que ainda não foram incluídos estão surpresos.}
        type: flag
        from: scene has unready
      they_are_surprised: {type: flag, from: other_side has unready}
    refuse:
      seen:
        when: not (they_are_surprised or newcomers_surprised)
        say: {en: Only a surprised side can be avoided., pt: Só se evita um lado que esteja surpreso.}
    steps:
      time: {pass: end of turn, when: not scene.fighting}
    outcomes: {avoided: otherwise}
    examples:
      unseen: {given: {they_are_surprised: true}, outcome: avoided}
      seen: {outcome: refused}

  wait:
    about:
      en: Let the others move first, giving up surprise and initiative.
      pt: Deixa os outros agirem, abrindo mão da surpresa e da iniciativa.
    source: Encontros
    reading: {en: It holds for the first Round only., pt: Vale só para o primeiro Round.}
    roles: [side, other_side]
    inputs:
      newcomers_surprised: *newcomers_surprised
      they_are_surprised: {type: flag, from: other_side has unready}
    refuse:
      too_late:
        when: scene.round > 1
        say: {en: The fight is past its first Round., pt: O combate já passou do primeiro Round.}
    steps:
      hang_back: {give: waiting, to: side}
      newcomers_recover: {clear: [unready, stalking], from: scene}
      they_recover: {clear: [surprised, unready], from: it, for_each: scene.sides, where: it != side}
    outcomes:
      surprise_lost: they_are_surprised or newcomers_surprised
      they_go_first: otherwise
    examples:
      with_the_upper_hand: {given: {they_are_surprised: true}, outcome: surprise_lost}
      on_even_terms: {outcome: they_go_first}

  pursuit:
    about:
      en: One Round of a chase, both at three times their Speed. It also ends if sight is lost or the way is blocked.
      pt: Um Round de perseguição, ambos ao triplo da Velocidade. Também acaba se perderem o grupo de vista ou forem barrados.
    source: Encontros, Perseguição
    reading:
      en: The 3-in-6 is for the bait only, and running does not tire.
      pt: O 3-em-6 vale só para a isca, e correr não cansa.
    roles: [side, other_side]
    uses: [able_side]
    inputs:
      gap: {type: number, min: 0}
      speed: {type: number, min: 0, from: side.speed}
      their_speed: {type: number, min: 0, from: other_side.speed}
      bait:
        about: {en: Food or treasure is dropped., pt: Larga-se comida ou tesouro.}
        type: flag
    steps:
      tempted: {roll: 3-in-6, when: bait}
      now:
        value: max(0, gap + 3 * speed - (if tempted then 0 else 3 * their_speed))
      time: {pass: 1 round, when: not scene.fighting}
      count_it: *count_round
    outcomes:
      distracted: tempted
      caught: now == 0
      still_running: otherwise
    results: {gap: now}
    examples:
      losing_ground: {given: {gap: 18, speed: 9, their_speed: 12}, outcome: still_running, results: {gap: 9}}
      a_dropped_purse: {given: {gap: 9, speed: 9, their_speed: 12, bait: true}, dice: [3], outcome: distracted}

  part:
    about:
      en: End an encounter that had no fight. It took at least a Turn.
      pt: Encerra um encontro sem combate. Ele levou ao menos um Turno.
    source: Encontros, Tempo
    reading:
      en: An encounter's time is rounded up to whole Turns.
      pt: O tempo de um encontro é arredondado para cima, em Turnos inteiros.
    uses: [takes_long]
    inputs:
      rounds: {type: integer, default: 1, min: 0}
    steps:
      on_the_clock: {value: scene.encounter_rounds, when: scene != nothing, else: 0}
      turns:
        value: max(1, ceil(max(rounds, on_the_clock) / rounds_in.turn))
      time: {pass: "max(0, turns - 1 - floor(on_the_clock / rounds_in.turn)) turn"}
      round_up: {pass: end of turn, when: on_the_clock < turns * rounds_in.turn}
      count_afresh: {set: scene.encounter_rounds, to: 0}
    results: {turns: turns}
    examples:
      a_few_words: {results: {turns: 1}}
      a_long_parley: {given: {rounds: 61}, results: {turns: 2}}

  wandering:
    about:
      en: The check for a random encounter; every 2 Turns in a dungeon, elsewhere each day and each night.
      pt: O teste de encontro aleatório; a cada 2 Turnos no calabouço, fora dele todo dia e toda noite.
    source: Encontros, Encontros Aleatórios
    reading:
      en: In the wilds, night has the same chance as day.
      pt: Nos ermos, a noite tem a mesma chance que o dia.
    secret: true
    inputs:
      place: {one_of: [dungeon, wilderness, settlement], from: scene.place}
      night: flag
      chance: *chance
    steps:
      odds: {value: if place == wilderness then chance else if place == settlement and not night then 2 else 1}
      comes: {roll: (odds)-in-6}
    outcomes:
      encounter: comes
      quiet: otherwise
    examples:
      in_a_dungeon: {dice: [2], outcome: quiet}
      in_town_by_day: {given: {place: settlement}, dice: [2], outcome: encounter}
      in_town_by_night: {given: {place: settlement, night: true}, dice: [2], outcome: quiet}

# ---------------------------------------------------------------- Rules of judgement
notes:
  the_game:
    source: O Jogo
    about:
      en: >-
        The referee sets the scene; the players ask and decide; the referee judges what may come of it; dice settle
        what is in doubt; time moves on, and it all begins again.
      pt: >-
        O árbitro apresenta a cena; os jogadores perguntam e decidem; o árbitro julga o que pode sair dali; os dados
        resolvem a dúvida; o tempo anda, e tudo recomeça.
  timekeeping:
    source: Tempo
    about:
      en: The referee keeps the time, in Rounds of 10 seconds in a fight, Turns of 10 minutes in a dungeon, and days in the wilds.
      pt: O árbitro marca o tempo, em Rounds de 10 segundos no combate, Turnos de 10 minutos no calabouço e dias nos ermos.
  equipped_items:
    source: Peso
    about:
      en: Whatever is worn, held, in use or kept ready is equipped, sheathed weapons and what is in a pouch included.
      pt: Tudo o que se veste, segura, usa ou mantém à mão está equipado, inclusive armas na bainha e o que vai na bolsa.
  competence:
    source: Perigos, Aventureiros Competentes
    about:
      en: Adventurers need no check to camp, ride, map, handle rope, swim, travel or put a price on treasure.
      pt: Aventureiros não testam para acampar, cavalgar, mapear, lidar com cordas, nadar, viajar ou avaliar tesouros.
  not_in_the_text:
    source: O Jogo
    about:
      en: Classes, spells, monsters, weapon dice, save targets and the sum for armour class are the referee's to supply.
      pt: Classes, magias, monstros, dados de armas, alvos de resistência e a conta da AC ficam a cargo do árbitro.

# ---------------------------------------------------------------- What a campaign keeps
sheets:
  creature:
    card: [hp, defence, speed, exhaustion, hungry_days]
    known_as:             # The headings of people's spreadsheets.
      hp: [hit points, health, life, pontos de vida, vida, PVs]
      max_hp: [maximum HP, max hit points, maximum hit points, pontos de vida máximos, PV máx, vida máxima]
      ac: [armour class, armor class, ascending AC, AAC, defence, defense, classe de armadura, defesa]
      str: [strength]
      dex: [dexterity]
      con: [constitution]
      bonus: [attack bonus, to hit, bônus de ataque, base de ataque, BA, BBA]
      attacks: [number of attacks, no. of attacks, ataques, número de ataques, nº de ataques]
      damage: [dmg, damage dice, dado de dano]
      routine: [attack routine, rotina de ataques]
      xp: [experience, XP value, experiência, pontos de experiência]
      notes: [note, description, special, descrição, especial, observações, obs]
      gear: [equipment, items, inventory, itens, inventário]
      int: [intelligence]
      wis: [wisdom]
      cha: [charisma]
      morale: [ML, MO]
    fields:
      hp: {type: integer, least_rolled: 1}
      max_hp: {type: integer, from: hp, least_rolled: 1}
      ac:
        about: {en: "With the shield, if any. Change it if that is put away.", pt: "Com o escudo, se houver. Mude-a se ele for guardado."}
        type: integer
        doubt:
          below: 7
          say:
            en: this looks like a descending armour class, and in this game higher is better
            pt: isto parece uma classe de armadura descendente, e neste jogo quanto maior, melhor
      player: {type: flag, about: {en: A player's character., pt: Personagem de jogador.}}
      human: flag
      fairy: flag
      str: &modifier
        type: integer
        default: 0
        doubt:
          above: 5
          say:
            en: this looks like an ability score, and the game wants its modifier
            pt: isto parece o valor do atributo, e o jogo pede o modificador
      dex: *modifier
      con: *modifier
      int: *modifier
      wis: *modifier
      cha: *modifier
      con_score: {type: integer, default: 10, min: 1}
      bonus: {type: integer, default: 0}
      attacks: {type: integer, default: 1, min: 0}
      damage: {type: dice, about: {en: Its damage with no weapon in its gear., pt: Seu dano sem arma no equipamento.}}
      routine:
        about: {en: "Its attacks in their order, as in 1d3/1d3/1d6.", pt: "Seus ataques em ordem, como em 1d3/1d3/1d6."}
        type: list of dice
      xp: {type: integer, default: 0}
      notes: text
      known_spells: {any_of: {using: spell}}
      spells_a_day: {type: integer, default: 1, min: 0}
      spells_cast_today: {type: integer, default: 0, until: end of day}
      morale: {type: integer, default: 0, about: {en: 0 never checks., pt: 0 nunca testa.}}
      doom: &not_entered {type: integer, default: 0}
      ray: *not_entered
      hold: *not_entered
      blast: *not_entered
      spell: *not_entered
      listen: &skill {type: integer, default: 6}
      search: *skill
      survival: *skill
      middle_watch: {type: flag, about: {en: Their watch breaks their sleep., pt: Sua vigia lhe interrompe o sono.}}
      gear: list of item
      bruises: &count {type: integer, default: 0, min: 0}
      hungry_days: *count
      hunger: *count
      hunger_metres: {type: number, default: 0, min: 0}
      tired_by_dungeon: *count
      tired_by_night: *count
      tired_by_travel: *count
      airless_rounds: *count
      attacks_made: {type: integer, default: 0, until: end of round}
      guard: {type: integer, default: 0, until: end of round}
      charging_at: {type: creature, until: end of round}
      moved_this_round: &this_round {type: flag, until: end of round, helper: true}
      ran_this_round: *this_round
      cast_this_round: *this_round
      unpacked_this_round: *this_round
      chilled_today: &today {type: flag, until: end of day, helper: true}
      owed_a_night: {type: flag, until: 1 day, helper: true}
    derived:
      present: not (self has dead or self has fled)
      is_a_loss: self has dead or (self has unconscious and hp <= 0)    # The second is for house rules that delay death.
      is_defenceless: self has helpless or self has paralysed or self has unconscious
      able_to_act: present and not is_defenceless
      caster_this_round: self has casting or self has spell_lost or cast_this_round
      has_declared: caster_this_round or self has charging or self has parrying or self has fleeing or self has withdrawing
      wavers: morale > 0 and not player and able_to_act
      sight: if self has blind then dark else scene.light
      wits: if fairy then wis - hunger else wis
      exhaustion: min(4, tired_by_dungeon + tired_by_night + tired_by_travel)
      equipped: {sum: it.slots, over: gear, where: it.inside == nothing}
      stowed: {sum: it.slots, over: gear, where: it.inside != nothing}
      backpacks: {count: it.class == backpack and it.in_use, over: gear}
      sacks: {count: it.class == sack and it.in_use, over: gear}
      holding: {sum: it.hands, over: gear}
      unhindered_speed: {given: speed, else: "loaded_speed(0, 0)"}
      slowed_by_hunger: if fairy then 0 else hunger_metres
      march: burdened_speed(unhindered_speed, loaded_speed(equipped, stowed), slowed_by_hunger)
      speed: speed_by_light(march, sight)
      stout_weapon: {first: it.for_melee, over: gear, where: it.held and not it.light_weapon}
      any_weapon: {first: it.for_melee, over: gear, where: it.held}
      weapon: if stout_weapon != nothing then stout_weapon else any_weapon
      off_weapon: {first: it.light_weapon and it != weapon, over: gear, where: it.held}
      spare_weapon: {first: it.is_weapon, over: gear}
      launcher: {first: it.class == missile_weapon, over: gear, where: it.held}
      routine_size: size(routine)
      attacks_in_all: if routine_size > 0 then routine_size else attacks
      usual_blow: if weapon == nothing then damage else weapon.damage
      blow: if routine_size > 0 then routine.(clamp(attacks_made + 1, 1, max(1, routine_size))) else usual_blow
      spells_left: if size(known_spells) > 0 then max(0, spells_a_day - spells_cast_today) else 0
      ammunition_at_hand:
        first: it.class == ammunition and it.quantity > 0
        over: gear
        where: it.ammunition_sort == launcher.ammunition_sort or it.ammunition_sort == 0 or launcher.ammunition_sort == 0
      armour: {first: "it.class in [light_armour, medium_armour, heavy_armour]", over: gear, where: it.inside == nothing}
      shield: {sum: it.protects, over: gear, where: it.class == shield and it.held}
      flask: {first: it.is_oil and it.quantity > 0, over: gear}
      warm: {any: it.is_warm, over: gear, where: not it.packed}
      bedroll: {any: it.is_bedroll, over: gear}
      has_tent: {any: it.is_tent, over: gear}
      defence:
        value: ac
        modifiers: armour_class
        with: {charge: self has charging, flee: self has fleeing, light: sight}
    limits:
      overloaded: *overloaded
      too_many: *too_many
      hands: *hands

  item:
    card: [quantity, turns_left]
    container: inside
    stacks: {by: quantity, when: (in_bundles or is_food or is_oil) and burnt == 0 and not self has lit, stay: [burnt, held]}
    fields:
      class: {one_of: *classes}
      quantity: {type: integer, default: 1, min: 0}
      held: flag
      inside: item
      damage: dice
      light_weapon: flag
      spear: flag
      ammunition_sort:
        about: {en: "A missile weapon shoots ammunition of its own sort; 0 fits any.", pt: "Uma arma de disparo usa munição de seu tipo; 0 serve em todas."}
        type: integer
        default: 0
      protects: {type: integer, default: 1, about: {en: A shield's part of the armour class., pt: A parte do escudo na classe de armadura.}}
      burns: *count
      burnt: *count
      takes_oil: flag
      has_oil: flag
      is_oil: flag
      is_food: flag
      preserved: flag
      age: *count
      is_warm: flag
      is_bedroll: flag
      is_tent: flag
    derived:
      packed: inside != nothing
      in_use: {any: it.inside == self, over: owner.gear}
      contents: {sum: it.own_slots, over: owner.gear, where: it.inside == self}
      in_bundles: bundle_size(class) > 1
      bundle_head:            # Those of a class in one place fill bundles together. Ammunition goes by its name.
        first: it.class == class and it.inside == inside and (class != ammunition or it.name == name)
        over: owner.gear
        else: self
      bundle_count: {sum: it.quantity, over: owner.gear, where: it.class == class and it.bundle_head == self}
      own_slots: ceil((if in_bundles and owner != nothing then bundle_count else quantity) / bundle_size(class)) * slots_each(class)
      slots: if class in [backpack, sack] and in_use then max(0, own_slots - slots_each(class)) else own_slots
      for_melee: class in [one_handed, two_handed] or (class == object and damage != nothing)
      is_weapon: for_melee or class == missile_weapon
      gives_light_now: self has lit and not packed
      hands: >-
        if class in [big, huge] then 2 else if not (held or gives_light_now) or class == sack then 0
        else if class == two_handed then 2 else 1
      turns_left: burns - burnt
      at_hand: not owner has fled
      days_left: (if preserved then 7 else 1) - age
    limits:
      too_big: *too_big
      full:
        when: contents > (if class in [backpack, sack] then 10 else 0)
        say:
          en: A backpack or sack holds 10 slots, and nothing else holds any.
          pt: Mochila e sacola levam 10 slots, e nada mais serve para guardar.
      held_and_stowed:
        when: held and packed
        say: {en: An item is in the hand or stowed; not both., pt: Um item está na mão ou guardado; não os dois.}
    kinds:
      backpack: {class: backpack}
      sack: {class: sack}
      shield: {class: shield, held: true}
      coins: {class: coins}
      torches: {class: torches, quantity: 3, burns: rulings.torch_turns}
      arrows: {class: ammunition, quantity: 20, ammunition_sort: 1}
      bolts: {class: ammunition, quantity: 20, ammunition_sort: 2}
      bell: &tiny {class: tiny}
      herbs: *tiny
      holy_symbol: *tiny
      paper: *tiny
      pipe: *tiny
      candles: {class: candles, quantity: 10, burns: rulings.candle_turns}
      lantern: {burns: rulings.lantern_turns, takes_oil: true}
      oil: {is_oil: true}
      fresh_rations: {is_food: true}
      preserved_rations: {is_food: true, preserved: true}
      bedroll: {is_bedroll: true}
      tent: {is_tent: true}
      winter_clothes: {class: clothes, is_warm: true}
      # Samples: the text gives weapons and armour their slots, and no dice. Armour class stays on the sheet.
      dagger: {class: one_handed, damage: 1d4, light_weapon: true}
      club: {class: one_handed, damage: 1d4}
      mace: {class: one_handed, damage: 1d6}
      axe: {class: one_handed, damage: 1d6}
      spear: {class: one_handed, damage: 1d6, spear: true}
      sword: {class: one_handed, damage: 1d8}
      staff: {class: two_handed, damage: 1d4}
      greatsword: {class: two_handed, damage: 1d10}
      bow: {class: missile_weapon, damage: 1d6, ammunition_sort: 1}
      crossbow: {class: missile_weapon, damage: 1d8, ammunition_sort: 2}
      sling: {class: missile_weapon, damage: 1d4}
      leather: {class: light_armour}
      mail: {class: medium_armour}
      plate: {class: heavy_armour}
    samples: [dagger, club, mace, axe, spear, sword, staff, greatsword, bow, crossbow, sling, bolts, leather, mail, plate]
    known_as:
      coins: [gold pieces, silver pieces, copper pieces, gold coins, silver coins, copper coins, gp, sp, cp,
              peças de ouro, peças de prata, peças de cobre, moedas de ouro, moedas de prata, moedas de cobre, po, pp, pc]
      winter_clothes: [warm clothes, cold weather clothes, winter coat, fur coat, fur cloak,
                       roupas de frio, roupas para o frio, roupas quentes, agasalho, casaco de inverno, casaco de pele]
      preserved_rations: [iron rations, dry rations, dried rations, trail rations, rações de viagem, rações secas, rações de ferro]
      fresh_rations: [standard rations, fresh food, comida fresca]
      torches: [archotes]
      oil: [lamp oil, oil flask, flask of oil, frasco de óleo, óleo de lanterna]
      lantern: [oil lamp, lampião, lamparina]
      bedroll: [sleeping bag]
      tent: [tenda]
      backpack: [rucksack, knapsack]
      bolts: [quarrels, crossbow bolts, virotes de besta]
      sword: [longsword, long sword, espada longa, espada de uma mão]
      greatsword: [two-handed sword, great sword, espada de duas mãos, espadão]
      dagger: [knife, faca, punhal]
      axe: [battle axe, machado de batalha]
      club: [cudgel, porrete, tacape]
      staff: [quarterstaff, bordão]
      bow: [shortbow, short bow, longbow, long bow, arco curto, arco longo]
      leather: [leather armour, leather armor, armadura de couro]
      mail: [chainmail, chain mail, armadura de malha]
      plate: [plate mail, plate armour, plate armor, full plate, armadura completa]

  side:
    card: [rations, turns_active, points_spent, morale_due]
    ours: adventuring
    fields:
      stores: {type: list of item, about: {en: What nobody carries yet., pt: O que ninguém carrega ainda.}}
      turns_active: *count
      travel_days: *count
      forced_days: *count
      points_paid: *count
      search_paid: *count
      points_spent: {type: integer, default: 0, until: end of day}
      left_the_road: *today
      lay_down_today: *today
      camp_rounds: {type: integer, default: 0, until: 1 day, helper: true}
      camp_fire: &camp_flag {type: flag, until: 1 day, helper: true}
      camp_meal: *camp_flag
      camp_cheer: *camp_flag
      camp_unwatched: *camp_flag
      morale_passed: {type: integer, default: 0, until: end of fight}
      fallen_this_fight: {type: integer, default: 0, until: end of fight, helper: true}
    derived:
      adventuring: {any: it.player and it.present, over: members}
      size: {count: not it has gone, over: members}
      dead: {count: it.is_a_loss and not it has gone, over: members}
      losses_for_morale: max(dead, fallen_this_fight)
      size_for_morale: size + losses_for_morale - dead
      badly_thinned: 2 * losses_for_morale > size_for_morale or (2 * losses_for_morale == size_for_morale and rulings.morale_at_half)
      morale_due: scene.fighting and morale > 0 and morale < 12 and losses_for_morale > 0 and morale_passed < (if badly_thinned then 2 else 1)
      standing: {count: it.present, over: members}
      able_members: {count: it.able_to_act, over: members}
      morale: {lowest: it.morale, over: members, where: it.wavers}
      speed: {lowest: it.speed, over: members, where: it.present}
      march: {lowest: it.march, over: members, where: it.present}
      best_wis: {highest: it.wits, over: members, where: it.able_to_act}
      best_cha: {highest: it.cha, over: members, where: it.able_to_act}
      tent: {any: it.has_tent or spare_tent, over: members, where: it.present}
      spare_tent: {any: it.is_tent, over: stores}
      rations: {sum: it.quantity, over: scene.items, where: it.is_food and it.side == self and it.at_hand}
      fresh_meal: {first: it.is_food and not it.preserved and it.age > 0, over: scene.items, where: &in_the_larder it.is_food and it.side == self and it.quantity > 0 and it.at_hand}
      new_meal: {first: it.is_food and not it.preserved, over: scene.items, where: *in_the_larder}
      food_keeps: {lowest: it.days_left, over: scene.items, where: *in_the_larder}
      any_meal: {first: it.days_left == food_keeps, over: scene.items, where: *in_the_larder}
      next_meal: if fresh_meal != nothing then fresh_meal else if new_meal != nothing and food_keeps > 0 then new_meal else any_meal

  scene:
    card: [place, light, season, terrain]
    fields:
      place: {one_of: [dungeon, wilderness, settlement]}
      ambient: {one_of: [normal, low, dark], about: {en: The light when nothing is lit., pt: A luz quando nada está aceso.}}
      season: {one_of: [spring, summer, autumn, winter]}
      terrain: {one_of: [easy, rough, hard]}
      freezing: flag
      encounter_rounds: {type: integer, default: 0, until: 1 turn, helper: true}
    derived:
      flame: {any: it.gives_light_now and it.at_hand, over: items}
      light: if ambient == normal or flame then normal else ambient
      creatures_present: {count: it.present, over: creatures}
      has_players: {any: it.player, over: creatures}

conditions:
  dead:
  gone:
    about: {en: Dead or fled before this fight; no part of its morale., pt: Morto ou fugido antes deste combate; não conta para a moral.}
    until: end of fight
  butchered:
  fled: {about: {en: Fled or surrendered., pt: Fugiu ou se rendeu.}}
  unconscious:
  helpless:
  paralysed: {about: {en: One way of being helpless., pt: Um modo de estar indefeso.}}
  invisible:
  blind:
  suffocating:
  lit:
  groggy: {until: end of next day}
  charging: {until: end of round}
  parrying: {until: end of round}
  casting: {until: end of round}
  spell_lost: {until: end of round}
  withdrawing: {until: end of round}
  fleeing: {until: end of round}
  second_blow: {until: end of round}
  busy: {until: end of round}
  surprised: {until: end of round}
  unready: {until: end of round}
  stalking: {until: end of round, about: {en: Whoever else is brought in for this fight is surprised., pt: Quem mais for incluído para este combate está surpreso.}}
  waiting: {until: end of round}
  noisy: {until: end of turn}
  resting: {until: end of turn}
  encamped: {until: end of day, about: {en: A broken night can still go on., pt: Uma noite interrompida ainda pode continuar.}}
  forcing: {until: end of day}
  sought_food: {until: end of day}
  provisioning: {until: end of day}
  had_meal: {until: end of day}
  slept: {until: end of day}
  day_checked: {until: end of day}
  night_checked: {until: end of day}

time:
  turn: 60 round
  hour: 6 turn
  day: 24 hour

calendar:                     # Ours: the text plans one and gives none. A house rule's own calendar: replaces it.
  week: [sunday, monday, tuesday, wednesday, thursday, friday, saturday]
  months:
    early_spring: {days: 30, season: spring}
    mid_spring: {days: 30, season: spring}
    late_spring: {days: 30, season: spring}
    early_summer: {days: 30, season: summer}
    mid_summer: {days: 30, season: summer}
    late_summer: {days: 30, season: summer}
    early_autumn: {days: 30, season: autumn}
    mid_autumn: {days: 30, season: autumn}
    late_autumn: {days: 30, season: autumn}
    early_winter: {days: 30, season: winter}
    mid_winter: {days: 30, season: winter}
    late_winter: {days: 30, season: winter}

events:
  spell_spoilt:               # Every hit ends in hurt, and so does a splash or a spell that the referee applies.
    after: [hurt, push.resisted, push.pushed]
    when: target has casting
    give: spell_lost
    to: target
  spell_shaken: {after: save.failure, when: actor has casting, give: spell_lost, to: actor}
  earlier_losses: {at: start of fight, when: not actor.present or actor.is_a_loss, give: gone, to: actor}
  quarry: {at: start of fight, when: scene has stalking and not side has stalking and not side.adventuring, give: surprised, to: side}
  first_death: {at: start of morale, when: side.losses_for_morale >= 1 and side.morale > 0, once_per: fight, do: morale}
  heavy_losses:
    at: start of morale
    when: side.badly_thinned and side.morale > 0
    once_per: fight
    do: morale
  catch_breath: {at: end of fight, pass: end of turn}
  no_air: {every: round, when: actor has suffocating, set: actor.airless_rounds, to: actor.airless_rounds + 1}
  breath_fails: {every: round, when: actor has suffocating, do: suffocate, stop_on: dead}
  air_again: {every: turn, when: actor.airless_rounds > 0 and not actor has suffocating, set: actor.airless_rounds, to: 0}
  no_players:
    every: turn
    once_per: campaign
    when: not scene.fighting and not scene.has_players and scene.creatures_present > 0
    say:
      en: Nobody is marked as a player, so nobody tires, eats or needs sleep. "Player" is a field of each sheet.
      pt: Ninguém está marcado como jogador, então ninguém se cansa, come ou precisa dormir. "Jogador" é um campo de cada ficha.
  light_burns: {every: turn, when: item has lit, do: burn, stop_on: [guttering, burnt_out]}
  dungeon_toil: {every: turn, when: scene.place == dungeon and side.adventuring, do: tire, stop_on: [rest_due, exhausted]}
  dungeon_visitors: {every: 2 turn, when: scene.place == dungeon, do: wandering, stop_on: encounter}
  day_visitors: {every: day, when: scene.place != dungeon and not scene has day_checked, do: wandering, stop_on: encounter}
  night_visitors:
    every: day
    when: scene.place != dungeon and not scene has night_checked
    do: wandering
    with: {night: true}
    stop_on: encounter
  daily_meal: {every: day, when: actor.side.adventuring and actor.present, do: eat, stop_on: hungry}
  no_camp:
    every: day
    when: scene.place == wilderness and actor.side.adventuring and actor.present and not actor has slept
    do: sleep
    with: {hours: 0}
    stop_on: exhausted
  frostbite:
    every: day
    when: scene.freezing and actor.side.adventuring and actor.present and not actor.warm
    do: cold
    stop_on: anything
  weekly_rest: {every: day, when: side.adventuring, do: trek, stop_on: exhausted}
  food_ages: {every: day, when: item.is_food, set: item.age, to: item.age + 1}
  food_spoils: {every: day, when: item.is_food, do: spoil, stop_on: spoilt}

fight:
  opening: declare
  order:
    of: sides
    each: round
    do: initiative_die
    ties:
      humans: {first: it.human}
      again: reroll
    where: not it.side has surprised
    last: it.side has waiting
  phases:                     # Each is skipped unless it is true of someone whose go it is.
    move: it has charging or it has withdrawing or it has fleeing
    missile: it.launcher != nothing
    magic: it has casting or it has spell_lost
    melee: it.launcher == nothing and not (it has parrying or it has fleeing or it has casting or it has spell_lost)
    morale: false             # Nobody chooses anything here; its events roll unasked.
  out: it has dead or it has fled or it has unconscious
  dead: it has dead
  routed: it has fled
  health: it.hp

tactics:
  volley:
    about:
      en: Whoever holds a missile weapon shoots a foe at random.
      pt: Quem empunha arma de projétil atira num inimigo ao acaso.
    do: shoot
    target: foes
    when: actor.launcher != nothing
    times: actor.attacks_in_all
    while: &attack_left scene.fighting and actor.attacks_made < actor.attacks_in_all
  strike:
    about: {en: Everyone else strikes a foe at random., pt: Os demais golpeiam um inimigo ao acaso.}
    do: attack
    target: foes
    when: actor.launcher == nothing
    times: actor.attacks_in_all
    while: *attack_left

# ---------------------------------------------------------------- What matters on the referee's screen. No rule reads it.
screen:
  health: {field: hp, harm: hurt, heal: heal, correct: correct_hit_points}
  bars: {hp: max_hp, equipped: most_slots_equipped(), stowed: most_slots_stowed()}
  offers:                     # In this order, each to whoever would take it, if this is true of them.
    attack: scene.fighting
    shoot: scene.fighting and launcher != nothing
    charge: scene.fighting
    parry: scene.fighting
    incant: scene.fighting
    retreat: scene.fighting
    flee: scene.fighting
    cast: self has casting or self has spell_lost
    move: scene.fighting
    push: scene.fighting
    splash: scene.fighting
    swap: scene.fighting and is_weapon and not held and not packed
    unpack: scene.fighting and packed
    explore: &delving scene.place == dungeon and not scene.fighting
    travel: &outdoors scene.place == wilderness and not scene.fighting
    listen: *delving
    search: *delving
    force_door: *delving
    break_door: *delving
    rest: *delving
    camp: not scene.fighting
    forage: *outdoors
    hunt: *outdoors
    fish: *outdoors
    search_hex: *outdoors
    kindle: burns > 0 and not self has lit
    douse: self has lit
    encounter: not scene.fighting
    reaction: not scene.fighting
    morale: scene.fighting and morale > 0
    save: true
    ability_check: true
    skill_check: true
  arrivals: [wandering.encounter]
  character: {asks: [hp, ac, human, fairy, str, dex, con, int, wis, cha, doom, ray, hold, blast, spell], with: {player: true}}
  monster: {asks: [hp, ac, damage, bonus, attacks, morale]}
  sheets:
    creature:
      in_a_fight: [ac, bonus, damage, attacks, routine, morale, speed]
      ability_modifiers: [str, dex, con, int, wis, cha]
      save_targets: [doom, ray, hold, blast, spell]
      skill_targets: [listen, search, survival]
      particulars: [player, human, fairy, middle_watch, con_score, xp, known_spells, spells_a_day, notes]
      wear_and_hunger: [bruises, hunger, hunger_metres]
    item:
      particulars: [class, quantity, damage, held, light_weapon, spear, protects]
    scene:
      surroundings: [place, ambient, terrain, season, freezing]
  inventory:
    columns: [quantity, slots]
    load: [equipped, stowed, speed]
    held: held
    containers: class in [backpack, sack]
    weapons: is_weapon
    draw: swap
  players:
    lights: [lit]
    scene: [light]
    actions:                  # What a player may do for their own character, each with the inputs that they may give.
      attack: [hand, nonlethal, back_rank]
      shoot: []
      splash: []
      charge: []
      parry: []
      incant: []
      cast: []
      retreat: [flee]
      flee: []
      move: []
      push: []
      swap: []
      unpack: []
      kindle: []
      douse: []
      listen: []
      search: []
      force_door: []
      break_door: []
      jump: [metres, upward, run_up]
      eat: []
      forage: [all_day]
      rest: []
      save: [kind]
      ability_check: [ability]
      skill_check: [skill]
  quiet: [gone, had_meal, slept, day_checked, night_checked, sought_food, resting, age, burnt,
          unhindered_speed, slowed_by_hunger, march, stout_weapon, any_weapon, spare_weapon, routine_size, usual_blow, present,
          size_for_morale, badly_thinned, any_meal, fresh_meal, new_meal, spare_tent, own_slots, bundle_head, bundle_count, in_bundles]
  words:
    en: {str: Strength, dex: Dexterity, con: Constitution, int: Intelligence, wis: Wisdom, cha: Charisma,
         con_score: Constitution score, cook_wis: cook's Wisdom, host_cha: entertainer's Charisma, bonus: attack bonus,
         need: target number, helper_need: helper's target, talent: ability modifier, xp: XP, incant: declare a spell,
         kindle: light, douse: put out, swap: change weapon, splash: throw a flask, wandering: wandering monsters, part: end an encounter,
         declare: declarations, ambient: ambient light, hunger_metres: metres lost to hunger, bruises: non-lethal damage,
         turns_active: Turns without rest, turns_left: Turns left, points_spent: Travel Points spent, nonlethal: non-lethal,
         hurt: damage, weapon: weapon's dice, sheets.creature.derived.defence: AC, save: saving throw,
         cooking: "cooking, by the wisest", actions.camp.steps.company: "camaraderie, by the most charming", fled: fled or surrendered,
         actions.encounter.steps.ours: chance that we are surprised, actions.encounter.steps.theirs: chance that they are surprised,
         actions.listen.steps.first: listen, actions.listen.steps.second: listen too,
         sheets.creature.derived.speed: Speed, burnt: Turns burnt, burns: Turns that it burns,
         tables.equipped_speed.key: slots equipped, tables.equipped_speed.results.value: Speed (m),
         tables.stowed_speed.key: slots stowed, tables.stowed_speed.results.value: Speed (m),
         tables.slots_each.key: item, tables.slots_each.results.value: slots,
         tables.bundle_size.key: item, tables.bundle_size.results.value: items in a bundle,
         tables.terrain_rating.key: terrain, tables.terrain_rating.results.value: Travel Points a hex,
         tables.forage_die.key: season, tables.forage_die.results.value: rations,
         tables.rations_per_hp.key: animal, tables.rations_per_hp.results.value: rations for each HP}
    pt: {bonus: bônus de ataque, hurt: dano, weapon: dados da arma, sheets.creature.derived.defence: AC,
         cooking: "cozinha, com a maior Sabedoria", actions.camp.steps.company: "camaradagem, com o maior Carisma",
         actions.encounter.steps.ours: nosso risco de surpresa, actions.encounter.steps.theirs: risco de surpresa deles,
         actions.listen.steps.first: escutar, actions.listen.steps.second: escutar também,
         sheets.creature.derived.speed: Velocidade, fled: fugiu ou se rendeu,
         in_a_fight: em combate, ability_modifiers: modificadores de habilidade, save_targets: alvos de resistência,
         skill_targets: alvos de perícia, particulars: detalhes, wear_and_hunger: desgaste e fome, surroundings: arredores,
         tables.equipped_speed.key: slots equipados, tables.equipped_speed.results.value: Velocidade (m),
         tables.stowed_speed.key: slots guardados, tables.stowed_speed.results.value: Velocidade (m),
         tables.slots_each.key: item, tables.slots_each.results.value: slots,
         tables.bundle_size.key: item, tables.bundle_size.results.value: itens por lote,
         tables.terrain_rating.key: terreno, tables.terrain_rating.results.value: Pontos de Viagem por hex,
         tables.forage_die.key: estação, tables.forage_die.results.value: rações,
         tables.rations_per_hp.key: animal, tables.rations_per_hp.results.value: rações por HP}

words:
  en:
    {ac: AC, hp: HP, max_hp: max HP, ac_bonus: AC bonus, mod: modifier, turn: Turn, round: Round,
     sheets.creature.derived.defence: AC now, actions.splash.results.direction: o'clock,
     actions.splash.results.splash: splash damage, actions.splash.steps.full: full damage,
     actions.travel.results.paid: paid toward the next, way: getting lost, actions.travel.steps.company: encounter,
     actions.speed.results.speed: metres a Round, forced_march: on a forced march, room: slots of room,
     actions.retreat.steps.reach: metres, actions.defence.steps.standing: AC now, actions.push.steps.resistance: save,
     healed: HP healed, wood: {word: hours of wood, one: 1 hour of wood}, watched: hours watched,
     actions.camp.steps.company: camaraderie,
     prowlers: night encounter, actions.encounter.steps.ours: our surprise, actions.encounter.steps.theirs: their surprise,
     actions.encounter.steps.gap: distance, mood: reaction, actions.pursuit.results.gap: metres ahead,
     actions.surprise.steps.caught: surprise, comes: chance, slips: chance of failure, catches: chance to light,
     dungeon_visitors: wandering monsters, day_visitors: day encounter, night_visitors: night encounter,
     dungeon_toil: dungeon fatigue, din: noise, sheets.side.derived.standing: members standing,
     metres: {one: 1 metre}, kilometres: {one: 1 kilometre}, hexes: {one: 1 hex}, points_left: {one: 1 point left},
     slots: {one: 1 slot}, free_hands: {one: 1 free hand}, rounds: {one: 1 round}, rounds_left: {one: 1 round left},
     rations: {one: 1 ration}, hungry_days: {one: 1 hungry day}, turns_left: {one: 1 turn left}, hours: {one: 1 hour},
     turns: {one: 1 turn}, inside: {gained: goes into X, lost: comes out of X}, held: {gained: in the hand, lost: put away},
     spell_lost: {lost: free to cast again}, bedroll: {said: has a bedroll}, tent: {said: has a tent},
     spare_tent: {said: has a spare tent}, flame: {said: has a flame}, wavers: {said: can lose heart},
     player: {said: is a player}, spear: {said: is a spear}, light_weapon: {said: is a light weapon},
     takes_oil: {said: is fed with oil}, gives_light_now: {said: is giving light}, middle_watch: {said: has the middle watch},
     moved_this_round: {said: has moved this Round}, caster_this_round: {said: is casting this Round},
     ran_this_round: {said: is running this Round}, cast_this_round: {said: is done casting this Round},
     unpacked_this_round: {said: has unpacked this Round}, left_the_road: {said: is off the road},
     O Jogo: The game, Testes: Checks, Tempo: Time, Movimento: Movement, Peso: Load, Combate: Combat,
     Perigos: Hazards, Aventuras: Rest and camp, Encontros: Encounters}
  pt:
    # Actions and tables
    ability_check: teste de habilidade
    skill_check: teste de perícia
    save: {word: resistência, also: [resistir, teste de resistência]}
    convert: converter
    explore: explorar
    travel: viajar
    speed: velocidade
    slots: {word: slots, many: X slots, one: 1 slot}
    containers: recipientes
    unpack: desempacotar
    charge: ir pra cima
    parry: defender
    incant: declarar magia
    retreat: recuar
    initiative: iniciativa
    roll_off: disputa
    initiative_die: dado de iniciativa
    move: {word: movimento, also: [mover]}
    shoot: {word: disparo, also: [disparar, atirar]}
    splash: respingo
    cast: {word: lançar magia, also: [conjurar]}
    attack: {word: ataque, also: [atacar]}
    push: empurrar
    swap: trocar arma
    defence: defesa
    morale: moral
    hurt: ferir
    heal: curar
    cold: frio
    break_door: {word: arrombar porta, also: [derrubar porta]}
    force_door: forçar porta
    listen: {word: escutar, also: [escuta]}
    fall: {word: queda, also: [cair]}
    jump: pular
    suffocate: sufocar
    forage: catar
    fish: pescar
    hunt: caçar
    butcher: carnear
    eat: comer
    search: {word: procurar, also: [investigar, investigação]}
    search_hex: investigar hex
    get_lost: perder-se
    sneak: esgueirar-se
    hide: esconder-se
    kindle: acender
    douse: apagar
    not_lit: não aceso
    still_lit: luz acesa
    burn: queimar
    rest: descansar
    tire: cansar
    trek: jornada
    sleep: dormir
    prepare_spell: {word: preparar magia, also: [aprender magia]}
    firewood: lenha
    campfire: fogueira
    camp: acampar
    spoil: estragar
    encounter: encontro
    surprise: surpresa
    distance: distância
    reaction: {word: reação, also: [conversar, rolagem de reação]}
    avoid: evitar
    wait: esperar
    pursuit: {word: perseguição, also: [perseguir]}
    part: {word: encerrar encontro, also: [despedir-se]}
    wandering: encontro aleatório
    slots_each: slots por item
    bundle_size: tamanho do lote
    equipped_speed: velocidade por equipados
    stowed_speed: velocidade por guardados
    terrain_rating: grau do terreno
    forage_die: dado de coleta
    rations_per_hp: rações por HP
    key: chave
    value: valor
    row: linha
    # Rulings, functions and shared rules
    natural_20_hits: acerta com 20 natural
    natural_1_misses: erra com 1 natural
    minimum_damage: dano mínimo
    speed_column: coluna de velocidade
    slower: mais lenta
    faster: mais rápida
    flight_from_melee: fuga do corpo a corpo
    into_melee_penalty: penalidade no corpo a corpo
    nonlethal_apart: não letal à parte
    morale_at_half: moral na metade
    free_high_jump: salto em altura livre
    turns_to_tire: turnos até cansar
    sleep_needs_both: {word: sono exige saco e barraca, also: [sono exige ambos]}
    winter_needs_both: {word: inverno exige saco e fogo, also: [inverno exige ambos]}
    surprise_round: round de surpresa
    torch_turns: turnos de tocha
    lantern_turns: turnos de lanterna
    candle_turns: turnos de vela
    connects: acerta
    d6_passes: passa no d6
    loaded_speed: velocidade com carga
    speed_by_light: velocidade pela luz
    points_a_day: pontos por dia
    overloaded: sobrecarregado
    face: face
    reaches_ac: {word: alcança a AC, also: [alcança a CA]}
    reaches_target: alcança o alvo
    sight: visão
    weariness: cansaço
    any_attack: todo ataque
    missile: projéteis
    able: apto
    declaration: declaração
    one_attack: um ataque
    aimed: mirado
    food_search: busca de comida
    burdened_speed: velocidade com carga e fome
    loaded: com carga
    able_owner: dono apto
    able_side: lado apto
    alive: vivo
    takes_long: demorado
    # Roles, inputs and choices
    searching: investigando
    other_quarry: outro alvo declarado
    newcomers_surprised: recém-chegados surpresos
    actor: {word: quem age, also: [ator]}
    target: alvo
    helper: ajudante
    side: lado
    other_side: outro lado
    item: item
    scene: cena
    creature: criatura
    party: grupo
    foes: inimigos
    ac: {word: AC, also: [CA]}
    str: {word: Força, also: [for]}
    dex: {word: Destreza, also: [des]}
    con: {word: Constituição, also: [con]}
    int: {word: Inteligência, also: [int]}
    wis: {word: Sabedoria, also: [sab]}
    cha: {word: Carisma, also: [car]}
    mod: modificador
    bonus: bônus
    light: luz
    normal: normal
    low: baixa
    dark: escuridão
    exhaustion: exaustão
    hunger: fome
    target_fleeing: alvo em fuga
    range: alcance
    medium: médio
    short: curto
    long: longo
    cover: cobertura
    into_melee: {word: alvo no corpo a corpo, also: [no corpo a corpo]}
    unstable: instável
    target_invisible: alvo invisível
    engaged: {word: em corpo a corpo, also: [engajado]}
    need: {word: número-alvo, also: [precisa]}
    all_day: dia inteiro
    ability: habilidade
    none: nenhuma
    talent: modificador da habilidade
    skill: perícia
    other: outra
    survival: sobrevivência
    kind: tipo
    doom: doom
    ray: ray
    hold: hold
    blast: blast
    spell: spell
    magical: mágico
    feet: pés
    miles: milhas
    mapped: mapeado
    cost: custo
    hexes: {word: hexes, many: X hexes, one: 1 hex}
    forced: forçada
    road: estrada
    weather: clima
    spent: gastos
    paid: adiantados
    equipped: equipados
    stowed: guardados
    class: classe
    quantity: quantidade
    in_use: {word: em uso, said: está em uso}
    packed: {word: guardado, said: está guardado}
    backpacks: mochilas
    sacks: sacolas
    holding: mãos ocupadas
    fighting: {word: em combate, said: está em combate}
    metres: {word: metros, many: X metros, one: 1 metro}
    flee: {word: fugir, also: [sair correndo]}
    our_humans: {word: temos humanos, also: [nossos humanos]}
    their_humans: {word: eles têm humanos, also: [humanos deles]}
    running: correndo
    swimming: nadando
    casting: {word: conjurando, lost: deixa de conjurar}
    weapon: arma
    surface: superfície
    undeclared: não declarada
    disturbed: perturbado
    out_of_sight: fora de vista
    moved: moveu-se
    hand: mão
    single: única
    main: principal
    off: secundária
    unarmed: desarmado
    nonlethal: não letal
    back_rank: fila de trás
    counter_charge: lança contra investida
    invisible: invisível
    target_helpless: alvo indefeso
    no_light_weapon: sem arma leve
    no_spear: sem lança
    shield: escudo
    guard: guarda
    passed: {word: Rounds passados, also: [sucessos]}
    player: {word: jogador, said: é jogador}
    hp: {word: HP, also: [PV]}
    max_hp: {word: HP máximo, also: [PV máximo]}
    amount: quanto
    bruises: {word: dano não letal, also: [contusões]}
    days: dias
    warm: {word: agasalhado, said: tem agasalho}
    no_tool: sem ferramenta
    listeners: ouvintes
    helper_need: {word: alvo do ajudante, also: [ajudante precisa]}
    upward: para cima
    run_up: corrida
    armour: armadura
    armour_class: classe de armadura
    con_score: valor de constituição
    rounds: {word: rounds, many: X Rounds, one: 1 Round}
    season: estação
    spring: primavera
    summer: verão
    autumn: outono
    winter: inverno
    no_tackle: sem apetrechos
    size: tamanho
    small: pequeno
    large: grande
    rations: {word: rações, many: X rações, one: 1 ração}
    hungry_days: {word: dias de fome, many: X dias de fome, one: 1 dia de fome}
    place: lugar
    wilderness: ermos
    dungeon: calabouço
    settlement: povoado
    chance: chance
    partial: parcial
    total: total
    burns: {word: Turnos de duração, also: [duração]}
    burnt: {word: Turnos queimados, also: [queimado]}
    turns_left: {word: turnos restantes, many: restam X Turnos, one: resta 1 Turno}
    turns: {word: turnos, many: X Turnos, one: 1 Turno}
    resting: descansando
    hours: {word: horas, many: X horas, one: 1 hora}
    fire: fogo
    bedroll: {word: saco de dormir, said: tem saco de dormir}
    tent: {word: barraca, said: tem barraca}
    good_meal: boa refeição
    camaraderie: camaradagem
    interrupted: interrompido
    groggy: {word: sonolento, agrees: true, gained: fica com sono, lost: deixa de ter sono}
    ground: solo
    dry: seco
    damp: úmido
    snow: neve
    heavy_rain: chuva forte
    terrible: condições terríveis
    underground: no subsolo
    campers: {word: quantos acampam, also: [acampados]}
    gatherers: catadores de lenha
    cook_wis: {word: Sabedoria de quem cozinha, also: [sab do cozinheiro]}
    host_cha: {word: Carisma de quem entretém, also: [car do camarada]}
    no_food: sem comida
    no_watch: sem vigia
    preserved: {word: preservada, said: é ração preservada}
    aware: ciente
    they_are_aware: eles cientes
    ambush: emboscada
    ambushed: emboscados
    talking: conversando
    both_surprised: ambos surpresos
    they_are_surprised: os outros são surpreendidos
    gap: dianteira
    their_speed: velocidade deles
    bait: isca
    night: noite
    easy: fácil
    rough: acidentado
    hard: difícil
    object: objeto
    tiny: miúdo
    clothes: roupas
    light_armour: armadura leve
    medium_armour: armadura média
    heavy_armour: armadura pesada
    one_handed: arma de uma mão
    two_handed: arma de duas mãos
    missile_weapon: arma de projétil
    ammunition: munição
    coins: moedas
    candles: {word: velas, gender: feminine plural}
    torches: {word: tochas, gender: feminine plural}
    chalk: giz
    big: volumoso
    huge: enorme
    backpack: mochila
    sack: sacola
    # Steps, modifiers and results
    damage: {word: dano, many: X de dano}
    low_light: luz baixa
    darkness: escuridão
    dexterity: destreza
    strength: força
    wisdom: sabedoria
    constitution: constituição
    charisma: carisma
    short_range: curta distância
    long_range: longa distância
    minimum: mínimo
    main_hand: mão principal
    off_hand: mão secundária
    no_shield: sem escudo
    flight: fuga
    no_fire: sem fogo
    no_shelter: sem abrigo
    at_worst: no pior caso
    hardship: desconforto
    check: teste
    wound: ferimento
    kilometres: {word: quilômetros, many: X quilômetros, one: 1 quilômetro}
    points: pontos
    points_left: {word: pontos restantes, many: restam X pontos, one: resta 1 ponto}
    farthest: mais longe
    stops_early: para antes
    entered: percorridos
    used: usados
    toward_next: rumo ao próximo
    way: rumo
    company: companhia
    travel_points: {word: pontos de viagem, many: X Pontos de Viagem}
    forced_march: {word: marcha forçada, many: X em marcha forçada}
    room: {word: espaço, many: espaço para X slots}
    free_hands: {word: mãos livres, many: X mãos livres, one: 1 mão livre}
    ac_bonus: {word: bônus na AC, many: X de bônus na AC, also: [bônus na CA]}
    reach: percurso
    first: primeiro
    second: segundo
    again: de novo
    ours: nós
    theirs: eles
    rest_of_us_first: resto do grupo primeiro
    on_the_mark: no alvo
    direction: {word: direção, many: na direção das X horas, one: na direção da 1 hora}
    full: dano cheio
    sheets.item.limits.full: recipiente cheio
    splashed: respingado
    lands: atinge
    resistance: resistência do alvo
    standing: de pé
    to_the_death: até a morte
    weakest: menor moral
    apart: à parte
    left: restante
    bruised: contundido
    now: agora
    rounds_left: {word: rounds restantes, many: restam X Rounds, one: resta 1 Round}
    meal: refeição
    effort: esforço
    astray: chance de se perder
    watchers: vigias
    seen: chance de ser visto
    flask: frasco
    minutes: {word: minutos, many: X minutos}
    frozen: congelando
    sleepless: insone
    snug: abrigado
    healed: {word: HP recuperados, many: recupera X HP}
    actions.sleep.results.healed: {word: HP recuperados, many: recupera até X HP}
    mend: cura
    slips: chance de falha
    catches: chance de acender
    woodsmen: catadores
    first_load: primeiro feixe
    second_load: segundo feixe
    third_load: terceiro feixe
    fourth_load: quarto feixe
    wood: {word: horas de lenha, many: X horas de lenha, one: 1 hora de lenha}
    flames: chamas
    cooking: cozinha
    watched: {word: horas de vigia, many: X horas de vigia}
    prowlers: encontro noturno
    mood: reação
    caught: pego
    tempted: tentados
    odds: chance em 6
    comes: chance
    humans: humanos
    actions.encounter.steps.gap: distância
    actions.encounter.steps.ours: nossa surpresa
    actions.encounter.steps.theirs: surpresa deles
    actions.travel.steps.company: encontro
    actions.camp.steps.company: camaradagem
    actions.surprise.steps.caught: surpresa
    actions.splash: arremessar
    actions.defence.steps.standing: atual
    resumed: retomada
    has_fire: tem fogo
    has_meal: tem boa refeição
    has_cheer: tem camaradagem
    toil_so_far: turnos sem descanso até aqui
    lain_before: Rounds de repouso anteriores
    lain: Rounds de repouso
    dungeon_night: noite no calabouço
    cut_short: noite interrompida
    long_enough: tempo bastante
    sleepers: quem falta dormir
    way_is_open: rumo por testar
    day_is_open: dia por testar
    has_speaker: alguém fala
    others_are_here: outros à vista
    on_the_clock: já no relógio
    # Outcomes
    morning: amanhece
    success: sucesso
    failure: falha
    hit: {word: acertou, also: [acerto]}
    miss: {word: errou, also: [erro]}
    declared: declarado
    our_humans_first: nossos humanos primeiro
    their_humans_first: humanos deles primeiro
    we_go_first: nós primeiro
    they_go_first: eles primeiro
    tie: empate
    spell_lost: {word: magia perdida, gained: perde a magia, lost: pode voltar a lançar magias, said: perdeu a magia}
    spell_cast: magia lançada
    resisted: resistiu
    pushed: {word: empurrado, gained: empurra}
    no_attack: sem ataque
    ready: {word: pronto, gained: troca feita}
    holds: segue lutando
    breaks: {word: debanda, gained: há debandada}
    dead: {word: morto, agrees: true, gained: morre, lost: volta à vida}
    unconscious: {word: inconsciente, gained: desmaia, lost: acorda}
    opens: abre
    stays_shut: não abre
    holding_on: aguentando
    fed: {word: alimentado, agrees: true, gained: come}
    hungry: com fome
    searched: investigado
    unfinished: inacabado
    lost: perdidos
    on_course: no rumo
    unnoticed: despercebidos
    noticed: notados
    found: {word: achado, gained: não escapa à vista}
    hidden: {word: escondido, gained: some de vista}
    burnt_out: apagou
    guttering: quase apagando
    burning: queimando
    exhausted: {word: exausto, agrees: true, gained: sofre exaustão}
    rest_due: hora de descansar
    fresh: {word: disposto, gained: aguenta bem}
    rested: {word: descansado, gained: descansa}
    lit: {word: aceso, agrees: true, lost: deixa de iluminar}
    unlit: não acende
    spoilt: estragada
    good: ainda boa
    we_are_surprised: o grupo é surpreendido
    no_surprise: sem surpresa
    surprised: surpreso
    alert: alerta
    attacks: ataca
    sheets.creature.fields.attacks: ataques
    hostile: hostil
    wary: desconfiado
    indifferent: indiferente
    eager: ávido
    avoided: evitado
    surprise_lost: surpresa perdida
    distracted: distraídos
    still_running: a fuga continua
    quiet: nada aparece
    actions.pursuit.outcomes.caught: alcançados
    # Notes, sheets, conditions, time, events and the fight
    the_game: o jogo
    timekeeping: controle do tempo
    equipped_items: itens equipados
    competence: competência
    not_in_the_text: fora do texto
    name: nome
    owner: dono
    members: membros
    creatures: criaturas
    items: itens
    sides: lados
    human: {word: humano, said: é humano}
    fairy: {word: fada, said: é fada}
    middle_watch: {word: vigia do meio, said: faz a vigia do meio}
    gear: equipamento
    hunger_metres: {word: metros perdidos pela fome, also: [metros de fome]}
    tired_by_dungeon: cansaço de calabouço
    tired_by_night: cansaço de sono
    tired_by_travel: cansaço de viagem
    airless_rounds: rounds sem ar
    attacks_made: ataques feitos
    charging_at: {word: alvo da investida, also: [investindo contra], gained: vai pra cima de X}
    moved_this_round: {word: moveu-se neste round, said: andou neste Round}
    ran_this_round: correu neste round
    cast_this_round: conjurou neste round
    unpacked_this_round: desempacotou neste round
    chilled_today: passou frio hoje
    gathering: catando lenha
    owed_a_night: tem uma noite a dormir
    lay_down_today: {word: deitou-se hoje, said: acampou hoje}
    at_hand: {word: à mão, said: está à mão}
    days_left: dias até estragar
    food_keeps: dias até algo estragar
    present: {word: presente, said: está presente}
    is_a_loss: é baixa
    able_to_act: pode agir
    caster_this_round: conjura neste round
    has_declared: já declarou
    unhindered_speed: velocidade própria
    slowed_by_hunger: lentidão por fome
    has_oil: tem óleo
    in_bundles: vem em lotes
    bundle_head: primeiro do lote
    bundle_count: total do lote
    for_melee: {word: de corpo a corpo, said: é de corpo a corpo}
    gives_light_now: {word: iluminando, said: está iluminando}
    search_paid: pontos de investigação adiantados
    left_the_road: saiu da estrada
    camp_rounds: rounds de acampamento
    camp_fire: {word: fogo do acampamento, said: tem fogueira}
    camp_meal: {word: refeição do acampamento, said: comeu bem}
    camp_cheer: {word: camaradagem do acampamento, said: teve camaradagem}
    camp_unwatched: {word: acampamento sem vigia, said: está sem vigia}
    able_members: membros aptos
    spare_tent: {word: barraca nas provisões, said: tem barraca nas provisões}
    encounter_rounds: rounds de encontro
    creatures_present: criaturas presentes
    has_players: {word: há jogadores, said: tem jogadores}
    butchered: {word: carneado, gained: vira carne, lost: volta a ter carne}
    encamped: acampado
    no_players: sem jogadores
    wavers: testa moral
    wits: sabedoria atual
    march: passo
    stout_weapon: arma não leve
    any_weapon: qualquer arma
    off_weapon: arma secundária
    launcher: arma de disparo
    blow: golpe
    has_tent: tem barraca
    sheets.creature.derived.defence: {word: AC atual, also: [CA atual]}
    held: {word: na mão, said: está na mão, gained: vai para a mão, lost: sai da mão}
    inside: {word: recipiente, also: [dentro], gained: vai para X, lost: sai de X}
    light_weapon: {word: arma leve, said: é arma leve}
    spear: {word: lança, said: é lança}
    protects: protege
    takes_oil: usa óleo
    is_oil: é óleo
    is_food: é comida
    age: idade
    is_warm: é agasalho
    is_bedroll: é saco de dormir
    is_tent: é barraca
    contents: conteúdo
    own_slots: slots próprios
    is_weapon: é arma
    hands: mãos
    lantern: lanterna
    oil: óleo
    fresh_rations: rações frescas
    preserved_rations: rações preservadas
    winter_clothes: roupa de inverno
    stores: provisões
    turns_active: turnos sem descanso
    travel_days: dias de viagem
    forced_days: dias de marcha forçada
    points_paid: pontos adiantados
    points_spent: pontos gastos
    morale_passed: sucessos de moral
    badly_thinned: {word: metade perdida, said: perdeu mais da metade}
    morale_due: {word: moral por testar, said: tem moral por testar}
    adventuring: {word: aventureiros, said: é o dos jogadores}
    best_wis: {word: melhor Sabedoria, also: [melhor sab]}
    best_cha: {word: melhor Carisma, also: [melhor car]}
    fresh_meal: ração de ontem
    new_meal: ração de hoje
    any_meal: qualquer ração
    next_meal: próxima ração
    ambient: luz ambiente
    terrain: terreno
    freezing: {word: frio intenso, said: é de frio intenso}
    flame: {word: chama, said: tem chama}
    gone: ausente
    fled: {word: fugiu, gained: foge ou se rende, lost: volta, said: fugiu}
    helpless: {word: indefeso, gained: fica sem defesa, lost: volta a se defender}
    paralysed: {word: paralisado, gained: sofre paralisia, lost: sai da paralisia}
    is_defenceless: {word: sem defesa, said: está sem defesa}
    fallen_this_fight: caídos neste combate
    losses_for_morale: baixas
    size_for_morale: efetivo
    spare_weapon: arma fora da mão
    arrows: flechas
    bell: sino
    herbs: ervas
    holy_symbol: símbolo sagrado
    paper: papel
    pipe: cachimbo
    blind: {word: cego, gained: perde a visão, lost: volta a enxergar}
    suffocating: sufocando
    charging: indo pra cima
    parrying: defendendo
    withdrawing: recuando
    fleeing: fugindo
    second_blow: {word: segundo golpe, lost: dá o segundo golpe, said: tem um segundo golpe a dar}
    busy: {word: ocupado, gained: gasta a rodada, lost: pode agir de novo}
    unready: desprevenido
    waiting: esperando
    noisy: barulhento
    forcing: forçando a marcha
    sought_food: {word: buscou comida, lost: pode buscar comida de novo, said: já buscou comida}
    provisioning: {word: dia de buscar comida, lost: termina de buscar comida, said: passa o dia atrás de comida}
    stalking: à espreita
    had_meal: {word: refeição contada, said: já comeu}
    slept: {word: dormiu, lost: precisa dormir de novo, said: já dormiu}
    day_checked: {word: dia testado, said: já teve o teste do dia}
    night_checked: {word: noite testada, said: já teve o teste da noite}
    round: Round
    turn: Turno
    hour: hora
    day: dia
    spell_spoilt: magia interrompida
    spell_shaken: magia abalada
    earlier_losses: baixas anteriores
    quarry: presa surpreendida
    first_death: primeira morte
    heavy_losses: mais da metade morta
    catch_breath: fim do encontro
    no_air: sem ar
    breath_fails: fôlego
    air_again: ar de novo
    light_burns: a luz queima
    dungeon_toil: cansaço no calabouço
    dungeon_visitors: monstros errantes
    day_visitors: encontro de dia
    night_visitors: encontro à noite
    daily_meal: refeição do dia
    no_camp: noite sem acampar
    frostbite: dia de frio
    weekly_rest: descanso semanal
    food_ages: a comida envelhece
    food_spoils: validade
    declare: declarações
    magic: magia
    melee: corpo a corpo
    volley: {word: atirar, also: [saraivada]}
    strike: golpear
    routine: rotina
    routine_size: golpes da rotina
    attacks_in_all: ataques ao todo
    usual_blow: golpe de costume
    xp: XP
    notes: notas
    known_spells: magias conhecidas
    resist_spell: resistir à magia
    harm: dano sofrido
    words_spoken: conjuração
    targets: alvos
    unknown: desconhecida
    dagger: adaga
    mace: maça
    axe: machado
    greatsword: montante
    bow: arco
    crossbow: besta
    leather: couro
    mail: cota de malha
    plate: armadura de placas
    spells_a_day: magias por dia
    spells_cast_today: magias de hoje
    spells_left: magias restantes
    ammunition_at_hand: munição à mão
    ammunition_sort: tipo de munição
    count_ammunition: contar munição
    no_ammunition: sem munição
    none_left: nada resta
    bolts: virotes
    club: clava
    sword: espada
    staff: cajado
    sling: funda
    correct_hit_points: corrigir HP
    most_slots_equipped: máximo de slots equipados
    most_slots_stowed: máximo de slots guardados
    is_back: voltou
    wolf: lobo
    skeleton: esqueleto
    ogre: ogro
    leathers: gibão de couro
    sunday: domingo
    monday: segunda-feira
    tuesday: terça-feira
    wednesday: quarta-feira
    thursday: quinta-feira
    friday: sexta-feira
    saturday: sábado
    early_spring: começo da primavera
    mid_spring: meio da primavera
    late_spring: fim da primavera
    early_summer: começo do verão
    mid_summer: meio do verão
    late_summer: fim do verão
    early_autumn: começo do outono
    mid_autumn: meio do outono
    late_autumn: fim do outono
    early_winter: começo do inverno
    mid_winter: meio do inverno
    late_winter: fim do inverno
    # Steps that keep the books
    break_camp: levantar acampamento
    time: tempo
    off_road: fora da estrada
    reminder: lembrete
    count_forced: contar a marcha forçada
    force_it: forçar a marcha
    spend: gastar
    pay: adiantar
    pay_search: adiantar a investigação
    day_rolled: dia já testado
    take_out: tirar
    whole_round: Round inteiro
    aim: escolher o alvo
    raise_ac: {word: subir a AC, also: [subir a CA]}
    run: correr
    back_off: afastar-se
    count_it: anotar
    note_flight: anotar a fuga
    warning: aviso
    loose: gastar munição
    empty_handed: mãos vazias
    done: concluir
    stand_still: ficar parado
    not_drawn: arma na bainha
    wrong_quarry: alvo trocado
    still_bright: ainda claro
    first_of_two: primeiro de dois
    second_of_two: segundo de dois
    put_away: guardar a outra
    draw: sacar
    rout: debandada
    braver_ones: os mais valentes
    not_all: nem todos
    who_stays: quem fica
    outlast_the_rout: ficar firme
    lose: perder HP
    bruise: contundir
    count_the_fallen: contar os caídos
    die: morrer
    drop: desmaiar
    make_room: subir o máximo
    one_loss_less: uma baixa a menos
    get_up: levantar-se
    revive: reviver
    din: barulho
    still: parar de sufocar
    gasp: falta de ar
    note_it: anotar a busca
    stay_put: ficar no lugar
    keep: guardar
    stalk: espreitar
    lie_in_wait: tocaia
    stalkers: quem espreita
    use_one: gastar uma unidade
    last_one: última unidade
    sated: saciar
    recovers: passar a fome
    quickens: recuperar o passo
    starve: passar fome
    fill: encher
    pour: gastar óleo
    last_flask: último frasco
    wear: consumir
    sit: sentar-se
    recover: recuperar-se
    count_afresh: recomeçar a conta
    refresh: repor o sono
    refresh_too: repor as forças
    clear_head: despertar
    broken_night: sono partido
    bad_night: noite ruim
    warm_the_camp: aquecer o acampamento
    night_rolled: noite já testada
    lie_down: deitar-se
    note_the_day: anotar o dia
    note_who: anotar quem deitou
    slept_already: já dormiram
    until_dawn: até amanhecer
    for_a_while: por um tempo
    keep_time: lembrar o tempo
    keep_fire: lembrar o fogo
    keep_meal: lembrar a refeição
    keep_cheer: lembrar a camaradagem
    keep_watch: lembrar a vigia
    wake: acordar
    last_night: noite de ontem
    throw_out: jogar fora
    no_speaker: ninguém fala
    afresh: recomeçar
    scene_afresh: recomeçar a cena
    chance_to_leave: chance de evitar
    leave_unseen: sair sem ser visto
    hang_back: ficar por último
    newcomers_recover: quem chega se recompõe
    they_recover: eles se recompõem
    round_up: completar o Turno
    too_many: recipientes demais
    too_big: grande demais
    held_and_stowed: na mão e guardado
    actions.travel.results.paid: {word: adiantados, many: X adiantados para o próximo, one: 1 adiantado para o próximo}
    actions.speed.results.speed: {word: velocidade, many: X metros por Round}
    actions.splash.results.splash: {word: respingo, many: X de dano por respingo}
    actions.pursuit.results.gap: {word: dianteira, many: X metros de dianteira}
    actions.morale.inputs.passed: sucessos
    sheets.side.derived.standing: membros de pé
    sheets.side.derived.dead: mortos
