# yaml-language-server: $schema=../../schemas/ruleset.schema.json
# Old Dragon 2: what matters on the referee's screen. No rule reads it.
screen:
  health: {field: hp, harm: hurt, heal: heal}
  bars: {hp: max_hp}
  offers:                     # In this order, each to whoever would take it, if this is true of them.
    attack: scene.fighting and blow != nothing
    shoot: scene.fighting and shot != nothing
    cast: size(prepared) > 0
    turn_undead: scene.fighting and turnings > 0
    cure_instead: class.cures and size(prepared) > 0
    punch: scene.fighting and not is_armed
    withdraw: scene.fighting
    flee: scene.fighting
    save: class != undecided
    test: has_a_class
    use_talent: has_talents
    swap_abilities: has_abilities and class == undecided
    buy: has_a_class and purse > 0 and not scene.fighting and (scene.place == settlement or xp == 0)
    forget: size(prepared) > 0 and not scene.fighting
    explore: scene.place == dungeon and not scene.fighting
    notice: scene.place == dungeon and not scene.fighting
    rest: scene.place == dungeon and not scene.fighting
    travel: scene.place == wilderness and not scene.fighting
    camp: scene.place != dungeon and not scene.fighting
    award: not scene.fighting
  arrivals: [wandering.encounter]
  headlines:
    lost: {of: travel, has: [lost], say: {en: The party is lost., pt: O grupo se perdeu.}}
  character: {asks: [class, race, level, str, dex, con, int, wis, cha], with: {class: fighter}}
  recap: [xp, level, gold, silver, copper]
  catalogues: {kinds: [price], spells: [range, duration]}
  monster: {asks: [hit_dice, hp, ac, damage, base_attack, base_save, morale, xp]}
  sheets:
    creature:
      who_they_are: [class, race, level, xp, xp_for_next, alignment, notes]
      abilities: [str, dex, con, int, wis, cha]
      score_modifiers: [str_mod, dex_mod, con_mod, int_mod, wis_mod, cha_mod]
      in_a_fight: [ac, base_attack, melee_bonus, missile_bonus, base_save, dex_save, con_save, wis_save, favoured_save,
                   movement, infravision, masteries]
      spells_and_places: [spellbook, prepared, first_slots, second_slots, third_slots, fourth_slots, fifth_slots]
      talents: [traps, locks, climbing, stealth, pilfering, listen]
      coins: [gold, silver, copper]
      as_a_monster: [hit_dice, damage, morale, is_large, is_undead, is_humanoid, foe_of_dwarves, appearing]
    item:
      particulars: [quantity, price, kilos, load, held, not_worn, armour, damage, bonus, damage_bonus, times, range]
  shown_if:
    abilities: not is_a_monster
    score_modifiers: not is_a_monster
    favoured_save: chosen_save != undecided
    spells_and_places: class.magic != none
    second_slots: second_slots > 0
    third_slots: third_slots > 0
    fourth_slots: fourth_slots > 0
    fifth_slots: fifth_slots > 0
    talents: class.talents
    as_a_monster: is_a_monster
  inventory:
    columns: [quantity, damage, armour, effect]
    load: [load, max_load, purse]
    held: held
    weapons: is_weapon
    draw: draw
  players:
    lights: [lit]
    scene: [place]
    item_flags: [not_worn]
    actions:                  # What a player may do for their own character, each with the inputs that they may give.
      attack: [charge]
      shoot: []
      punch: []
      move: []
      withdraw: []
      flee: []
      test: [ability]
      save: [kind]
      cast: [spell]
      prepare: [spell]
      forget: [spell]
      cure_instead: [spell]
      turn_undead: []
      swing_spirit_hammer: []
      draw: []
      kindle: []
      douse: []
      notice: [task]
      force_door: []
      use_talent: [talent, disarming]
      buy: [ware, how_many]
      give_coins: [gold, silver, copper]
      roll_abilities: []
      swap_abilities: [one, other]
      choose_race: [race]
      choose_class: [class]
      choose_save: [kind]
      gain_level: []
      master: [kind]
      train: [talent]
      learn: [spell]
      outfit: []
  quiet: [is_a_monster, has_a_class, is_a_living_character, is_defeated, is_defenceless, is_up, wavers, power,
          has_abilities, strength, hp_bonus, xp_for_level, chosen_save, own_movement, sneak_multiplier, mastery_level,
          talents_gained, highest_talent, kilos, arms_load, has_backpack, has_tools, is_armed, both_hands_full,
          parries_with, natural_attacks, is_a_person, can_sleep, casting_ability, no_slots, extra_third,
          highest_circle, exploring, resting, encamped, night_checked, disturbed, counted]
