# yaml-language-server: $schema=../../schemas/ruleset.schema.json
# Three classes and a price list for the Resumão, which has neither. All are made up for these examples.
format: 1
extends: resumao
edition: 2

add:
  tables.callings:
    rows:
      none: {hit_die: 1d6, levels: warden_levels, chants: false}
      warden: {hit_die: 1d8, levels: warden_levels, chants: false, modifies: {any_attack: +1}}
      wrecker: {hit_die: 1d6, levels: wrecker_levels, chants: false, modifies: {ac: +1}, while: armour == nothing}
      tide_singer: {hit_die: 1d4, levels: wrecker_levels, chants: true}
  tables.warden_levels:
    rows:
      1: {bonus: 0, save: 14}
      2: {bonus: 1, save: 14}
      3 or more: {bonus: 2, save: 12}
  tables.wrecker_levels:
    rows:
      1-2: {bonus: 0, save: 13}
      3 or more: {bonus: 1, save: 11}
  tables.score_modifiers:
    helper: true
    rows: {5 or less: -2, 6-8: -1, 9-12: 0, 13-15: 1, 16 or more: 2}
  tables.wares:
    about: {en: Prices in silver., pt: Preços em prata.}
    rows:
      dagger: {price: 3}
      spear: {price: 4}
      sword: {price: 12}
      bow: {price: 20}
      arrows: {price: 4}
      leather: {price: 20}
      mail: {price: 60}
      shield: {price: 8}
      backpack: {price: 4}
      torches: {price: 1}
      preserved_rations: {price: 2}

  sheets.creature.fields.calling: {row_of: callings, binds: true}
  sheets.creature.fields.level: {type: integer, default: 0, min: 0}
  sheets.creature.fields.silver: {type: integer, default: 0, min: 0}
  sheets.creature.fields.has_rolled: {type: flag, helper: true}
  sheets.creature.derived.may_gain_level: calling != none and xp >= 500 * level

  actions.roll_up:
    about: {en: Roll the six modifiers and the savings., pt: Role os seis modificadores e as economias.}
    roles: [actor]
    steps:
      strength: {do: roll_modifier, with: {ability: str}}
      dexterity: {do: roll_modifier, with: {ability: dex}}
      constitution: {do: roll_modifier, with: {ability: con}}
      intelligence: {do: roll_modifier, with: {ability: int}}
      wisdom: {do: roll_modifier, with: {ability: wis}}
      charisma: {do: roll_modifier, with: {ability: cha}}
      savings: {roll: 3d6 x 10}
      pocket: {set: actor.silver, to: savings}
      note: {set: actor.has_rolled, to: true}
  actions.roll_modifier:
    helper: true
    roles: [actor]
    inputs:
      ability: {one_of: [str, dex, con, int, wis, cha]}
    steps:
      score: {roll: 3d6}
      note: {set: actor.(ability), to: score_modifiers(score)}

  actions.choose_calling:
    about: {en: Choose one of the three classes., pt: Escolha uma das três classes.}
    roles: [actor]
    inputs:
      calling: {row_of: callings, required: true}
    refuse:
      none: {when: calling == none, say: {en: That is no choice., pt: Isso não é uma opção.}}
      too_late: {when: actor.level > 0, say: {en: They have a class already., pt: A classe já foi escolhida.}}
    steps:
      note: {set: actor.calling, to: calling}

  actions.gain_level:
    about: {en: "A level takes 500 XP, and gives a hit die.", pt: "Um nível custa 500 XP, e dá um dado de vida."}
    roles: [actor]
    refuse:
      too_soon: {when: not actor.may_gain_level, say: {en: They need more experience., pt: Falta experiência.}}
    steps:
      gain: {roll: actor.calling.hit_die, modifiers: {con: actor.con}, then: {minimum: "max(it, 1)"}}
      rise: {set: actor.level, to: actor.level + 1}
      toughen: {set: actor.max_hp, to: if actor.level == 1 then gain else actor.max_hp + gain}
      mend: {set: actor.hp, to: "min(actor.max_hp, actor.hp + gain)"}
      sharpen: {set: actor.bonus, to: actor.calling.levels(actor.level).bonus}
      target_number: {value: actor.calling.levels(actor.level).save}
      doom: {set: actor.doom, to: target_number}
      ray: {set: actor.ray, to: target_number}
      hold: {set: actor.hold, to: target_number}
      blast: {set: actor.blast, to: target_number}
      spell: {set: actor.spell, to: target_number}
      sing_more: {set: actor.spells_a_day, to: actor.level, when: actor.calling.chants}
    results: {gain: gain}

  actions.award:
    about: {en: Share experience among the players., pt: Divide a experiência entre os jogadores.}
    roles: [side]
    inputs:
      xp: {type: integer, min: 1}
    steps:
      players: {count: it.player and it.present, over: side.members}
      share: {value: "floor(xp / max(1, players))"}
      note: {set: it.xp, to: it.xp + share, for_each: side.members, where: it.player and it.present}
    results: {share: share}

  actions.buy:
    about: {en: Buy something from the price list., pt: Compre algo da lista de preços.}
    roles: [actor]
    inputs:
      ware: {row_of: wares, required: true}
    refuse:
      too_dear: {when: ware.price > actor.silver, say: {en: They cannot afford it., pt: O dinheiro não dá.}}
    steps:
      pay: {set: actor.silver, to: actor.silver - ware.price}
      get: {make: ware, to: actor.gear}
      take_up: {set: actor.spare_weapon.held, to: true, when: actor.weapon == nothing and actor.launcher == nothing}
    results: {price: ware.price}

  making:
    characters: player
    with: {player: true, hp: 1}
    steps:
      roll_up: player and level == 0 and size(gear) == 0 and not has_rolled
      choose_calling: has_rolled and calling == none
      gain_level: may_gain_level and not scene.fighting
      buy: has_rolled and level > 0 and spare_weapon == nothing
  screen.offers.buy: silver > 0 and not scene.fighting
  screen.offers.award: not scene.fighting
  screen.catalogues: {wares: [price]}
  screen.sheets.creature.career: [calling, level, silver]

words:
  en:
    calling: class
    callings: classes
  pt:
    calling: classe
    callings: classes
    none: nenhuma
    warden: guarda do farol
    wrecker: saqueador de naufrágios
    tide_singer: cantor da maré
    warden_levels: níveis de guarda
    wrecker_levels: níveis de saqueador
    score_modifiers: modificadores dos valores
    hit_die: dado de vida
    levels: níveis
    level: nível
    chants: canta
    wares: mercadorias
    ware: mercadoria
    price: preço
    silver: prata
    career: carreira
    has_rolled: já rolou
    may_gain_level: pode subir de nível
    roll_up: rolar personagem
    roll_modifier: rolar modificador
    strength: força
    dexterity: destreza
    constitution: constituição
    intelligence: inteligência
    wisdom: sabedoria
    charisma: carisma
    savings: economias
    pocket: embolsar
    note: anotar
    choose_calling: escolher classe
    too_late: tarde demais
    gain_level: subir de nível
    gain: ganho
    rise: subir
    toughen: fortalecer
    sharpen: afiar
    target_number: número-alvo
    sing_more: cantar mais
    award: dar experiência
    players: jogadores
    share: parte
    buy: comprar
    pay: pagar
    get: levar
    take_up: empunhar
