# yaml-language-server: $schema=../../schemas/ruleset.schema.json
# Resumão das Regras: worked examples, which `rules test` checks.
examples:
  terrain_rating:
    easy: {given: {key: easy}, results: {value: 2}}
    hard: {given: {key: hard}, results: {value: 4}}
  slots_each:
    plate: {given: {key: heavy_armour}, results: {value: 3}}
    a_bow: {given: {key: missile_weapon}, results: {value: 1}}
  bundle_size:
    torches: {given: {key: torches}, results: {value: 3}}
    coins: {given: {key: coins}, results: {value: 100}}
  equipped_speed:
    light: {given: {key: 3}, results: {value: 12}}
    heavy: {given: {key: 8}, results: {value: 3}}
  stowed_speed:
    light: {given: {key: 10}, results: {value: 12}}
    heavy: {given: {key: 13}, results: {value: 6}}
  forage_die:
    autumn: {given: {key: autumn}, dice: [8], results: {value: 8}}
    winter: {given: {key: winter}, dice: [4], results: {value: 4}}
  rations_per_hp:
    small: {given: {key: small}, results: {value: 1}}
    large: {given: {key: large}, results: {value: 3}}
  ability_check:
    four_passes: {given: {mod: 1}, dice: [3], outcome: success}
    a_one_always_fails: {given: {mod: 3}, dice: [1], outcome: failure, results: {total: 4}}
    a_six_always_passes: {given: {mod: -3}, dice: [6], outcome: success}
  skill_check:
    untrained: {dice: [5], outcome: failure}
    trained: {given: {need: 5}, dice: [5], outcome: success}
  save:
    wisdom_against_magic: {given: {need: 14, wis: 2, magical: true}, dice: [12], outcome: success}
    not_against_the_rest: {given: {need: 14, wis: 2}, dice: [12], outcome: failure}
    a_one_always_fails: {given: {need: 5, mod: 9}, dice: [1], outcome: failure}
  convert:
    forty_feet: {given: {feet: 40}, results: {metres: 12}}
    a_hex: {given: {miles: 6}, results: {kilometres: 10}}
  explore:
    unknown_ground: {given: {speed: 9}, results: {metres: 27}}
    known_ground: {given: {speed: 9, mapped: true}, results: {metres: 90}}
  travel:
    a_day_in_rough_land: {given: {speed: 9, cost: 3}, dice: [6, 6], results: {hexes: 2, paid: 0}}
    too_slow_for_one_hex: {given: {speed: 3, cost: 4, road: true}, dice: [6], results: {hexes: 0, paid: 2}}
    a_forced_march: {given: {speed: 12, forced: true, hexes: 5}, dice: [6, 6], results: {hexes: 5, points_left: 2}}
  speed:
    plate_shield_and_sword: {given: {equipped: 5}, results: {speed: 9, travel_points: 6, forced_march: 9}}
    the_slower_column: {given: {equipped: 3, stowed: 15}, results: {speed: 3, travel_points: 2, forced_march: 3}}
    too_much: {given: {stowed: 17}, outcome: refused}
  slots:
    a_coin_too_many: {given: {class: coins, quantity: 101}, results: {slots: 2}}
    a_backpack_in_use: {given: {class: backpack, in_use: true}, results: {slots: 0}}
    a_chest_in_a_sack: {given: {class: big, packed: true}, outcome: refused}
  containers:
    all_three: {given: {backpacks: 1, sacks: 2}, results: {room: 16, free_hands: 0}}
    sword_shield_and_sack: {given: {sacks: 1, holding: 2}, outcome: refused}
  unpack:
    in_a_fight: {given: {fighting: true}, results: {rounds: 1}}
    at_leisure: {results: {rounds: 0}}
  charge:
    just_far_enough: {given: {speed: 6}, outcome: declared}
    too_slow: {given: {speed: 3}, outcome: refused}
  parry:
    strong: {given: {str: 2}, results: {ac_bonus: 2}}
    weak: {given: {str: -1}, results: {ac_bonus: 1}}
  incant:
    on_firm_ground: {outcome: declared}
    on_a_heaving_deck: {given: {unstable: true}, outcome: refused}
  retreat:
    backing_off: {given: {speed: 9}, results: {metres: 4.5}}
    in_flight: {given: {speed: 9, flee: true}, results: {metres: 27}}
  flee:
    in_mail: {given: {speed: 9}, results: {metres: 27}}
    unburdened: {results: {metres: 36}}
  initiative:
    a_tie_is_rolled_again: {dice: [3, 3, 2, 5], outcome: they_go_first}
    humans_win_it: {given: {our_humans: true}, dice: [3, 3, 2, 5], outcome: our_humans_first,
                    results: {rest_of_us_first: false}}
  roll_off:
    higher_wins: {dice: [4, 2], outcome: we_go_first}
    level: {dice: [2, 2], outcome: tie}
  initiative_die:
    lowest: {dice: [1], results: {total: 1}}
    highest: {dice: [6], results: {total: 6}}
  move:
    running: {given: {speed: 9, running: true}, results: {metres: 27}}
    swimming: {given: {speed: 9, swimming: true}, results: {metres: 4.5}}
    in_the_dark: {given: {speed: 12, light: dark}, results: {metres: 3}}
  shoot:
    no_dexterity_on_damage: {given: {ac: 14, dex: 2, range: short}, dice: [11, 4], outcome: hit, results: {damage: 4}}
    into_a_melee: {given: {ac: 12, into_melee: true}, dice: [15], outcome: miss, results: {total: 11}}
    an_invisible_foe: {given: {ac: 10, target_invisible: true}, outcome: refused}
  splash:
    on_a_foe: {given: {ac: 12, weapon: 1d8}, dice: [12, 8], outcome: hit, results: {damage: 8, splash: 0}}
    on_the_floor: {given: {surface: true, weapon: 1d8}, dice: [10, 8], outcome: hit, results: {damage: 0, splash: 2}}
    astray: {given: {ac: 12, weapon: 1d8}, dice: [11, 9, 7], outcome: miss, results: {direction: 9, splash: 1}}
  cast:
    in_peace: {outcome: spell_cast}
    hit_first: {given: {disturbed: true}, outcome: spell_lost}
    not_declared: {given: {undeclared: true}, outcome: refused}
  resist_spell:
    half: {given: {need: 15, amount: 7}, dice: [15], outcome: success, results: {damage: 3}}
    no_save: {given: {amount: 7}, outcome: failure, results: {damage: 7}}
  attack:
    a_tie_hits: {given: {ac: 14}, dice: [14, 3], outcome: hit, results: {damage: 3}}
    a_charge: {given: {ac: 14, str: 1, charge: true}, dice: [11, 4], outcome: hit, results: {total: 14, damage: 5}}
    a_twenty_is_only_twenty: {given: {ac: 21}, dice: [20], outcome: miss}
  push:
    shoved: {given: {ac: 12, hold: 14}, dice: [16, 13], outcome: pushed}
    stands_firm: {given: {ac: 12, hold: 14}, dice: [16, 14], outcome: resisted}
    wide: {given: {ac: 12, hold: 14}, dice: [15], outcome: miss}
  swap:
    in_a_fight: {given: {fighting: true}, outcome: no_attack}
    before_it: {outcome: ready}
  defence:
    charging_blind: {given: {ac: 14, charge: true, light: dark}, results: {ac: 9}}
    in_flight: {given: {ac: 15, shield: 1, flee: true}, results: {ac: 14}}
  morale:
    a_tie_holds: {given: {morale: 7}, dice: [3, 4], outcome: holds}
    one_over: {given: {morale: 7}, dice: [4, 4], outcome: breaks}
    twice_passed: {given: {morale: 5, passed: 2}, outcome: holds}
  outlast_the_rout:
    an_ogre: {given: {morale: 10}, outcome: holds, results: {morale: 10}}
    a_skeleton: {given: {morale: 12}, outcome: holds, results: {morale: 12}}
  hurt:
    one_left: {given: {hp: 5, amount: 4}, outcome: standing, results: {hp: 1}}
    none_left: {given: {hp: 5, amount: 5}, outcome: dead}
    knocked_out: {given: {hp: 5, amount: 5, nonlethal: true}, outcome: unconscious, results: {hp: 5}}
  heal:
    a_night: {given: {hp: 3, max_hp: 8}, results: {hp: 4}}
    already_whole: {given: {hp: 8, max_hp: 8}, results: {hp: 8}}
  correct_hit_points:
    over_the_maximum: {given: {hp: 12, max_hp: 8}, results: {hp: 12}}
    none_left: {given: {hp: 0, max_hp: 8}, results: {hp: 0}}
  cold:
    two_days: {given: {days: 2}, dice: [3, 4], results: {damage: 7}}
    well_dressed: {given: {warm: true}, results: {damage: 0}}
  break_door:
    a_strong_arm: {given: {str: 2}, dice: [2], outcome: opens}
    bare_hands: {given: {no_tool: true}, outcome: refused}
  force_door:
    gives_way: {dice: [4], outcome: opens}
    holds: {dice: [3], outcome: stays_shut}
  listen:
    the_second_hears: {given: {listeners: 2}, dice: [5, 6], outcome: success}
    three_at_once: {given: {listeners: 3}, outcome: refused}
  fall:
    seven_and_a_half: {given: {metres: 7.5}, dice: [2, 5], results: {damage: 7}}
    a_short_drop: {given: {metres: 2}, results: {damage: 0}}
  jump:
    a_short_gap: {given: {metres: 1.5}, outcome: success}
    in_plate: {given: {metres: 2, armour: heavy_armour}, dice: [5], outcome: failure, results: {total: 3}}
  suffocate:
    a_last_round: {given: {con_score: 10, rounds: 9}, outcome: holding_on, results: {rounds_left: 1}}
    too_long: {given: {con_score: 10, rounds: 10}, outcome: dead}
  forage:
    a_whole_autumn_day: {given: {all_day: true, season: autumn}, dice: [4, 8], outcome: success, results: {rations: 8}}
    in_passing: {dice: [4], outcome: failure}
  fish:
    a_catch: {dice: [6, 3, 4], outcome: success, results: {rations: 7}}
    no_rod: {given: {no_tackle: true}, outcome: refused}
  hunt:
    found: {dice: [6, 3], outcome: success, results: {metres: 27}}
    a_one_always_fails: {given: {need: 3, all_day: true}, dice: [1], outcome: failure}
  butcher:
    a_hare: {given: {size: small, hp: 2}, results: {rations: 2}}
    an_elk: {given: {size: large, hp: 12}, results: {rations: 36}}
  eat:
    a_meal: {given: {rations: 1, hungry_days: 2}, outcome: fed, results: {hungry_days: 0}}
    none_left: {given: {hungry_days: 2}, outcome: hungry, results: {hungry_days: 3}}
  search:
    a_six: {dice: [6], outcome: success}
    a_five: {dice: [5], outcome: failure}
  search_hex:
    after_a_morning: {given: {speed: 9, cost: 3, spent: 3}, outcome: searched, results: {points_left: 0}}
    too_late: {given: {speed: 9, cost: 3, spent: 4}, outcome: unfinished}
  get_lost:
    in_fog: {given: {chance: 2, weather: 1}, dice: [3], outcome: lost}
    never_past_four: {given: {chance: 4, weather: 2}, dice: [5], outcome: on_course}
    on_a_road: {given: {road: true}, outcome: on_course}
  sneak:
    quietly: {dice: [2], outcome: unnoticed}
    a_twig_snaps: {dice: [3], outcome: noticed}
  hide:
    behind_a_wall: {given: {cover: total}, outcome: hidden}
    behind_a_bush: {given: {chance: 3}, dice: [3], outcome: found}
  kindle:
    a_new_torch: {results: {turns_left: 6}}
    a_used_flask: {given: {burns: 24, burnt: 4}, results: {turns_left: 20}}
  douse:
    half_burnt: {given: {turns_left: 3}, results: {turns_left: 3}}
    nearly_out: {given: {turns_left: 1}, results: {turns_left: 1}}
  burn:
    a_warning: {given: {turns_left: 2}, outcome: guttering}
    the_end: {given: {turns_left: 1}, outcome: burnt_out}
  rest:
    one_turn: {results: {minutes: 10}}
    an_hour: {given: {turns: 6}, results: {minutes: 60}}
  tire:
    the_sixth_turn: {given: {turns: 5}, outcome: exhausted}
    spent_resting: {given: {turns: 5, resting: true}, outcome: fresh}
  trek:
    the_sixth_day: {given: {days: 5}, outcome: fresh}
    the_seventh_day: {given: {days: 6}, outcome: exhausted}
  sleep:
    in_a_bedroll: {given: {bedroll: true}, outcome: rested, results: {healed: 1}}
    on_bare_ground: {dice: [5], outcome: exhausted, results: {total: 3}}
    winter_with_only_a_tent: {given: {season: winter, tent: true}, outcome: exhausted}
  prepare_spell:
    well_slept: {outcome: success}
    badly_slept: {given: {groggy: true}, dice: [1], outcome: failure}
  firewood:
    in_snow: {given: {ground: snow}, dice: [5], results: {hours: 3}}
    in_a_downpour: {given: {ground: heavy_rain}, dice: [2], results: {hours: 0}}
  campfire:
    fair_weather: {outcome: lit}
    a_storm: {given: {terrible: true}, dice: [5], outcome: unlit}
  camp:
    a_good_night: {dice: [4, 4, 4, 3], results: {wood: 8, fire: true, good_meal: true, camaraderie: false, watched: 8}}
    too_little_wood: {given: {campers: 3, no_food: true}, dice: [4, 3, 6], results: {fire: false, watched: 6}}
  spoil:
    fresh_on_the_second_day: {given: {days: 2}, outcome: spoilt}
    preserved_after_a_week: {given: {days: 7, preserved: true}, outcome: good}
  encounter:
    face_to_face: {dice: [1, 2, 3, 4, 4], outcome: both_surprised, results: {metres: 9, reaction: wary}}
    an_ambush: {given: {ambush: true, place: wilderness}, dice: [3, 2, 2, 1, 1], outcome: they_are_surprised,
                results: {metres: 36, reaction: attacks}}
  surprise:
    a_three: {dice: [3], outcome: alert}
    a_three_in_an_ambush: {given: {ambush: true}, dice: [3], outcome: surprised}
  distance:
    in_the_wilds: {given: {place: wilderness}, dice: [3, 4], results: {metres: 63}}
    round_a_corner: {given: {both_surprised: true}, dice: [4], results: {metres: 12}}
  reaction:
    snake_eyes: {dice: [1, 1], outcome: attacks}
    a_silver_tongue: {given: {cha: 3}, dice: [5, 4], outcome: eager}
  avoid:
    unseen: {given: {they_are_surprised: true}, outcome: avoided}
    seen: {outcome: refused}
  wait:
    with_the_upper_hand: {given: {they_are_surprised: true}, outcome: surprise_lost}
    on_even_terms: {outcome: they_go_first}
  pursuit:
    losing_ground: {given: {gap: 18, speed: 9, their_speed: 12}, outcome: still_running, results: {gap: 9}}
    a_dropped_purse: {given: {gap: 9, speed: 9, their_speed: 12, bait: true}, dice: [3], outcome: distracted}
  part:
    a_few_words: {results: {turns: 1}}
    a_long_parley: {given: {rounds: 61}, results: {turns: 2}}
  wandering:
    in_a_dungeon: {dice: [2], outcome: quiet}
    in_town_by_day: {given: {place: settlement}, dice: [2], outcome: encounter}
    in_town_by_night: {given: {place: settlement, night: true}, dice: [2], outcome: quiet}
