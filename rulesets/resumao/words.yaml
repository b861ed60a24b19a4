# yaml-language-server: $schema=../../schemas/ruleset.schema.json
# Resumão das Regras: what each name is called, in English and in Portuguese. Any of these can be typed.
words:
  en:
    ac: AC
    hp: HP
    max_hp: max HP
    ac_bonus: AC bonus
    mod: modifier
    turn: Turn
    round: Round
    sheets.creature.derived.defence: AC now
    actions.splash.results.direction: o'clock
    actions.splash.results.splash: splash damage
    actions.splash.steps.full: full damage
    actions.travel.results.paid: paid toward the next
    way: getting lost
    actions.travel.steps.company: encounter
    actions.speed.results.speed: metres a Round
    forced_march: on a forced march
    room: slots of room
    actions.retreat.steps.reach: metres
    actions.defence.steps.standing: AC now
    actions.push.steps.resistance: save
    healed: HP healed
    wood: {word: hours of wood, one: 1 hour of wood}
    watched: {word: hours watched, one: 1 hour watched}
    actions.camp.steps.company: camaraderie
    prowlers: night encounter
    actions.encounter.steps.ours: our surprise
    actions.encounter.steps.theirs: their surprise
    actions.encounter.steps.gap: distance
    mood: reaction
    actions.pursuit.results.gap: metres ahead
    actions.surprise.steps.caught: surprise
    comes: chance
    slips: chance of failure
    catches: chance to light
    dungeon_visitors: wandering monsters
    day_visitors: day encounter
    night_visitors: night encounter
    dungeon_toil: dungeon fatigue
    din: noise
    sheets.side.derived.standing: members standing
    metres: {one: 1 metre}
    kilometres: {one: 1 kilometre}
    hexes: {one: 1 hex}
    points_left: {one: 1 point left}
    slots: {one: 1 slot}
    free_hands: {one: 1 free hand}
    rounds: {one: 1 round}
    rounds_left: {one: 1 round left}
    rations: {one: 1 ration}
    hungry_days: {one: 1 hungry day}
    turns_left: {one: 1 turn left}
    hours: {one: 1 hour}
    turns: {one: 1 turn}
    inside: {gained: goes into X, lost: comes out of X}
    held: {gained: in the hand, lost: put away}
    spell_lost: {lost: free to cast again}
    bedroll: {said: has a bedroll}
    tent: {said: has a tent}
    spare_tent: {said: has a spare tent}
    flame: {said: has a flame}
    wavers: {said: can lose heart}
    player: {said: is a player}
    spear: {said: is a spear}
    light_weapon: {said: is a light weapon}
    takes_oil: {said: is fed with oil}
    gives_light_now: {said: is giving light}
    middle_watch: {said: has the middle watch}
    O Jogo: The game
    Testes: Checks
    Tempo: Time
    Movimento: Movement
    Peso: Load
    Combate: Combat
    Perigos: Hazards
    Fome: Hunger
    Morte: Death
    Aventuras: Rest and camp
    Encontros: Encounters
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
    declaration: declaração
    one_attack: um ataque
    aimed: mirado
    food_search: busca de comida
    burdened_speed: velocidade com carga e fome
    loaded: com carga
    able_side: lado apto
    takes_long: demorado
    # Roles, inputs and choices
    searching: investigando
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
    wood: {word: horas de lenha, many: X horas de lenha, one: 1 hora de lenha}
    flames: chamas
    cooking: cozinha
    watched: {word: horas de vigia, many: X horas de vigia, one: 1 hora de vigia}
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
    long_enough: tempo bastante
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
    charging_at: {word: alvo da investida, also: [investindo contra], gained: vai pra cima de X}
    gathering: catando lenha
    owed_a_night: tem uma noite a dormir
    at_hand: {word: à mão, said: está à mão}
    days_left: dias até estragar
    present: {word: presente, said: está presente}
    able_to_act: pode agir
    unhindered_speed: velocidade própria
    slowed_by_hunger: lentidão por fome
    has_oil: tem óleo
    in_bundles: vem em lotes
    bundle_head: primeiro do lote
    bundle_count: total do lote
    for_melee: {word: de corpo a corpo, said: é de corpo a corpo}
    gives_light_now: {word: iluminando, said: está iluminando}
    search_paid: pontos de investigação adiantados
    camp_rounds: rounds de acampamento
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
    losses_for_morale: baixas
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
    fresh_routine: rotina do começo
    fresh_morale: moral do começo
    earlier_losses: baixas anteriores
    quarry: presa surpreendida
    first_death: primeira morte
    heavy_losses: mais da metade morta
    catch_breath: fim do encontro
    no_air: sem ar
    breath_fails: fôlego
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
    force_it: forçar a marcha
    spend: gastar
    pay: adiantar
    pay_search: adiantar a investigação
    day_rolled: dia já testado
    take_out: tirar
    whole_round: Round inteiro
    aim: escolher o alvo
    run: correr
    back_off: afastar-se
    warning: aviso
    loose: gastar munição
    empty_handed: mãos vazias
    done: concluir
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
    die: morrer
    make_room: subir o máximo
    get_up: levantar-se
    revive: reviver
    din: barulho
    gasp: falta de ar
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
    slept_already: já dormiram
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
    at_a_foe: contra um inimigo
    involuntary: involuntário
    referee: árbitro
    takes_a_round: leva um round
    key: chave
    like: como
    living: em vida
    wielded: empunhada
    given_ac: AC informada
    shield_in_ac: escudo na AC informada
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
    not_worn: {word: não vestido, said: está fora de uso}
    unarmoured_ac: AC sem armadura
    armoured_ac: AC com a armadura
    is_dead: está morto
    parry_bonus: bônus de defender
    handling: manuseio
    moving: deslocamento
    on_the_move: em marcha
    takes_the_round: toma o round
    two_weapons: duas armas
    upper_hand: dianteira na surpresa
    moves: movimentos restantes
    moves_spent: movimentos feitos
    spells: magias do dia
    spells_spent: magias de hoje
    morale_checks: testes de moral devidos
    morale_checks_spent: testes de moral feitos
    bodies_removed: corpos retirados
    body_removed: corpo retirado
    lead: dianteira na perseguição
    runners: capazes de correr
    alarm_raised: {word: alarme dado, said: teve o alarme dado}
    counts_shots: {word: conta os disparos, said: conta os disparos}
    filled: {word: com algo dentro, said: tem algo dentro}
    for_the_body: {word: para o corpo, said: é para o corpo}
    needs_oil: {word: precisa de óleo, said: precisa de óleo}
    owed_a_meal: {word: tem refeição a fazer, said: tem uma refeição a fazer}
    running_away: {word: em disparada, gained: sai em disparada, lost: para de correr}
    unpacking: desempacotando
    went_hungry: {word: passou fome hoje, said: passou fome hoje}
    chilled: {word: frio contado, said: já sofreu o frio de hoje}
    toiled: {word: labutou hoje, said: labutou hoje}
    by_the_fire: junto ao fogo
    well_fed: de barriga cheia
    cheered: de bom humor
    unwatched: sem sentinela
    camped_today: {word: acampou hoje, said: acampou hoje}
    spell_wasted: magia desperdiçada
    forced_day: dia de marcha forçada
    forced_reminder: lembrete da marcha forçada
    carve: retalhar
    chase_over: fim da perseguição
    cheer: animar
    chill: enregelar
    come_to: voltar a si
    dine: fazer a refeição
    fast: jejuar
    feast: banquete
    go_without: ficar sem comer
    hold_breath: prender o fôlego
    keep_ahead: manter a dianteira
    leave_the_road: sair da estrada
    may_meet: pode haver encontro
    may_stray: pode se perder
    new_night: nova noite
    night_over: fim da noite
    no_guard: dispensar a vigia
    one_less_due: um a menos devido
    one_more: mais um
    pitch: armar o acampamento
    pitch_below: armar o acampamento no calabouço
    sought: busca feita
    this_day: marcar o dia
    time_below: tempo no calabouço
    toil: labutar
    unslept: quem não dormiu
    warmth: calor

sheets:
  creature:
    known_as:                 # The headings of people's spreadsheets.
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
      notes: [note, description, special, descrição, especial, observações, obs, otherwise]
      gear: [equipment, items, inventory, itens, inventário]
      int: [intelligence]
      wis: [wisdom]
      cha: [charisma]
      morale: [ML, MO]
  item:
    known_as:                 # The everyday names of kinds of item.
      coins: [gold pieces, silver pieces, copper pieces, gold coins, silver coins, copper coins, gp, sp, cp,
              peças de ouro, peças de prata, peças de cobre, moedas de ouro, moedas de prata, moedas de cobre, po, pp,
              pc]
      winter_clothes: [warm clothes, cold weather clothes, winter coat, fur coat, fur cloak,
                       roupas de frio, roupas para o frio, roupas quentes, agasalho, casaco de inverno, casaco de pele]
      preserved_rations: [iron rations, dry rations, dried rations, trail rations, rações de viagem, rações secas,
                          rações de ferro]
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
