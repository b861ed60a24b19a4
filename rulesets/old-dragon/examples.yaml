# yaml-language-server: $schema=../../schemas/ruleset.schema.json
# Old Dragon 2: worked examples, which `rules test` runs.
examples:
  test:
    an_equal_roll_passes: {given: {score: 13}, dice: [13], outcome: success}
    a_hard_one_is_two_less: {given: {score: 13, difficulty: hard}, dice: [12], outcome: failure, results: {need: 11}}
    a_twenty_fails: {given: {score: 18, difficulty: very_easy}, dice: [20], outcome: failure}
  save:
    a_hard_save: {given: {score: 9, difficulty: hard}, dice: [7], outcome: success, results: {need: 7}}
    a_one_passes: {given: {score: 5, difficulty: very_hard}, dice: [1], outcome: success}
  surprise:
    on_a_two: {dice: [2], outcome: surprised}
    against_the_hidden: {given: {chance: 3}, dice: [4], outcome: alert}
  initiative:
    a_pass_goes_first: {given: {score: 12}, dice: [12], outcome: before_the_monsters}
    a_failure_goes_last: {given: {score: 12}, dice: [13], outcome: after_the_monsters}
  move:
    anywhere: {outcome: moved}
  withdraw:
    with_care: {outcome: moved}
  flee:
    headlong: {outcome: moved}
  attack:
    a_tie_hits: {given: {ac: 14, bonus: 2}, dice: [12, 3], outcome: hit, results: {damage: 3}}
    a_critical_doubles_only_the_die: {given: {ac: 30, str_mod: 2}, dice: [20, 5], outcome: hit, results: {damage: 12}}
    a_critical_sneak_attack:
      given: {ac: 10, sneak: true, multiplier: 3}
      dice: [20, 5]
      outcome: hit
      results: {damage: 30}
    a_charge_from_behind_is_very_easy:
      given: {ac: 15, charge: true, from_behind: true}
      dice: [10, 1]
      outcome: hit
      results: {total: 15}
    the_helpless_take_the_most:
      given: {ac: 20, target_helpless: true, weapon: 1d4, str_mod: 1}
      dice: [1]
      outcome: hit
      results: {damage: 5}
    a_one_fumbles: {given: {ac: 2, bonus: 9}, dice: [1], outcome: fumble}
  shoot:
    no_strength_for_a_bow: {given: {ac: 10, str_mod: 3}, dice: [15, 4], outcome: hit, results: {damage: 4}}
    strength_for_what_is_thrown:
      given: {ac: 10, str_mod: 3, thrown: true}
      dice: [15, 4]
      outcome: hit
      results: {damage: 7}
    three_hardships_need_a_twenty:
      given: {ac: 2, cover: true, distant: true, into_melee: true}
      dice: [19]
      outcome: miss
  punch:
    by_strength: {given: {ac: 10, str_mod: 3}, dice: [15, 3], outcome: knocked_out}
    a_critical_doubles_the_chance: {given: {ac: 10}, dice: [20, 2], outcome: knocked_out}
  throw_at_area:
    two_metres_astray: {given: {metres: 12}, dice: [12, 5], outcome: miss, results: {astray: 2, direction: 5}}
  morale:
    an_equal_roll_holds: {given: {morale: 7}, dice: [3, 4], outcome: holds}
  hurt:
    down_to_nothing: {given: {hp: 3, amount: 5}, outcome: dying, results: {hp: 0}}
  agonise:
    one_round_more: {given: {score: 6}, dice: [6], outcome: agonising}
  heal:
    not_past_the_maximum: {given: {hp: 5, max_hp: 8, amount: 6}, results: {hp: 8}}
  fall:
    fifteen_metres: {given: {metres: 15}, dice: [1, 1, 1, 1, 2], outcome: lands, results: {damage: 6}}
    a_thief_onto_hay:
      given: {metres: 18, nimble: true, obstacles: 1}
      dice: [3, 4]
      outcome: lands
      results: {damage: 7}
  burn:
    it_spreads: {dice: [6], outcome: spreads, results: {damage: 6}}
  corrode:
    a_flask: {dice: [3], results: {damage: 3}}
  explore:
    a_dwarf: {given: {movement: 6}, results: {metres: 30}}
  rest:
    a_turn: {outcome: rested}
  notice:
    one_in_six: {dice: [2], outcome: failure}
  force_door:
    strength_of_fifteen: {given: {str_mod: 2}, dice: [3], outcome: success}
  kindle:
    a_torch: {results: {turns_left: 6}}
  douse:
    out: {outcome: doused}
  wandering:
    one_in_six: {dice: [1], outcome: encounter}
  reaction:
    a_threat: {given: {cha_mod: 1}, dice: [2, 3], outcome: threatening}
  travel:
    a_dwarf_on_a_swamp_trail:
      given: {movement: 6, terrain: swamp, way: trail}
      dice: [2, 8]
      outcome: on_course
      results: {hexes: 3}
    a_forced_march: {given: {movement: 6, way: road, forced: true}, dice: [6], outcome: on_course, results: {hexes: 9}}
  forage:
    in_the_desert: {given: {terrain: desert}, dice: [2], outcome: failure}
  camp:
    an_ordinary_one: {dice: [3], outcome: interrupted}
  roll_ability:
    in_order: {dice: [3, 4, 5], results: {score: 12}}
    heroic: {given: {style: heroic}, dice: [1, 4, 5, 6], results: {score: 15}}
    the_better_of_two: {given: {style: double}, dice: [1, 2, 3, 4, 4, 4], results: {score: 12}}
    a_dwarfs_constitution: {given: {style: racial, leaning: strong}, dice: [1, 1], results: {score: 8}}
  roll_dice_to_place:
    seven_dice: {dice: [1, 2, 3, 4, 5, 6, 1], results: {points: 22}}
  swap_abilities:
    two_scores: {given: {one: str, other: wis}, outcome: chosen}
  choose_race:
    an_elf: {given: {race: elf}, results: {race: elf}}
  choose_class:
    no_monster: {given: {class: monster}, outcome: refused}
  choose_save:
    any_one: {given: {kind: wis_save}, results: {favoured_save: wis_save}}
  roll_hit_die:
    at_least_one: {given: {hit_die: 1d4, hp_bonus: -3}, dice: [2], results: {gain: 1}}
  award:
    four_share_it: {given: {treasure: 30, monsters: 145, characters: 4}, results: {share: 43}}
  gain_xp:
    a_human: {given: {amount: 230}, results: {gain: 253}}
    a_half_elf: {given: {amount: 230, race: half_elf}, results: {gain: 241}}
  gain_level:
    a_hardy_mage: {given: {hit_die: 1d4, hp_bonus: 1}, dice: [2], results: {gain: 3}}
  master:
    a_sword: {given: {kind: long_sword}, results: {weapon: long_sword}}
  withstand_turning:
    a_double_is_dust: {given: {morale: 7}, dice: [4, 4], outcome: dust}
    the_bonus_counts: {given: {morale: 7, bonus: 1}, dice: [3, 4], outcome: turned}
  cure_instead:
    at_level_six: {given: {spell: light, dice: 2}, dice: [3, 5], results: {healing: 8}}
  use_talent:
    a_lock_without_tools:
      given: {talent: locks, chance: 3, tools: false}
      dice: [3, 2]
      outcome: success
      results: {turns: 4}
    caught_pilfering: {given: {talent: pilfering}, dice: [5], outcome: caught}
  train:
    one_point: {given: {talent: stealth}, results: {chance: 3}}
  read_magic:
    an_inscription: {outcome: success}
  detect_magic:
    at_level_six: {given: {level: 6}, dice: [3], results: {metres: 27, rounds: 3}}
  appraise:
    a_quarter_too_low: {given: {worth: 100}, dice: [5], results: {price: 75}}
  buy:
    where_it_is_scarce: {given: {ware: chain_mail, scarce: true}, results: {cost: 75}}
  outfit:
    the_usual: {outcome: ready}
  learn:
    sleep: {given: {spell: sleep}, results: {spell: sleep}}
  prepare:
    the_last_place: {given: {spell: sleep, circle: 1}, results: {slots_left: 0}}
  forget:
    sleep: {given: {spell: sleep}, results: {spell: sleep}}
  cast:
    a_wound_spoils_it: {given: {spell: fireball, disturbed: true}, outcome: spell_lost}
  scorch:
    at_level_three: {given: {spell: burning_hands, level: 3}, dice: [2], results: {damage: 8}}
  strike_with_missiles:
    two_at_level_four: {given: {level: 4, missiles: 2}, dice: [1, 3], results: {damage: 12}}
  put_to_sleep:
    at_level_one: {given: {spell: sleep}, dice: [3, 1, 2, 3, 4], results: {hit_dice: 4, turns: 10}}
  explode:
    at_level_five: {given: {spell: fireball, level: 5}, dice: [1, 2, 3, 4, 5], results: {damage: 15}}
  swing_spirit_hammer:
    at_level_three: {given: {ac: 10, level: 3}, dice: [12, 2], outcome: hit, results: {damage: 5}}
