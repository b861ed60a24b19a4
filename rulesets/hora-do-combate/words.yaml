# yaml-language-server: $schema=../../schemas/ruleset.schema.json
# Hora do Combate: what each name is called, in English and in Portuguese. Any of these can be typed.
words:
  en:
    ac: AC
    hp: HP
    max_hp: max HP
    dc: DC
    ledge_dc: ledge DC
    veil: miss chance
    mod: modifier
    resistance: opponent
    medicine: Heal skill
    actions.bleed_out.steps.end: check
    grab: acrobatics
    actions.break_object.results.hp: HP left
    standard_kept: standard action kept
    stabilize_dc: stabilize DC
    heal_dc: heal DC
    feint_zeroes_ac: feint zeroes AC
    target_dex: target Dex
    blood_loss_last: bleeding as the fight ends
    blood_loss_after: bleeding out of a fight
    blood_loss_at_night: bleeding in the night
    metres: {one: 1 metre}
    rounds: {one: 1 round}
    mount: {gained: rides X, lost: gets off X}
    held: {gained: in the hand, lost: put away}
    minion: {said: is a minion}
    two_actions: {said: has two actions}
    move_left: {said: has a move left}
    standard_left: {said: has a standard action left}
    hands_free: {said: can ride with no hands}
    quick_mount: {said: can mount quickly}
    trained_rider: {said: is a trained rider}
    Classe de armadura: Armour class
    Ordem de ataques: Order
    Ações padrão: Standard actions
    Manobras: Manoeuvres
    Ações de movimento: Move actions
    Dano e cura: Wounds and healing
    Camuflagem e cobertura: Concealment and cover
    Montaria: Riding
    Objetos: Objects
  pt:
    # Actions, rulings, functions and shared rules
    armor_class: classe de armadura
    initiative: iniciativa
    surprise: surpresa
    attack: {word: ataque, also: [atacar]}
    shoot: {word: ataque à distância, also: [disparo, disparar, atirar]}
    touch: {word: ataque de toque, also: [toque, tocar]}
    maneuver: {word: manobra, also: [manobrar]}
    overrun: atropelar
    trip: derrubar
    disarm: desarmar
    feint: fintar
    check: teste
    chore: {word: ação de movimento, also: [tarefa]}
    move: mover
    hurt: ferir
    bleed: sangrar
    bleed_out: sangrar até o fim
    first_aid: {word: estancar, also: [estabilizar, primeiros socorros]}
    heal: curar
    give_healing: dar cura
    rest: {word: descansar, also: [cura natural]}
    miss_chance: chance de falha
    mount: {word: montaria, gained: monta em X, lost: desce de X}
    actions.mount: montar
    guide_mount: guiar montaria
    keep_saddle: ficar na sela
    cast_mounted: conjurar montado
    break_object: {word: quebrar objeto, also: [quebrar]}
    natural_20_hits: acerta com 20 natural
    action_economy: economia de ações
    one_action: uma ação
    standard_and_move: padrão e movimento
    free_walking: andar de graça
    ties_pass_checks: empate passa no teste
    stabilize_dc: CD para estabilizar
    heal_dc: CD de cura
    usual_severity: gravidade usual
    odd_half_rounds_up: metade ímpar arredonda para cima
    minions_bleed: lacaios sangram
    infirmary_only: só na enfermaria
    feint_zeroes_ac: finta zera a CA
    shoot_unseen: atirar sem ver
    ac_formula: fórmula da CA
    connects: acerta
    to_pass: para passar
    is_dead: está morto
    beats_defence: supera a defesa
    standard_action: ação padrão
    attack_action: ação de ataque
    move_action: ação de movimento
    any_attack: todo ataque
    obstacles: obstáculos
    against_ac: contra a CA
    in_reach: ao alcance
    at_range: de longe
    duel: duelo
    wounded: ferido
    bleeder: quem sangra
    # Roles, inputs and choices
    actor: {word: quem age, also: [ator]}
    target: alvo
    item: item
    side: lado
    scene: cena
    creature: criatura
    party: grupo
    foes: inimigos
    ac: CA
    hp: PV
    max_hp: PV máximo
    level: nível
    str: {word: Força, also: [for]}
    dex: {word: Destreza, also: [des]}
    con: {word: Constituição, also: [con]}
    armor: armadura
    shield: escudo
    other: outros
    bonus: bônus
    mod: modificador
    round: rodada
    cover: cobertura
    concealment: camuflagem
    none: nenhuma
    partial: parcial
    total: total
    feinted: {word: fintado, gained: cai na finta, lost: refaz a guarda}
    target_dex: {word: Destreza do alvo, also: [des do alvo]}
    distance: distância
    reach: alcance natural
    flanking: flanqueando
    range: alcance
    engaged: {word: em corpo a corpo, also: [engajado]}
    moving_mount: montaria em movimento
    defense: defesa
    severity: gravidade
    low: baixa
    high: alta
    weapon: arma
    unarmed: desarmado
    reflex: reflexos
    ranged: {word: à distância, said: ataca à distância}
    gives_way: dá espaço
    acrobatics: acrobacia
    only_pass: só passar
    ledge_dc: CD da queda
    deception: enganação
    dc: CD
    task: {word: o que faz, also: [qual]}
    reload: trocar munição
    change_weapon: trocar arma
    preparatory_spell: magia de preparação
    healing: cura
    telekinesis: telecinese
    invisibility: invisibilidade
    take_flight: levantar voo
    stand_up: levantar-se
    two_actions: {word: duas ações, said: tem duas ações}
    speed: deslocamento
    mounted: montado
    balking: {word: empacada, said: empacou}
    amount: quantidade
    minion: {word: lacaio, said: é lacaio}
    medicine: perícia de cura
    hours: horas
    infirmary: enfermaria
    interrupted: interrompido
    quick_mount: monta rápido
    ride: cavalgar
    trained: treinado
    hands_free: {word: sem as mãos, said: cavalga sem as mãos}
    spell_level: nível da magia
    will: vontade
    cost: custo
    size: tamanho
    reduction: redução
    moving: em movimento
    target_unconscious: alvo inconsciente
    has_target: montaria indicada
    mount_still: montaria parada
    # Steps, modifiers, outcomes and results
    damage: {word: dano, many: X de dano}
    defence: CA efetiva
    strength: força
    dexterity: destreza
    constitution: constituição
    minimum: mínimo
    maximum: máximo
    resistance: oponente
    lands: atinge
    wins: vence
    veil: chance de falha
    wound: ferimento
    grab: acrobacia
    grip: empunhado
    left: restante
    stops: estanca
    end: fim
    actions.bleed_out.steps.end: teste
    actions.break_object.results.hp: {word: PV restantes, many: restam X PV}
    rounds: {word: rodadas, many: X rodadas, one: 1 rodada}
    now: agora
    night: noite
    face: face
    metres: {word: metros, many: X metros, one: 1 metro}
    costs_a_move: gasta o movimento
    hit: {word: acertou, also: [acerto]}
    miss: {word: errou, also: [erro]}
    success: sucesso
    failure: falha
    goes_first: age primeiro
    floored: {word: derrubado, gained: derruba}
    passes: passa
    stopped: {word: detido, gained: não passa}
    long_fall: queda de altura
    standard_kept: ação padrão mantida
    turn_spent: turno gasto
    standing: de pé
    dead: {word: morto, agrees: true, gained: morre, lost: volta à vida}
    bleeding: {word: sangrando, lost: para de sangrar}
    stable: estável
    conscious: consciente
    no_recovery: sem recuperação
    healed: {word: recuperado, gained: a noite cura}
    at_once: na hora
    takes_a_move: gasta a ação de movimento
    obeys: obedece
    balks: empaca
    stays: fica na sela
    falls: cai
    destroyed: destruído
    again: de novo
    # Notes, sheets, conditions, events and tactics
    not_in_the_text: fora do texto
    other_harm: outros males
    what_conceals: o que camufla
    what_covers: o que cobre
    what_flanks: o que flanqueia
    name: nome
    owner: dono
    members: membros
    creatures: criaturas
    items: itens
    sides: lados
    fighting: {word: em combate, said: está em combate}
    mana: PM
    attacks: ataques
    accelerated: {word: aceleração, said: tem aceleração}
    trained_rider: {word: cavaleiro treinado, said: é treinado em Cavalgar}
    gear: equipamento
    attacking: {word: atacando, said: está atacando}
    instead: em vez disso
    reins_paid: gastou a ação nas rédeas
    spare_weapon: arma fora da mão
    first_held: item na mão
    launcher: arma de disparo
    blow: golpe
    rider: cavaleiro
    standard_left: {word: resta ação padrão, said: tem ação padrão}
    move_left: {word: resta movimento, said: tem ação de movimento}
    held: {word: na mão, said: está na mão, gained: vai para a mão, lost: sai da mão}
    sword: espada
    unconscious: {word: inconsciente, gained: cai inconsciente, lost: recobra a consciência}
    prone: {word: caído, gained: cai, lost: levanta-se}
    unexpected: {word: de surpresa, said: age de surpresa}
    acted: {word: agiu, lost: pode agir de novo, said: já agiu}
    moved: {word: moveu-se, lost: pode se mover de novo, said: já se moveu}
    blood_loss: sangramento
    blood_loss_last: sangramento ao fim do combate
    blood_loss_after: sangramento fora do combate
    blood_loss_at_night: sangramento durante a noite
    reins: rédeas
    feint_spent: finta gasta
    not_worn: {word: não vestida, said: está fora de uso}
    rider_hurt: cavaleiro ferido
    mount_hurt: montaria ferida
    go: turno
    aid: socorrer
    volley: {word: atirar, also: [saraivada]}
    strike: golpear
    tend: cuidar
    routine: rotina
    routine_size: golpes da rotina
    attacks_in_all: ataques ao todo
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
    spell: magia
    spell_lost: magia perdida
    spell_cast: magia lançada
    dodge: esquiva
    spear: lança
    buckler: broquel
    correct_hit_points: corrigir PV
    touch_is_opposed: toque é rolagem oposta
    bandit: bandido
    archer: arqueiro
    horse: cavalo
    knife: faca
    sling: funda
    staff: cajado
    leathers: gibão de couro
    # Steps that keep the books
    mark: marcar
    not_drawn: arma na bainha
    empty_handed: mãos vazias
    drop: cair
    named: item indicado
    nothing_drops: nada cai
    open_up: abrir a guarda
    end_attacks: encerrar os ataques
    put_away: guardar a outra
    draw: sacar
    rise: ficar de pé
    gallop: galopar
    walk: andar
    lose: perder PV
    die: morrer
    gravity: anotar a gravidade
    staunch: estancar o sangue
    mend: recuperar PV
    wake: acordar
    wound_closes: a ferida fecha
    revive: reviver
    make_room: subir o máximo
    wrong_bed: fora da enfermaria
    short_night: noite curta
    climb_down: descer
    climb_up: subir
    no_move_left: sem ação de movimento
    calm: acalmar
    balk: empacar
    thrown: ir ao chão
    pay: gastar PM
    at_a_foe: contra um inimigo
    involuntary: involuntário
    referee: árbitro
    takes_a_round: leva uma rodada
    like: como
    given_ac: CA informada
    shield_in_ac: escudo na CA informada
    shield_counted: escudo já contado
    routine_done: golpes dados da rotina
    next_blow: próximo golpe
    strikes: golpes restantes
    strikes_spent: golpes dados
    worn_on: vestido em
    nowhere: nenhum lugar
    body: corpo
    arm: braço
    head: cabeça
    neck: pescoço
    feet: pés
    place: lugar no corpo
    two_handed: {word: de duas mãos, said: é de duas mãos}
    for_the_hand: {word: de empunhar, said: é de empunhar}
    in_use: {word: em uso, said: está em uso}
    both_hands_full: {word: mãos ocupadas, said: está com as duas mãos ocupadas}
    is_down: {word: fora de combate, said: está fora de combate}
    is_floored: {word: no chão, said: está no chão}
    hour: hora
    rounds_in_an_hour: rodadas por hora
    walks: caminhadas restantes
    walks_spent: caminhadas feitas
    castings: conjurações restantes
    castings_spent: conjurações feitas
    blood_checks: testes de sangramento restantes
    blood_checks_spent: testes de sangramento feitos
    ride_checks: testes de cavalgar restantes
    ride_checks_spent: testes de cavalgar feitos
    collapse: desfalecer
    on_their_feet: de pé outra vez
    one_goes_down: um dos dois desfalece
    unseated: fora da sela
    surprise_spent: surpresa gasta
    surprise_over: fim da surpresa
    act: agir
    use_the_move: gastar o movimento
    lights_out: apagar as luzes
    lights_on: acender as luzes
    quiet_hours: horas de sono
    put_on: vestir
    fresh_routine: rotina do começo
    other_shield: outro escudo
    take_off: despir
    time: tempo
    at_bedtime: ao deitar
    overnight: durante a noite

sheets:
  creature:
    known_as:                 # The headings of people's spreadsheets.
      hp: [hit points, health, life, pontos de vida, vida, PVs]
      max_hp: [maximum HP, HP máximo, max hit points, maximum hit points, pontos de vida máximos, PV máx, vida máxima]
      ac: [armour class, armor class, ascending AC, AAC, defence, defense, classe de armadura, defesa]
      str: [strength]
      dex: [dexterity]
      con: [constitution]
      bonus: [attack bonus, to hit, bônus de ataque, base de ataque, BA, BBA]
      attacks: [number of attacks, no. of attacks, ataques, número de ataques, nº de ataques]
      damage: [dmg, damage dice, dado de dano]
      routine: [attack routine, rotina de ataques]
      xp: [experience, XP value, experiência, pontos de experiência]
      notes: [note, description, special, descrição, especial, observações, obs, otherwise]
      gear: [equipment, items, inventory, itens, inventário]
      level: [lvl, nv]
      initiative: [init, inic]
      reflex: [ref, reflexes, reflexo]
      will: [von]
      mana: [MP, mana points, pontos de mana]
      speed: [movement, move, movimento, velocidade]
  item:
    known_as:                 # The everyday names of kinds of item.
      greatsword: [two-handed sword, great sword, espada de duas mãos, espadão]
      dagger: [knife, faca, punhal]
      axe: [battle axe, machado de batalha]
      bow: [shortbow, short bow, longbow, long bow, arco curto, arco longo]
      leather: [leather armour, leather armor, armadura de couro]
      mail: [chainmail, chain mail, armadura de malha]
      plate: [plate mail, plate armour, plate armor, full plate, armadura completa]
