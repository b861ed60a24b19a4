# yaml-language-server: $schema=../../schemas/ruleset.schema.json
# Old Dragon 2: what each name is called, in English and in Portuguese. Any of these can be typed.
words:
  en:
    ac: AC
    hp: HP
    max_hp: max HP
    xp: XP
    mod: modifier
    slots_left: {word: places left, one: 1 place left, many: X places left}
    score_modifiers: modifiers
    some_weapon: common weapon
    dex_save: Dexterity save
    con_save: Constitution save
    wis_save: Wisdom save
    class: {word: class, one: X}
    race: {word: race, one: X}
    favoured_save: {word: favoured save, one: X}
    talent: {word: talent, one: X}
    spell: {word: spell, one: X}
    ware: {word: ware, one: X}
    weapon: {word: weapon, one: X}
    actions.buy.results.cost: {word: cost, many: X gp}
  pt:
    ties_hit: empate acerta
    surprised_on_low: surpresa com valor baixo
    hp_stop_at_zero: PV param em zero
    knocked_out_turns: turnos de nocaute
    ability_style: estilo de atributos
    xp_always_capped: XP sempre limitada
    third_circle_at_17: terceiro círculo com 17
    left_out: o que ficou de fora
    contests: testes resistidos
    poison: veneno
    dead: {word: morto, gained: morre, lost: volta à vida}
    dying: morrendo
    agonising: agonizando
    knocked_out: {word: nocauteado, gained: vai a nocaute, lost: volta a si}
    paralysed: {word: paralisado, gained: sofre paralisia, lost: deixa a paralisia}
    fled: fugiu
    prone: {word: caído, gained: cai, lost: levanta-se}
    entangled: {word: enredado, gained: enreda-se, lost: desenreda-se}
    blind: {word: cego, gained: perde a visão, lost: volta a ver}
    in_the_dark: no escuro
    fleeing: fugindo
    withdrawing: recuando
    disturbed: {word: perturbado, gained: perde a concentração, lost: recobra a concentração}
    surprised: {word: surpreso, gained: sofre surpresa, lost: recobra-se da surpresa}
    overloaded: {word: sobrecarregado, gained: leva carga demais, lost: alivia a carga}
    exhausted: {word: exausto, gained: sente exaustão, lost: deixa a exaustão}
    resting: descansando
    in_bed: em repouso
    lit: {word: aceso, agrees: true}
    lapsed: em falta com a fé
    counted: {word: contado, gained: entra na conta, lost: sai da conta}
    asleep: dormindo
    charmed: {word: enfeitiçado, gained: cai no feitiço, lost: sai do feitiço}
    shielded: com escudo arcano
    magically_lit: luz mágica
    silenced: {word: silenciado, gained: cai em silêncio, lost: recobra a voz}
    invisible: invisível
    strengthened: {word: fortalecido, gained: ganha força, lost: perde a força mágica}
    seeing_heat: com infravisão
    slowed: {word: lento, gained: sofre lentidão, lost: deixa a lentidão}
    hastened: {word: acelerado, gained: ganha velocidade, lost: perde a velocidade}
    flying: voando
    blessed: {word: abençoado, gained: recebe a bênção, lost: perde a bênção}
    profaned: {word: profanado, gained: sofre a profanação, lost: livra-se da profanação}
    weapon_blessed: com arma abençoada
    vested: com roupa encantada
    prayed_for: favorecido pela oração
    prayed_against: visado pela oração
    diseased: doente
    swarmed: sob enxame
    warded_from_missiles: protegido de projéteis
    warded_from_chaos: protegido do caos
    warded_from_law: protegido da ordem
    warded_from_weather: protegido da temperatura
    warded_from_energy: resistente à energia
    emboldened: {word: destemido, gained: ganha coragem, lost: perde a coragem mágica}
    in_sanctuary: em santuário
    mirrored: com reflexos
    spider_footed: com patas de aranha
    levitating: levitando
    seeing_the_invisible: vendo o invisível
    breathing_water: respirando na água
    wielding_a_spirit_hammer: com martelo espiritual
    volley: disparar
    strike: golpear
    brawl: brigar
    casting_disturbed: conjuração perturbada
    casting_shaken: conjuração abalada
    acid_weakens: o ácido enfraquece
    acid_bites: o ácido corrói
    last_breath: último suspiro
    agony: agonia
    half_are_out: metade está fora
    light_burns: a luz queima
    light_fails: a luz se apaga
    dungeon_toil: cansaço na masmorra
    no_rest: sem descanso
    dungeon_visitors: visitas na masmorra
    natural_healing: cura natural
    new_character: personagem novo
    new_monster: monstro novo
    new_maximum: máximo novo
    edge_used: usou lâmina
    point_used: usou ponta
    first_weapon: primeira arma
    woken: acordado
    given_away: denunciou-se
    swarm_stings: o enxame pica
    adjustment: ajuste
    rolls_under: rola abaixo
    connects: acerta
    with_extra: com extras
    turn: turno
    hour: hora
    day: dia
    round: rodada
    steps_of_ease: passos de facilidade
    adjustments: ajustes de teste
    terrains: terrenos
    scores: valores de atributo
    races: raças
    classes: classes
    fighter_levels: níveis de guerreiro
    cleric_levels: níveis de clérigo
    thief_levels: níveis de ladrão
    mage_levels: níveis de mago
    monster_levels: níveis de monstro
    milestones: {word: marcos, gender: masculine plural}
    talent_turns: turnos do talento
    circles: círculos
    first_arcane_spells: magias arcanas iniciais
    spells: magias
    bandit: bandido
    bugbear: bugbear
    cultist: cultista
    dog: cão
    gargoyle: gárgula
    ghoul: ghoul
    giant_ant: formiga gigante
    gnoll: gnoll
    goblin: goblin
    gorilla: gorila
    griffon: grifo
    skeleton: esqueleto
    claws: garras
    fists: pancadas
    cudgel: cacete
    involuntary: involuntário
    tests: testes
    saves: jogadas de proteção
    attacks: ataques
    melee: corpo a corpo
    missile: à distância
    moving: deslocar-se
    action: ação
    one_attack: um ataque
    to_hit: rolagem de ataque
    damage: dano
    takes_long: demora
    spent: gastas
    spends_a_spell: gasta uma magia
    effect: efeito
    classic: clássico
    heroic: heroico
    double: duplo
    peasant: camponês
    racial: racial
    hp: PV
    max_hp: PV máximos
    hit_dice: {word: DV, also: [dados de vida]}
    morale: {word: moral, also: [MO]}
    is_large: é grande
    is_undead: é morto-vivo
    is_humanoid: é humanoide
    foe_of_dwarves: inimigo dos anões
    notes: anotações
    acid: ácido
    class: {word: classe, gender: feminine, one: X}
    race: {word: raça, gender: feminine, one: X}
    level: nível
    xp: XP
    alignment: alinhamento
    str: {word: FOR, also: [Força]}
    dex: {word: DES, also: [Destreza]}
    con: {word: CON, also: [Constituição]}
    int: {word: INT, also: [Inteligência]}
    wis: {word: SAB, also: [Sabedoria]}
    cha: {word: CAR, also: [Carisma]}
    favoured_save: {word: JP escolhida, gender: feminine, one: X}
    masteries: maestrias
    traps: armadilha
    locks: arrombar
    climbing: escalar
    stealth: furtividade
    pilfering: punga
    gear: equipamento
    gold: {word: PO, also: [ouro]}
    silver: {word: PP, also: [prata]}
    copper: {word: PC, also: [cobre]}
    spellbook: magias do grimório
    prepared: memorizadas
    cast_today: conjuradas hoje
    images: imagens
    blessing: bênção
    sleep_left: sono restante
    name: nome
    side: lado
    moves_spent: movimentos gastos
    strikes_spent: ataques gastos
    turnings_spent: afastamentos gastos
    readings_spent: leituras gastas
    detections_spent: detecções gastas
    is_defenceless: está indefeso
    is_up: está de pé
    wavers: pode fraquejar
    is_a_monster: é monstro
    is_a_living_character: é personagem vivo
    is_defeated: foi derrotado
    power: poder
    has_abilities: tem atributos
    strength: {word: Força atual, also: [força]}
    str_mod: mod FOR
    dex_mod: mod DES
    con_mod: mod CON
    int_mod: mod INT
    wis_mod: mod SAB
    cha_mod: mod CAR
    base_attack: {word: BA, also: [base de ataque]}
    base_save: {word: JP, also: [jogada de proteção]}
    xp_for_level: XP do nível
    xp_for_next: XP do próximo nível
    may_gain_level: pode subir de nível
    dex_save: JPD
    con_save: JPC
    wis_save: JPS
    has_talents: tem talentos
    talent_points: pontos de talento
    sneak_multiplier: multiplicador furtivo
    own_movement: movimento próprio
    movement: {word: movimento, also: [MV]}
    search: procurar
    listen: ouvir
    hide: esconder
    find_secret_door: achar porta secreta
    study_stonework: examinar pedra
    purse: bolsa
    kilos: quilos
    arms_load: carga de armas
    load: carga
    has_backpack: tem mochila
    max_load: carga máxima
    has_tools: tem ferramentas
    protection: proteção
    is_overarmoured: usa armadura indevida
    ac: CA
    weapon: {word: arma, gender: feminine, one: X}
    launcher: arma de distância
    shield: escudo
    ammunition: munição
    blow: golpe
    shot: tiro
    is_armed: está armado
    both_hands_full: mãos ocupadas
    parries_with: apara com
    melee_bonus: BAC
    missile_bonus: BAD
    natural_attacks: ataques naturais
    attacks_in_all: ataques por rodada
    is_a_person: é pessoa
    can_sleep: pode dormir
    talent: {word: talento, one: X}
    no_slots: sem vagas
    first_slots: vagas de 1º
    second_slots: vagas de 2º
    third_slots: vagas de 3º
    extra_third: extra de 3º
    fourth_slots: vagas de 4º
    fifth_slots: vagas de 5º
    moves: movimentos
    strikes: ataques restantes
    turnings: afastamentos
    readings: leituras
    detections: detecções
    monster: monstro
    fighter: guerreiro
    cleric: clérigo
    thief: ladrão
    mage: mago
    human: humano
    elf: elfo
    dwarf: anão
    halfling: halfling
    half_elf: meio-elfo
    gnome: gnomo
    neutral: neutro
    lawful: ordeiro
    chaotic: caótico
    dagger: adaga
    halberd: alabarda
    short_bow: arco curto
    long_bow: arco longo
    hunting_arrows: flechas de caça
    war_arrows: flechas de guerra
    javelin: azagaia
    hand_crossbow: besta de mão
    small_bolts: virotes pequenos
    crossbow: besta
    bolts: virotes
    staff: {word: bordão, also: [cajado]}
    scimitar: cimitarra
    bastard_sword: espada bastarda
    short_sword: espada curta
    long_sword: espada longa
    sling: funda
    spear: lança
    lance: lança montada
    mace: maça
    axe: machado
    battle_axe: machado de batalha
    flail: mangual
    hammer: martelo
    war_hammer: martelo de batalha
    greatsword: montante
    pike: pique
    club: {word: porrete, also: [clava]}
    padded_armour: armadura acolchoada
    leather_armour: armadura de couro
    studded_leather: {word: couro batido, also: [armadura de couro batido]}
    chain_mail: cota de malha
    plate_armour: armadura de placas
    full_plate: armadura completa
    manacles: algemas
    holy_water: água benta
    whistle: apito
    grapnel: arpéu
    padlock: cadeado
    winter_blanket: coberta de inverno
    rope: corda
    chain: corrente
    ladder: escada
    mirror: espelho
    thieves_tools: ferramentas de ladrão
    spikes: cravos
    chalk: giz
    grimoire: grimório
    lamp: lamparina
    lantern: {word: lanterna, also: [lanterna furta-fogo]}
    mallet: martelo de pregos
    cloak: manto
    oil: óleo
    shovel: {word: pá, also: [picareta]}
    crowbar: pé de cabra
    flint: pederneira
    quill_and_ink: pena e tinta
    parchment: pergaminho
    ration: {word: ração, also: [ração de viagem]}
    net: rede
    bedroll: saco de dormir
    holy_symbol: símbolo divino
    tent: tenda
    torches: tochas
    explorers_outfit: traje de exploração
    noble_outfit: traje nobre
    winter_outfit: traje de inverno
    pole: vara
    candles: velas
    pouch: algibeira
    quiver: aljava
    small_barrel: barril pequeno
    large_barrel: barril grande
    backpack: mochila
    waterskin: odre
    map_case: porta-mapas
    sack: saco de estopa
    chosen: escolhido
    price: preço
    quantity: quantidade
    held: na mão
    not_worn: não vestido
    worn_on: vestido em
    armour: armadura
    is_shield: é escudo
    in_two_hands: com duas mãos
    group: grupo de armas
    two_handed: de duas mãos
    range: alcance
    thrown: de arremesso
    only_thrown: só de arremesso
    natural: natural
    times: vezes
    bonus: bônus
    damage_bonus: bônus de dano
    burns: queima
    turns_left: turnos restantes
    takes_oil: usa óleo
    is_oil: é óleo
    is_backpack: é mochila
    is_thieves_tools: é ferramenta de ladrão
    like: como
    owner: dono
    blows_spent: golpes gastos
    size: tamanho
    is_ammunition: é munição
    for_melee: de corpo a corpo
    is_weapon: é arma
    draws_blood: corta ou perfura
    needs_both_hands: pede as duas mãos
    melee_damage: dano corpo a corpo
    is_of_a_mastered_group: é de grupo com maestria
    is_mastered: tem maestria
    mastery: maestria
    fuel: combustível
    blows: golpes
    in_use: em uso
    nowhere: lugar nenhum
    body: corpo
    arm: braço
    head: cabeça
    neck: pescoço
    feet: pés
    none: nenhum
    slashing: cortante
    piercing: perfurante
    blunt: impactante
    shooting: de disparo
    arrows: flechas
    turns_active: turnos sem descanso
    members: membros
    morale_checks_spent: testes de moral feitos
    losses: baixas
    morale_due: moral a testar
    characters: personagens
    morale_checks: testes de moral
    place: lugar
    terrain: terreno
    danger: perigo
    unlit: sem luz própria
    fighting: em combate
    creatures: criaturas
    items: itens
    sides: lados
    flame: chama
    is_dark: está escuro
    xp_defeated: XP dos derrotados
    dungeon: masmorra
    wilderness: ermos
    settlement: povoado
    plain: planície
    hill: colina
    forest: floresta
    desert: deserto
    glacier: geleira
    swamp: pântano
    mountain: montanha
    test: {word: teste, also: [testar]}
    actor: {word: quem age, also: [ator]}
    success: sucesso
    failure: falha
    ability: atributo
    score: valor
    difficulty: dificuldade
    normal: normal
    easy: fácil
    very_easy: muito fácil
    hard: difícil
    very_hard: muito difícil
    need: precisa de
    ease: facilidade
    total: total
    save: {word: proteger-se, also: [resistir]}
    kind: tipo
    surprise: surpresa
    alert: alerta
    chance: chance
    die: dado
    caught: flagrado
    initiative: iniciativa
    with_the_monsters: com os monstros
    before_the_monsters: antes dos monstros
    after_the_monsters: depois dos monstros
    move: {word: mover, also: [manobra, correr]}
    moved: moveu-se
    withdraw: recuar
    back_off: afastar-se
    flee: fugir
    run: corrida
    attack: {word: ataque, also: [atacar]}
    target: alvo
    parried: aparado
    hit: acertou
    fumble: erro crítico
    miss: errou
    charge: investida
    from_behind: pelas costas
    sneak: furtivo
    multiplier: multiplicador
    target_helpless: alvo indefeso
    unwieldy: arma inadequada
    unarmed_foe: alvo desarmado
    wielded: empunhada
    blow_struck: golpe dado
    lands: atinge
    shatter: inutilizar
    helpless: indefeso
    critical: crítico
    weapon_bonus: bônus da arma
    minimum: mínimo
    wound: ferimento
    shoot: {word: disparo, also: [atirar, arremessar]}
    turned_aside: desviado
    cover: cobertura
    distant: distante
    into_melee: alvo engajado
    loose: soltar
    punch: {word: soco, also: [nocautear]}
    armed_foe: alvo armado
    out_cold: apaga
    drop: queda do alvo
    throw_at_area: ataque em área
    metres: metros
    astray: desvio
    direction: direção
    holds: resiste
    breaks: debanda
    due: devido
    rout: debandada
    hurt: ferir
    standing: de pé
    amount: quanto
    harm: dano sofrido
    aid_spent: ajuda gasta
    now: agora
    lose: perder
    agonise: agonizar
    clings: agarra-se à vida
    hold_on: aguentar
    heal: curar
    mend: restaurar
    recover: recuperar
    healed: PV curados
    fall: {word: queda, also: [cair]}
    obstacles: obstáculos
    nimble: ágil
    burn: fogo
    spreads: alastra-se
    dice: dados
    spreading: alastramento
    corrode: corroer
    halved: pela metade
    cling: grudar
    explore: explorar
    time: tempo
    rest: descansar
    rested: descansados
    sit: sentar
    count_afresh: zerar a conta
    notice: perceber
    task: tarefa
    works: funciona
    force_door: forçar porta
    kindle: acender
    item: item
    use_one: gastar um
    fill: encher
    douse: apagar
    doused: apagado
    dark: escuro
    wandering: monstros errantes
    encounter: encontro
    quiet: nada aparece
    comes: vem algo
    reaction: reação
    hostile: hostil
    threatening: ameaça
    indifferent: indiferente
    friendly: amigável
    mod: modificador
    charisma: Carisma do porta-voz
    travel: viajar
    lost: perdidos
    on_course: no rumo
    way: caminho
    open_country: campo aberto
    trail: trilha
    road: estrada
    forced: marcha forçada
    hexes: hexes
    points: pontos
    cost: custo
    actions.buy.results.cost: {word: custo, many: X PO}
    company: companhia
    forage: buscar comida
    camp: acampar
    interrupted: interrompido
    morning: amanhece
    safe: seguro
    indoors: sob teto
    lie_down: deitar
    sleeps: dormem
    get_up: levantar
    break_camp: levantar acampamento
    roll_ability: sortear atributo
    style: estilo
    leaning: tendência
    strong: forte
    weak: fraco
    roll_dice_to_place: sortear dados para distribuir
    fill_ability: preencher atributo
    is_strong: é o forte
    is_weak: é o fraco
    rolled: rolado
    note: anotar
    roll_up: criar personagem
    is_new: é novo
    later_levels: níveis seguintes
    toughen: enrijecer
    catch_up: pôr em dia
    income: renda inicial
    pocket: embolsar
    first_spell: primeira magia
    write_it: escrever
    roll_hit_die: sortear dado de vida
    hit_die: dado de vida
    gain: ganho
    award: {word: distribuir XP, also: [premiar, dar XP, dar experiência]}
    treasure: tesouro
    monsters: monstros
    share: parte
    each: cada um
    tally: registrar
    gain_xp: ganhar XP
    learning: aprendizado
    ready: pronto
    gain_level: subir de nível
    rise: subir
    cap: teto
    master: ganhar maestria
    mastered: dominada
    turn_undead: {word: afastar mortos-vivos, also: [afastar]}
    targets: alvos
    undead: mortos-vivos
    withstand_turning: resistir ao afastamento
    dust: vira pó
    turned: afastado
    is_double: dados iguais
    crumble: esfarelar
    cure_instead: cura milagrosa
    spell: {word: magia, gender: feminine, one: X}
    healing: cura
    forget: esquecer
    count_it: contar
    use_talent: usar talento
    tools: ferramentas
    penalty: penalidade
    turns: turnos
    no_tools: sem ferramentas
    train: treinar
    read_magic: ler magias
    detect_magic: detectar magias
    rounds: rodadas
    appraise: avaliar
    worth: quanto vale
    buy: comprar
    ware: {word: mercadoria, gender: feminine, one: X}
    scarce: escassez
    copper_left: cobre que sobra
    get: receber
    draw: {word: sacar, also: [empunhar]}
    put_away: guardar
    take_up: pegar
    learn: aprender
    prepare: {word: memorizar, also: [preparar]}
    arcane: arcana
    circle: círculo
    slots: vagas
    in_mind: na memória
    used: usadas
    slots_left: {word: vagas restantes, one: resta 1 vaga, many: restam X vagas}
    memorise: decorar
    let_go: abrir mão
    cast: {word: conjurar, also: [lançar]}
    spell_lost: magia perdida
    spell_cast: magia conjurada
    seen_again: visível de novo
    narrate: narrar
    tell: dizer
    enchant: encantar
    on_self: em si
    on_each: em cada um
    bewitch: afetar
    resists: resistiu
    affected: afetado
    resisted: cabe JP
    saved: jogada
    for_a_time: por um tempo
    for_good: de vez
    dodge: esquivar
    aim: mirar
    bar_the_way: travar a passagem
    befriend: cativar
    light_or_blind: iluminar ou cegar
    darkens: escurece
    put_out: extinguir
    snuff: abafar
    scorch: chamuscar
    loose_missiles: soltar mísseis
    missiles: mísseis
    each_gets: cada um leva
    the_rest: o resto
    strike_with_missiles: atingir com mísseis
    target_shielded: alvo com escudo arcano
    put_to_sleep: adormecer
    charge_up: carregar
    weakest_first: os mais fracos primeiro
    nod_off: cair no sono
    use_up: consumir
    cure: sarar
    patient: paciente
    wound_by_touch: ferir pelo toque
    loose_acid: soltar ácido
    bite: mordida
    make_images: criar reflexos
    appear: aparecer
    bless_one: dar a bênção
    grant: conceder
    lend_aid: dar ajuda
    bless_fruit: abençoar frutos
    fruits: frutos
    swing_spirit_hammer: golpear com o martelo espiritual
    hold_fast: imobilizar
    most: no máximo
    explode: explodir
    loose_flames: soltar chamas
    first: primeiro
    second: segundo
    strike_with_flame: atingir com chama
    loose_lightning: soltar o raio
    leap: salto
    last_leap: último salto
    third: terceiro
    draw_lightning: atrair o raio
    unweave: desfazer a magia
    call_helpers: chamar criaturas
    call_swarm: chamar o enxame
    sting: picar
    cure_illness: sarar a doença
    cause_illness: adoecer
    days: dias
    pray_over: orar
    allies: aliados
    foes: inimigos
    key: linha
    value: resultado
    food: comida
    encounter_die: dado de encontro
    modifier: modificador do atributo
    xp_bonus: bônus de XP
    largest_weapon: maior arma
    levels: {word: níveis, gender: masculine plural}
    magic: tipo de magia
    divine: divina
    heaviest_armour: armadura mais pesada
    specialist_xp: XP especial
    fourth: quarto
    fifth: quinto
    turning: afastamento
    special: especial
    duration: duração
    grants: concede
    dex_halves: JPD reduz
    con_negates: JPC evita
    wis_negates: JPS nega
    stopped_by: evitada por
    turns_a_level: turnos por nível
    who_they_are: quem é
    abilities: atributos
    in_a_fight: no combate
    talents: talentos
    coins: moedas
    as_a_monster: como monstro
    particulars: detalhes
    go: vez
    any_weapon: arma qualquer
    appearing: encontro
    can_pack: dá para a mochila
    casting_ability: atributo de conjuração
    choose_class: escolher classe
    choose_race: escolher raça
    choose_save: escolher JP
    chooses_a_save: escolhe uma JP
    chosen_save: JP com bônus
    creature: criatura
    cures: cura milagrosa
    equip: equipar
    first_level: primeiro nível
    free_slots: espaços livres
    has_a_class: tem classe
    highest_circle: maior círculo
    highest_talent: maior talento
    how_many: quantos
    hp_bonus: bônus de PV
    hurled: projétil
    is_specialised: é especialista
    kept: guardado
    large: grande
    leather: couro
    mail: malha
    masteries_left: maestrias a escolher
    mastery_level: nível de maestria
    mastery_up_to: maestria até o nível
    may_wear_mail: pode usar malha
    medium: média
    monsters_use_all_attacks: monstros usam todos os ataques
    one: um
    only_blunt: só armas impactantes
    other: outro
    outfit: comprar kit
    own_damage: dano próprio
    pack: bagagem
    parries: apara
    readiness: prontidão
    receive: receber
    roll_abilities: rolar atributos
    scene: cena
    senses_magic: percebe magia
    shields: usa escudo
    small: pequena
    sneaks: ataca furtivamente
    swap_abilities: trocar atributos
    talents_gained: pontos de talento usados
    tool: ferramenta
    turns_undead: afasta mortos-vivos
    undecided: a escolher
    unnamed_weapon: arma sem nome
    unnamed_weapons: armas sem nome
    usual_tool: ferramenta usual
    usual_weapon: arma usual
    xp_needed: XP necessária
    actions.outfit.steps.arm: armar
    actions.outfit.steps.food: comida
    actions.outfit.steps.light: iluminação
    some_weapon: arma comum
    spells_and_places: magias
    first_aid: primeiros socorros
    paralysis: paralisia
    exploring: explorando
    set_out: partir
    enchanted: {word: encantado, gained: recebe o encanto, lost: perde o encanto}
    resistible: resistível
    barred_save: JP vedada
    is_small: é pequena
    against_energy: contra energia
    against_fear: contra medo
    aimed_effect: efeito com alvo
    at_an_image: mira um reflexo
    bed_down: recolher-se
    break_the_peace: quebrar a paz
    cast_on: conjurada sobre
    dares: ousar
    dice_of_heat: dados de calor
    disarming: desarmando
    encamped: acampamento montado
    night_checked: noite testada
    night_rolled: teste da noite
    already_checked: encontro já testado
    for_a_power: por poder especial
    harmful_effect: efeito nocivo
    image_dispelled: reflexo dissipado
    image_struck: atingiu um reflexo
    levels_a_target: níveis por alvo
    monster_worth: valor do monstro
    no_figures: sem números
    on_eyes: nos olhos
    stays_awake: não dorme
    warded_off: não ousa atacar
    webbed: na teia
    xp_by_hit_dice: XP por dados de vida
    target_in_sanctuary: alvo em santuário
    target_mirrored: alvo com reflexos
    will: JPS de quem ataca
    anyone: qualquer um
    caster: quem conjura
    a_place: um lugar
    no_target: sem alvo
    too_many: alvos demais
    score_modifiers: modificadores
    foe_defeated: inimigo derrotado
    xp_owed: XP a distribuir
    paid: pago
    received: recebido
    no_coins: sem moedas
    give_coins: dar moedas
    change_purse: mexer na bolsa
    in_gold: em ouro
    in_silver: em prata
    in_copper: em cobre
    count_defeat: contar a derrota
    gold_pieces: peças de ouro
    silver_pieces: peças de prata
    copper_pieces: peças de cobre
    fill_purse: guardar na bolsa
    coin: moeda
    of_gold: de ouro
    of_silver: de prata
    of_copper: de cobre
    coins_taken: moedas recolhidas
    # Spells, their ranges and their durations
    bless: abençoar
    open: abrir
    divination: adivinhação
    aid: ajuda
    bestow_curse: amaldiçoar
    plant_growth: ampliar plantas
    walk_on_water: andar sobre as águas
    animate_corpses: animar cadáveres
    imprisonment: aprisionamento
    trap_the_soul: aprisionar alma
    blessed_weapon: arma abençoada
    enchanted_weapon: arma encantada
    fire_trap: armadilha de fogo
    mind_barrier: barreira mental
    sticks_to_snakes: bastão em serpente
    fireball: bola de fogo
    good_fruit: bom fruto
    flesh_to_stone: carne em pedra
    cause_disease: causar doenças
    cause_wounds: causar ferimentos
    cause_serious_wounds: causar ferimentos graves
    cause_critical_wounds: causar ferimentos críticos
    hold_portal: cerrar portas
    meteor_shower: chuva de meteoros
    clairvoyance: clarividência
    clone: clone
    commune: comunhão
    antimagic_shell: concha antimagia
    confusion: confusão
    conjure_animals: conjurar animais
    consecrate: consagrar
    constriction: constrição
    control_weather: controlar o clima
    summon_insects: convocar insetos
    call_lightning: convocar relâmpagos
    create_food: criar alimentos
    create_passages: criar passagens
    create_water: criar água
    cure_disease: curar doenças
    cure_wounds: curar ferimentos
    cure_serious_wounds: curar ferimentos graves
    cure_critical_wounds: curar ferimentos críticos
    wish: desejo
    disintegrate: desintegrar
    detect_alignment: detectar alinhamento
    detect_traps: detectar armadilhas
    detect_invisibility: detectar invisibilidade
    floating_disc: disco flutuante
    dispel_magic: dissipar magia
    dispel_chaos: dissipar o caos
    enchant_item: encantar item
    charm_monster: enfeitiçar monstros
    charm_person: enfeitiçar pessoas
    arcane_shield: escudo arcano
    darkness: escuridão
    continual_darkness: escuridão contínua
    freezing_sphere: esfera gélida
    prismatic_sphere: esfera prismática
    speak_with_animals: falar com animais
    speak_with_monsters: falar com monstros
    speak_with_the_dead: falar com mortos
    speak_with_plants: falar com plantas
    flame_arrow: flecha de chamas
    acid_arrow: flecha ácida
    arcane_strength: força arcana
    hold_monster: imobilizar monstros
    hold_person: imobilizar pessoas
    spell_immunity: imunidade à magia
    infravision: infravisão
    invisibility: invisibilidade
    invisibility_within_3_m: invisibilidade 3 metros
    summon_creatures: invocar criaturas
    mud_to_rock: lama em pedra
    slow: lentidão
    read_languages: ler idiomas
    levitation: levitação
    locate_objects: localizar objetos
    light: luz
    continual_light: luz contínua
    astral_spell: magia astral
    spiritual_hammer: martelo espiritual
    fear: medo
    message: mensagem
    polymorph: metamorfose
    polymorph_self: metamorfosear-se
    instant_meteors: meteoros instantâneos
    quest: missão
    wall_of_energy: muralha de energia
    wall_of_iron: muralha de ferro
    burning_hands: mãos flamejantes
    magic_missiles: mísseis mágicos
    neutralise_poison: neutralizar veneno
    deadly_fog: névoa mortal
    arcane_eye: olho arcano
    prayer: oração
    holy_word: palavra sagrada
    power_word_stun: palavra do poder atordoar
    power_word_kill: palavra do poder matar
    part_water: partir água
    secret_passage: passagem secreta
    spider_feet: patas de aranha
    stone_to_flesh: pedra em carne
    rock_to_mud: pedra em lama
    penance: penitência
    extrasensory_perception: percepção extrassensorial
    permanence: permanência
    dimension_door: porta dimensional
    gate: portal
    insect_plague: praga de insetos
    profane: profanar
    guard_fortress: proteger fortalezas
    protection_from_chaos: proteção contra o caos
    protection_from_law: proteção contra a ordem
    protection_from_missiles: proteção contra projéteis
    protection_from_temperature: proteção contra temperatura
    purify_food: purificar alimentos
    soft_fall: queda suave
    arcane_vessel: recipiente arcano
    mirror_images: reflexos
    lightning_bolt: relâmpago
    remove_curse: remover maldição
    remove_fear: remover medo
    remove_quest: remover missão
    resist_energy: resistir à energia
    water_breathing: respirar na água
    restoration: restauração
    reverse_gravity: reverter gravidade
    raise_dead: reviver mortos
    enchanted_vestment: roupa encantada
    sanctuary: santuário
    silence: silêncio
    simulacrum: simulacro
    sleep: sono
    symbol: símbolo
    symbol_of_warding: símbolo de proteção
    web: teia
    telekinesis: telecinesia
    teleport: teleporte
    ice_storm: tempestade glacial
    earthquake: terremoto
    lock: trancar
    haste: velocidade
    ventriloquism: ventriloquismo
    vision: visão
    true_seeing: visão da verdade
    fly: voo
    touch: toque
    6 turns: 6 turnos
    permanent: permanente
    2 turns: 2 turnos
    instant: instantânea
    2 turns + 1 a level: 2 turnos + 1 por nível
    1 turn a level: 1 turno por nível
    1 turn: 1 turno
    12 turns: 12 turnos
    2d6 turns: 2d6 turnos
    personal: pessoal
    12 rounds: 12 rodadas
    concentration: concentração
    1 round a level: 1 rodada por nível
    1 turn + 1 a level: 1 turno + 1 por nível
    3 turns: 3 turnos
    1.5 m: 1,5 m
    6 turns + 1 a level: 6 turnos + 1 por nível
    1d4 turns + 1 a level: 1d4 turnos + 1 por nível
    24 hours: 24 horas
    18 m + 2 m a level: 18 m + 2 m por nível
    3 m + 1.5 m a level: 3 m + 1,5 m por nível
    1d6 turns + 1 a level: 1d6 turnos + 1 por nível
    3 m + 1 a level: 3 m + 1 por nível
    5 m a level: 5 m por nível
    3 m a level: 3 m por nível
    1 day: 1 dia
    10 m a level: 10 m por nível
    4d4 turns: 4d4 turnos
    48 turns: 48 turnos
    6 rounds: 6 rodadas

sheets:
  creature:
    known_as:                 # The headings of people's spreadsheets.
      hp: [hit points, pontos de vida]
      ac: [armour class, armor class, classe de armadura]
      hit_dice: [HD, dados de vida]
      base_save: [jogada de proteção, save]
      morale: [MO, ML]
      movement: [MV, move]
      xp: [experience, experiência]
      appearing: [encontro, encontros, no appearing, number appearing]
      notes: [otherwise]
  item:
    known_as:
      gold_pieces: [gp, gold, gold coins, po, ouro, moedas de ouro]
      silver_pieces: [sp, silver, silver coins, pp, prata, moedas de prata]
      copper_pieces: [cp, copper, copper coins, pc, cobre, moedas de cobre]
      some_weapon: [arma, weapon]
      hurled: [pedrada, cuspe, baforada]
      short_bow: [arco, bow]
