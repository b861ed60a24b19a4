# yaml-language-server: $schema=../../schemas/ruleset.schema.json
# Hora do Combate: what matters on the referee's screen. No rule reads it.
screen:
  health: {field: hp, harm: hurt, heal: heal, correct: correct_hit_points}
  bars: {hp: max_hp}
  recap: [xp, level]
  offers:                     # In this order, each to whoever would take it, if this is true of them.
    attack: scene.fighting
    shoot: scene.fighting and launcher != nothing
    move: scene.fighting
    first_aid: {any: it has bleeding, over: scene.creatures}
    give_healing: {any: scene.fighting and it.hp < it.max_hp, over: side.members}
    bleed_out: self has bleeding and not scene.fighting
    touch: scene.fighting
    feint: scene.fighting
    trip: scene.fighting
    disarm: scene.fighting
    overrun: scene.fighting
    chore: scene.fighting
    cast_mounted: mount != nothing
    check: true
    surprise: not scene.fighting
    mount: not scene.fighting or mount != nothing
    rest: not scene.fighting
    break_object: not scene.fighting
  character: {asks: [hp, level, bonus, speed, initiative, str, dex, con, reflex, will], with: {speed: 9}}
  monster: {asks: [hp, ac, damage, bonus, attacks, initiative, speed], with: {speed: 9}}
  sheets:
    creature:
      in_a_fight: [level, ac, other, bonus, damage, attacks, routine, initiative, speed, reach, mana]
      ability_modifiers: [str, dex, con, reflex, will]
      skill_bonuses: [deception, acrobatics, ride, medicine]
      where_they_stand: [cover, concealment, mount]
      particulars: [accelerated, trained_rider, hands_free, quick_mount, minion, xp, known_spells, notes]
    item:
      particulars: [damage, held, two_handed, ranged, range, reach, armor, not_worn, worn_on, shield]
  inventory:
    columns: [damage, armor, shield]
    load: [ac, speed]
    held: held
    weapons: damage != nothing
    draw: chore
  players:
    item_flags: [not_worn]
    actions:                  # What a player may do for their own character, each with the inputs that they may give.
      attack: []
      shoot: []
      touch: [ranged]
      feint: []
      trip: []
      disarm: []
      overrun: [only_pass]
      move: []
      chore: [task]
      first_aid: []
      mount: []
      guide_mount: []
      cast_mounted: [spell_level, cost]
  quiet: [spare_weapon, first_held, grip, both_hands_full, routine_size, given_ac, attacking, reins_paid, standard_left,
          move_left, is_down, is_floored, walks, castings, blood_checks, ride_checks, for_the_hand, place, quiet_hours]
  words:
    en: {str: Strength, dex: Dexterity, con: Constitution, reflex: Reflex, will: Will, xp: XP,
         sheets.creature.fields.other: other AC bonuses,
         sheets.creature.fields.bonus: attack bonus, chore: move action, hurt: damage, moved: move spent,
         blood_loss: bleeding, weapon: weapon's dice,
         speed: speed (m), reach: reach (m), range: range (m), distance: distance (m), target_dex: target's Dexterity,
         actions.miss_chance.steps.face: concealment,
         ability_modifiers: modifiers and save bonuses, armor: armour, armor_class: armour class, maneuver: manoeuvre}
    pt: {sheets.creature.fields.other: outros bônus de CA, sheets.creature.fields.bonus: bônus de ataque,
         actions.miss_chance.steps.face: camuflagem,
         hurt: dano, weapon: dados da arma, bleed: sangramento, moved: gastou o movimento, will: Vontade,
         reflex: Reflexos,
         speed: deslocamento (m), reach: alcance natural (m), range: alcance (m), distance: distância (m),
         in_a_fight: em combate, ability_modifiers: modificadores e resistências, skill_bonuses: perícias,
         where_they_stand: posição, particulars: detalhes}
