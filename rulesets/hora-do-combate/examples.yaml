# yaml-language-server: $schema=../../schemas/ruleset.schema.json
# Hora do Combate: worked examples, which `rules test` checks.
examples:
  armor_class:
    the_mage_of_the_text: {given: {level: 4, dex: 3, armor: 1, shield: 2}, results: {ac: 18}}
    an_odd_level: {given: {level: 5}, results: {ac: 12}}
  initiative:
    quick: {given: {bonus: 3}, dice: [12], results: {total: 15}}
    slow: {given: {bonus: -1}, dice: [1], results: {total: 0}}
  surprise:
    before_the_fight: {outcome: goes_first}
    in_the_thick_of_it: {given: {round: 2}, outcome: refused}
  attack:
    a_tie_misses: {given: {ac: 18}, dice: [18], outcome: miss}
    no_strength_on_damage: {given: {ac: 18, str: 3}, dice: [16, 4], outcome: hit, results: {total: 19, damage: 4}}
    a_one_always_misses: {given: {ac: 5, bonus: 10}, dice: [1], outcome: miss}
  shoot:
    from_a_melee: {given: {ac: 10, dex: 3, engaged: true}, dice: [11], outcome: miss, results: {total: 10}}
    at_arms_length: {given: {ac: 10, dex: 3, distance: 1.5}, dice: [11], outcome: miss, results: {total: 10}}
    at_the_limit: {given: {ac: 10, range: 9, distance: 36}, dice: [11, 2], outcome: hit, results: {damage: 2}}
    past_it: {given: {ac: 10, range: 9, distance: 37}, outcome: refused}
  touch:
    a_tie_misses: {given: {str: 2, reflex: 4}, dice: [12, 10], outcome: miss}
    a_ray: {given: {ranged: true, str: 5, dex: 1}, dice: [10, 10], outcome: hit, results: {total: 11}}
  check:
    equal: {given: {dc: 10, bonus: 2}, dice: [8], outcome: success}
    a_one_is_only_one: {given: {dc: 10, bonus: 9}, dice: [1], outcome: success}
  resist_spell:
    half: {given: {amount: 7}, dice: [16], outcome: success, results: {damage: 3}}
    all: {given: {amount: 7, dc: 17}, dice: [16], outcome: failure, results: {damage: 7}}
  maneuver:
    a_tie_fails: {given: {attack: 2, defense: 4}, dice: [12, 10], outcome: failure}
    the_defender_rolls_a_one: {given: {defense: 20}, dice: [2, 1], outcome: success}
    both_roll_a_one: {given: {attack: 20}, dice: [1, 1], outcome: failure}
  overrun:
    held_back: {dice: [10, 10], outcome: stopped}
    steps_aside: {given: {gives_way: true, acrobatics: 2}, dice: [10, 8], outcome: passes}
    too_slow_to_dodge: {given: {gives_way: true}, dice: [10, 9], outcome: floored}
  trip:
    on_the_flat: {dice: [11, 10], outcome: success}
    on_a_ledge: {given: {ledge_dc: 12, acrobatics: 2}, dice: [11, 10, 9], outcome: long_fall}
  disarm:
    flanked: {given: {flanking: true}, dice: [9, 10], outcome: success}
    a_firm_grip: {dice: [9, 10], outcome: failure}
  feint:
    by_one: {given: {deception: 3, initiative: 1}, dice: [9, 10], outcome: success}
    a_tie: {dice: [10, 10], outcome: failure}
  chore:
    a_new_weapon: {given: {task: change_weapon}, outcome: turn_spent}
    with_acceleration: {given: {two_actions: true}, outcome: standard_kept}
  move:
    on_foot: {given: {speed: 9}, results: {metres: 9}}
    a_stubborn_horse: {given: {speed: 15, mounted: true, balking: true}, outcome: refused}
  hurt:
    exactly_zero: {given: {hp: 5, max_hp: 30, amount: 5}, outcome: bleeding, results: {hp: 0}}
    minus_fourteen: {given: {hp: 5, max_hp: 30, amount: 19}, outcome: bleeding}
    minus_fifteen: {given: {hp: 5, max_hp: 30, amount: 20}, outcome: dead}
  bleed:
    it_stops: {given: {hp: -3, max_hp: 30, con: 2}, dice: [13], outcome: stable, results: {hp: -3}}
    a_bad_wound: {given: {hp: -3, max_hp: 30, severity: high}, dice: [14], outcome: bleeding, results: {hp: -5}}
    the_last_drop: {given: {hp: -14, max_hp: 30}, dice: [2], outcome: dead}
  bleed_out:
    third_time_lucky: {given: {hp: 0, max_hp: 30}, dice: [3, 9, 15], outcome: stable, results: {hp: -2, rounds: 3}}
    never: {given: {hp: 0, max_hp: 4}, dice: [1, 14], outcome: dead, results: {hp: -2, rounds: 2}}
  first_aid:
    a_steady_hand: {given: {medicine: 4}, dice: [11], outcome: stable}
    a_shaky_one: {dice: [14], outcome: bleeding}
  heal:
    still_down: {given: {hp: -5, max_hp: 30, amount: 5}, outcome: stable, results: {hp: 0}}
    no_more_than_was_lost: {given: {hp: 28, max_hp: 30, amount: 9}, outcome: conscious, results: {hp: 30}}
  give_healing:
    back_up: {given: {hp: -2, max_hp: 30, amount: 5}, outcome: conscious, results: {hp: 3}}
    not_enough: {given: {hp: -6, max_hp: 30, amount: 5}, outcome: stable, results: {hp: -1}}
  correct_hit_points:
    over_the_maximum: {given: {hp: 12, max_hp: 8}, results: {hp: 12}}
    none_left: {given: {hp: 0, max_hp: 8}, results: {hp: 0}}
  rest:
    sixth_level: {given: {hp: 10, max_hp: 30, level: 6, infirmary: true}, outcome: healed, results: {hp: 16}}
    in_a_camp: {given: {hp: 10, max_hp: 30, level: 6}, outcome: no_recovery, results: {hp: 10}}
    a_fight_at_night: {given: {hp: 10, max_hp: 30, level: 6, infirmary: true, interrupted: true}, outcome: no_recovery}
  miss_chance:
    a_seven_in_fog: {dice: [7], outcome: miss}
    a_seven_in_the_dark: {given: {concealment: total}, dice: [7], outcome: hit}
  mount:
    slowly: {outcome: takes_a_move}
    with_a_leap: {given: {quick_mount: true}, outcome: at_once}
  guide_mount:
    a_novice: {dice: [10], outcome: obeys, results: {costs_a_move: true}}
    a_trained_rider: {given: {trained: true}, dice: [9], outcome: balks, results: {costs_a_move: false}}
    no_hands: {given: {hands_free: true}, outcome: obeys}
  keep_saddle:
    holds_on: {given: {ride: 2}, dice: [8], outcome: stays}
    thrown: {given: {ride: 2}, dice: [7, 5], outcome: falls, results: {damage: 5}}
    nimble: {given: {quick_mount: true}, outcome: stays}
  cast_mounted:
    just_enough: {given: {spell_level: 3, will: 4}, dice: [14], outcome: success}
    one_short: {given: {spell_level: 3, will: 4}, dice: [13], outcome: failure}
  break_object:
    a_tie_misses: {given: {hp: 4, size: 2}, dice: [7], outcome: miss, results: {hp: 4}}
    smashed: {given: {hp: 4, size: 2, reduction: 2}, dice: [8, 6], outcome: destroyed, results: {hp: 0}}
    an_arrow: {given: {hp: 4, ranged: true, str: 5, dex: 1, engaged: true}, dice: [8], outcome: miss,
               results: {total: 5}}
    not_a_dent: {given: {hp: 4, moving: true, reduction: 5}, dice: [11, 3], outcome: hit, results: {hp: 4}}
