# yaml-language-server: $schema=../schemas/ruleset.schema.json
#
# To change a rule, edit it here, or keep your changes apart: rules new casa.yaml --extends resumao
# In this order: rulings, conditions, shared rules, tables, actions, events, fights and sheets.
# Distances are in metres. A reading: is ours, and fills a gap in the text.
format: 1
edition: 2
name: Resumão das Regras
about: Old-school play, with checks on a d6 and attacks and saves on a d20.
beside: [resumao/words.yaml, resumao/texts.yaml, resumao/examples.yaml, resumao/screen.yaml, resumao/upgrade.yaml]

# ================================================================ What the text leaves open
rulings:
  natural_20_hits:
    about: A 20 always passes a save, but the text says no such thing of attacks.
    value: false
  natural_1_misses:
    about: A 1 always fails a save, but the text says no such thing of attacks.
    value: false
  count_ammunition:
    about: The text gives ammunition a weight, and does not say to count it. If so, each shot of a player's uses one up.
    value: false
  minimum_damage:
    about: The text does not say what a hit deals when penalties take it below 1.
    value: 1
    min: 0
  unarmoured_ac:
    about: Armour class with no armour, for a sheet that gives none. Not in the text; borrowed, as is what armour adds.
    value: 10
  speed_column:
    about: Equipped and stowed slots can give different Speeds, and the text does not pick one.
    one_of: [slower, faster]
    value: slower
  flight_from_melee:
    about: How many times their Speed someone covers who flees from melee. One line suggests 3, another 1.
    value: 3
    min: 0
  into_melee_penalty:
    about: Shooting into a melee costs up to 4. This is the cost when the referee names none as cover.
    value: 4
    min: 0
  nonlethal_apart:
    about: >-
      Non-lethal damage is tallied apart, knocks out on reaching the hit points left, and wears off after a day or a
      night's sleep. If not, it kills too.
    value: true
  morale_at_half:
    about: Whether exactly half a side dead calls for morale. The text asks for more than half.
    value: false
  free_high_jump:
    about: Metres jumped upward with no check. The text gives 3, which is probably a slip.
    type: number
    value: 3
    min: 0
  turns_to_tire:
    about: One Turn in six is for rest. Exhaustion comes at the end of this many Turns without one.
    value: 6
    min: 1
  sleep_needs_both:
    about: Whether it takes both a bedroll and a tent to sleep with no check, outside winter.
    value: false
  winter_needs_both:
    about: Whether it takes both a bedroll and a fire to get any rest in winter.
    value: false
  surprise_round:
    about: The text gives surprise no effect. Here a surprised side loses the first Round, unless both are.
    value: true
  torch_turns:
    about: Turns that a torch burns. Not in the text; borrowed from the game that it derives from.
    value: 6
    min: 1
  lantern_turns: {about: Turns that a flask of oil burns. Not in the text; borrowed., value: 24, min: 1}
  candle_turns: {about: Turns that a candle burns. Not in the text; borrowed., value: 6, min: 1}

# ================================================================ Conditions, and all that each does
conditions:
  # -------------------------------------------------------------- Perigos: out of action
  dead:
    whenever: is_dead(hp)
    forbids: [anything, handling]
    except: [involuntary]
  unconscious:
    whenever: bruises >= hp and not self has dead
    forbids: [anything, handling]
    except: [involuntary]
  helpless: {forbids: [anything, handling], except: [involuntary]}
  paralysed: {about: One way of being helpless., forbids: [anything, handling], except: [involuntary]}
  fled: {about: Fled or surrendered., forbids: [anything, handling], except: [involuntary]}
  gone:
    about: Dead or fled before this fight; no part of its morale.
    while: not present
    until: end of fight
  suffocating: {while: not self has dead}
  blind:
  butchered:

  # -------------------------------------------------------------- Combate
  charging: {until: end of round, forbids: [declaration, aimed, unpack]}
  parrying: {until: end of round, while: able_to_act, forbids: [declaration, one_attack, unpack]}
  casting: {until: end of round, forbids: [declaration, one_attack, moving, unpack]}
  spell_lost: {until: end of round, forbids: [declaration, one_attack, moving, unpack]}
  withdrawing: {until: end of round, forbids: [declaration, unpack]}
  fleeing: {until: end of round, forbids: [declaration, one_attack, unpack], against: {any_attack: +2}}
  running_away: {until: end of round, forbids: [one_attack], helper: true}
  second_blow: {until: end of round}
  busy:
    until: end of round
    forbids: [one_attack, cast, swap, unpack]
    say: They are spending this Round on their gear.
  unpacking: {until: end of round, forbids: [declaration, moving], helper: true}
  invisible:
    about: Invisible foes strike more easily, and are harder to strike.
    modifies: {melee: +4}
    against: {melee: -4 if light != dark}

  # -------------------------------------------------------------- Perigos: food, cold and light
  had_meal: {until: end of day, forbids: [eat], say: Today's meal is already counted.}
  went_hungry: {until: end of day}
  chilled: {until: end of day, forbids: [cold], say: Today's cold is already counted., helper: true}
  sought_food: {of: side, until: end of day, forbids: [food_search], say: The party has already looked for food today.}
  provisioning: {of: side, until: end of day, forbids: [on_the_move], say: The whole day went on finding food.}
  noisy: {of: side, until: end of turn}
  lit: {of: item}

  # -------------------------------------------------------------- Aventuras
  resting: {of: side, until: end of turn}
  toiled: {of: side, until: end of day, helper: true}
  forcing: {of: side, until: end of day}
  off_road: {of: side, until: end of day, helper: true}
  slept: {until: end of day, forbids: [sleep], say: Today's night of sleep is already counted.}
  groggy: {until: end of next day}
  encamped: {about: A broken night can still go on., of: side, until: end of day}
  by_the_fire: {of: side, while: self has encamped, helper: true}
  well_fed: {of: side, while: self has encamped, helper: true}
  cheered: {of: side, while: self has encamped, helper: true}
  unwatched: {of: side, while: self has encamped, helper: true}
  camped_today: {of: side, until: end of day, helper: true}
  owed_a_night: {until: 1 day, helper: true}

  # -------------------------------------------------------------- Encontros
  surprised: {of: side, until: end of round, forbids: [declaration, handling], say: A surprised side loses this Round.}
  unready: {until: end of round}
  stalking: {about: Whoever else is brought in for this fight is surprised., until: end of round}
  waiting: {of: side, until: end of round}
  day_checked: {of: scene, until: end of day}
  night_checked: {of: scene, until: end of day}

# ================================================================ Rules that several actions share
functions:
  d6_passes:
    about: On a d6 check a 6 passes and a 1 fails.
    of: {face: integer, reaches_target: flag}
    value: face == 6 or (face != 1 and reaches_target)
  points_a_day:
    about: Travel Points; half as many again on a forced march.
    of: {speed: number, forced: flag}
    value: if forced then floor(speed) else floor(speed / 1.5)
  most_slots_equipped: {value: 10}
  most_slots_stowed: {value: 16}
  overloaded:
    about: 10 slots equipped and 16 stowed are the most.
    of: {equipped: integer, stowed: integer}
    value: equipped > most_slots_equipped() or stowed > most_slots_stowed()
  loaded_speed:
    about: Speed under a load.
    of: {equipped: integer, stowed: integer}
    value: >-
      if rulings.speed_column == slower then min(equipped_speed(equipped), stowed_speed(stowed))
      else max(equipped_speed(equipped), stowed_speed(stowed))
  burdened_speed:
    about: What a load and hunger leave of a creature's own Speed.
    of: {unhindered_speed: number, loaded: number, hunger_metres: number}
    value: >-
      max(0, (if loaded < loaded_speed(0, 0) then min(unhindered_speed, loaded) else unhindered_speed) - hunger_metres)
  speed_by_light:
    about: Half Speed in low light; 3 m in the dark.
    of: {speed: number, light: {one_of: [normal, low, dark]}}
    value: if light == dark then min(speed, 3) else if light == low then speed / 2 else speed
  connects:
    about: Whether an attack hits.
    of: {face: integer, reaches_ac: flag}
    value: (reaches_ac or (face == 20 and rulings.natural_20_hits)) and not (face == 1 and rulings.natural_1_misses)
  parry_bonus:
    about: A parry adds the Strength bonus, or 1.
    of: {str: integer}
    value: max(str, 1)
  is_dead:
    about: At 0 hit points one dies at once.
    of: {hp: integer}
    value: hp <= 0

shared:
  # -------------------------------------------------------------- Kinds of action, for conditions to forbid
  involuntary: {about: "It happens to one, so it needs no will to act."}
  handling: {about: It is done to an item by its owner.}
  living:
    uses: [involuntary]
    refuse:
      dead: {when: actor has dead, say: They are dead.}
  declaration:
    reading: A declaration holds all Round, whoever goes first. To drop it wastes the action.
    phase: declare
  moving:
    refuse:
      attacked: {when: actor.strikes_spent > 0, say: Movement comes before attacks and spells.}
  takes_long:
    refuse:
      fighting: {when: scene.fighting, say: There is no time for that in a fight.}
  able_side:
    refuse:
      out: {when: side.able_members == 0, say: Nobody on that side is in a state to act.}
  on_the_move:
    roles: [side]
    uses: [able_side, takes_long]
    steps:
      break_camp: {clear: [encamped, resting], from: side}

  # -------------------------------------------------------------- Testes
  referee:
    inputs:
      mod: {type: integer, default: 0, about: The referee's own modifier.}
    modifiers:
      mod: mod

  # -------------------------------------------------------------- Combate
  takes_the_round:
    roles: [item]
    uses: [handling]
    inputs:
      fighting: scene.fighting
    refuse:
      too_late: {when: item.owner.strikes_spent > 0, say: They have already used this Round.}
    steps:
      cost: {give: busy, to: item.owner, when: fighting}

  at_a_foe:
    roles: [actor, target]
    refuse:
      target_dead: {when: target has dead, say: The target is already dead.}
      own_target: {when: target == actor, say: The target must be someone else.}

  one_attack:
    about: One missile or melee attack a Round, unless the sheet gives more.
    uses: [at_a_foe]
    spends: strikes
    steps:
      next_blow:
        when: actor.routine_size > 1
        set: actor.routine_done
        to: if actor.routine_done + 1 < actor.routine_size then actor.routine_done + 1 else 0

  any_attack:
    reading: The text has no attack bonus, so it is 0 unless a sheet gives one.
    uses: [referee]
    inputs:
      bonus: {from: actor.bonus, about: "Attack bonus, if the sheet has one."}
      hunger:
        about: The penalty that the referee set for hunger.
        from: if actor.fairy then 0 else actor.hunger
        default: 0
        min: 0
    modifiers:
      bonus: bonus
      hunger: -hunger

  aimed:
    phase: missile
    inputs:
      target_invisible: target has invisible
      engaged: {type: flag, about: The shooter is in melee.}
    refuse:
      unseen: {when: target_invisible, say: A foe who cannot be seen cannot be shot at.}
    steps:
      warning: {when: engaged, say: "The shooter is in melee. Give the penalty that you see fit, up to 4, as cover."}

  missile:
    inputs:
      dex: actor.dex
      range: {one_of: [medium, short, long]}
      cover: {type: integer, default: 0, min: 0, max: 4, about: "The penalty for cover, from 0 to 4."}
      into_melee: flag
      unstable: flag
    modifiers:
      dexterity: dex
      short_range: +1 if range == short
      long_range: -1 if range == long
      cover: -cover
      into_melee: -rulings.into_melee_penalty if into_melee and cover == 0
      unstable: -4 if unstable

  spell:
    about: The text has no spells. A house rule adds one as an action that uses this.
    roles: {actor: creature, targets: list of creature}
    phase: magic
    spends: {spells: 1 if not actor has spell_lost}
    refuse:
      unknown: {when: not this_action in actor.known_spells, say: They do not know that spell.}
    steps:
      words_spoken: {do: cast}
    outcomes:
      spell_lost: words_spoken == spell_lost
      spell_cast: otherwise

  melee:
    reading: >-
      Melee is within 1.5 m. Invisibility's +4 and the sure hit on the helpless are for melee only. Not seeing the foe
      counts once.
    inputs:
      str: actor.str
      charge: actor has charging and (target in [actor.charging_at, nothing] or not actor.charging_at.able_to_act)
      target_helpless: target.is_defenceless

  two_weapons:
    reading: Strength counts for both of two weapons.
    spends: {strikes: 1 if hand != off}
    refuse:
      second_weapon:
        when: hand != single and actor.off_weapon == nothing
        say: Two attacks need a light weapon in the second hand.
      hands_in_order:
        when: scene.fighting and (hand == off) != (actor has second_blow)
        say: With two weapons, the main hand strikes once and then the off hand.
    steps:
      first_of_two: {give: second_blow, to: actor, when: hand == main and scene.fighting}
      second_of_two: {clear: second_blow, from: actor, when: hand == off}

  damage:
    about: Every attack's damage ends here, so a critical hit is written once.
    then:
      minimum: max(it, rulings.minimum_damage)

  defence:
    modifiers:
      parry: guard
      charge: -1 if charge
      no_shield: -shield if flee
      darkness: -4 if light == dark

  # -------------------------------------------------------------- Perigos
  food_search:
    reading: One roll a day for the party, and what it finds is fresh.
    roles: [actor]
    uses: [takes_long]
    inputs:
      need: actor.survival
      all_day: {type: flag, about: It is the day's only activity.}
    refuse:
      travelled:
        when: all_day and (actor.side.points_spent > 0 or actor.side has toiled)
        say: The party has travelled or explored today, so it is not the only activity.
    steps:
      check: {do: skill_check, with: {need: need, mod: if all_day then 2 else 0}}
      sought: {give: sought_food, to: actor.side}
      stay_put: {give: provisioning, to: actor.side, when: all_day}

  sight:
    about: Low light hinders a roll, and darkness more.
    reading: Any total darkness counts, in place of low light. Travel Points stay as they are.
    inputs:
      light: {from: actor.sight, about: How well the actor sees.}
    modifiers:
      low_light: -2 if light == low
      darkness: -4 if light == dark

  # -------------------------------------------------------------- Aventuras
  weariness:
    inputs:
      exhaustion: {from: actor.exhaustion, default: 0, min: 0, about: Levels of exhaustion.}
    modifiers:
      exhaustion: -min(exhaustion, 4)

  # -------------------------------------------------------------- Encontros
  upper_hand:
    roles: [side, other_side]
    inputs:
      newcomers_surprised: {from: scene has unready, about: Those yet to be brought in are surprised.}
      they_are_surprised: other_side has unready
  takes_a_round:
    steps:
      time: {pass: 1 round, so_far: scene.encounter_rounds, when: not scene.fighting}

tables:
  terrain_rating:
    about: A terrain's cost in Travel Points, and its chances in 6. The text gives only 2 to 4; the names are ours.
    source: Movimento
    rows: {easy: 2, rough: 3, hard: 4}
  slots_each:
    helper: true
    about: Slots that one item or bundle takes.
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
  bundle_size:
    helper: true
    about: How many make one bundle.
    source: Peso
    rows: {ammunition: 20, coins: 100, candles: 10, torches: 3, chalk: 10, object: 1, tiny: 1, clothes: 1,
           light_armour: 1, medium_armour: 1, heavy_armour: 1, shield: 1, one_handed: 1, two_handed: 1,
           missile_weapon: 1, big: 1, huge: 1, backpack: 1, sack: 1}
  equipped_speed:
    helper: true
    about: Speed by equipped slots.
    source: Peso, Determinando a Velocidade
    rows: {0-3: 12, 4-5: 9, 6-7: 6, 8 or more: 3}
  stowed_speed:
    helper: true
    about: Speed by stowed slots.
    source: Peso, Determinando a Velocidade
    rows: {0-10: 12, 11-12: 9, 13-14: 6, 15 or more: 3}
  forage_die:
    helper: true
    about: Rations gathered. The text gives the three dice; which season has which is our reading.
    source: Perigos, Comida
    rows: {spring: 1d6, summer: 1d6, autumn: 1d8, winter: 1d4}
  rations_per_hp:
    helper: true
    about: Rations for each hit point of an animal.
    source: Perigos, Comida
    rows: {small: 1, medium: 2, large: 3}

actions:
  # ============================================================== Testes de perícia e de habilidade
  ability_check:
    about: Test an inborn ability on a d6.
    source: Testes, Testes de perícia e de habilidade
    reading: Sheets hold modifiers, not scores, and a negative one counts.
    roles: [actor]
    uses: [living]
    inputs:
      mod: {type: integer, default: 0, about: The referee's own modifier.}
      ability: {one_of: [none, str, dex, con, int, wis, cha], about: Whose modifier to take from the sheet.}
      talent:
        about: The ability's modifier.
        from: if ability == none then 0 else if ability == wis then actor.wits else actor.(ability)
        default: 0
    refuse:
      out:                    # Constitution takes no effort, and another rule that asks for a check knows best.
        when: not actor.able_to_act and ability != con and not given(talent)
        say: They are in no state to act.
    steps:
      total:
        roll: 1d6
        modifiers: {ability: talent, mod: mod}
    outcomes:
      success: d6_passes(natural(total), total >= 4)
      failure: otherwise
    results: {total: total}

  skill_check:
    about: Test a learned skill on a d6. A better skill is a lower target, and no ability is added.
    source: Testes, Testes de perícia e de habilidade
    reading: Meeting the target passes.
    roles: [actor]
    inputs:
      skill:
        about: Everyone has these three; for a class skill give its target.
        one_of: [other, listen, search, survival]
      need: {from: if skill == other then 6 else actor.(skill), default: 6}
    steps:
      total: {roll: 1d6, uses: [referee]}
    outcomes:
      success: d6_passes(natural(total), total >= need)
      failure: otherwise
    results: {total: total}

  # ============================================================== Testes de Resistência
  save:
    about: Resist on a d20 against the class's target.
    source: Testes, Testes de Resistência
    reading: Any of the five saves can be magical.
    roles: [actor]
    uses: [living]
    inputs:
      kind: {one_of: [doom, ray, hold, blast, spell]}
      need: {from: actor.(kind)}
      wis: {from: actor.wits, default: 0}
      magical: {from: kind == spell}
      light: actor.sight
    refuse:
      no_target:
        when: actor != nothing and need == 0
        say: The sheet has no target for this save. Give one, or fill in the sheet's Doom, Ray, Hold, Blast and Spell.
    steps:
      total:
        roll: 1d20
        uses: [referee]
        modifiers:
          wisdom: wis if magical
          darkness: -4 if light == dark
    outcomes:
      success: natural(total) == 20 or (natural(total) != 1 and total >= need)
      failure: otherwise
    results: {total: total}

  # ============================================================== Movimento
  convert:
    about: Turn feet and miles into metres and kilometres.
    source: Movimento
    inputs:
      feet: {type: number, default: 0}
      miles: {type: number, default: 0}
    results: {metres: feet * 3 / 10, kilometres: miles * 10 / 6}

  explore:
    about: Move through a dungeon for one Turn.
    source: Movimento
    uses: [on_the_move]
    inputs:
      speed: {from: side.speed, min: 0}
      mapped: flag
    steps:
      time: {pass: 1 turn}
    results: {metres: if mapped then 10 * speed else 3 * speed}

  travel:
    about: Spend the day's Travel Points on hexes of 10 km. Getting lost and encounters are rolled once a day.
    source: Movimento
    reading: Points short of a hex are paid toward it, and count tomorrow.
    uses: [on_the_move]
    inputs:
      speed: {from: side.march, min: 0}
      cost: {from: terrain_rating(scene.terrain), default: 2, min: 2, max: 4, about: Travel Points for one hex.}
      hexes: {type: integer, default: 0, min: 0, about: Stop after this many; 0 goes as far as the points do.}
      forced: side has forcing
      road: {type: flag, about: On a road or following a river.}
      weather: {type: integer, default: 0, about: Added to the chance of getting lost.}
      spent: {from: side.points_spent, min: 0}
      searching: {type: flag, about: "The points go on searching a hex, not on entering one."}
      paid: {from: if searching then side.search_paid else side.points_paid, default: 0, min: 0}
    refuse:
      no_points:
        when: points_a_day(speed, forced) <= spent
        say: No Travel Points are left today.
      underground:
        when: scene.place == dungeon
        say: Travel Points are for the wilds. First set the scene's place to wilderness.
    steps:
      points: {value: "points_a_day(speed, forced) - spent"}
      used: {value: "if hexes == 0 then points else clamp(hexes * cost - paid, 0, points)"}
      entered: {value: floor((used + paid) / cost)}
      toward_next: {value: used + paid - entered * cost}
      may_stray: {value: not side has off_road, else: spent == 0}
      way: {do: get_lost, with: {place: wilderness, chance: cost, road: road, weather: weather}, when: may_stray}
      may_meet: {value: not scene has day_checked, else: spent == 0}
      company: {do: wandering, with: {place: wilderness, chance: cost}, when: may_meet}
      day_rolled: {give: day_checked, to: scene}
      leave_the_road: {give: off_road, to: side, when: not road}
      force_it: {give: forcing, to: side, when: forced}
      spend: {set: side.points_spent, to: spent + used}
      pay: {set: side.points_paid, to: toward_next, when: not searching}
      pay_search: {set: side.search_paid, to: if searching then toward_next else 0}
    results: {hexes: entered, points_left: points - used, paid: toward_next}

  # ============================================================== Peso
  speed:
    about: Speed and Travel Points under a load.
    source: Peso, Determinando a Velocidade
    reading: A load that would slow anyone holds a faster creature to the same Speed.
    roles: [actor]
    uses: [involuntary]
    inputs:
      equipped: {from: actor.equipped, default: 0, min: 0}
      stowed: {from: actor.stowed, default: 0, min: 0}
      light: actor.sight
    refuse:
      overloaded: &overloaded                 # The sheets' limits, far below, repeat what is marked with &.
        when: overloaded(equipped, stowed)
        say: Nobody carries more than 10 slots equipped or 16 stowed.
    steps:
      speed:
        value: loaded_speed(equipped, stowed)
        then:
          unhindered_speed: burdened_speed(actor.unhindered_speed, it, actor.slowed_by_hunger)
    results:
      speed: speed_by_light(speed, light)
      travel_points: points_a_day(speed, false)
      forced_march: points_a_day(speed, true)

  slots:
    about: Slots that some items take. A part of a bundle takes a whole one.
    source: Peso
    reading: A bow takes 1. A two-handed weapon may be stowed. A sack in use takes no slot.
    inputs:
      class:
        one_of: &classes
          [object, tiny, clothes, light_armour, medium_armour, heavy_armour, shield, one_handed, two_handed,
           missile_weapon, ammunition, coins, candles, torches, chalk, big, huge, backpack, sack]
      quantity: {type: integer, default: 1, min: 0}
      in_use: {type: flag, about: A container with something in it.}
      packed: flag
    refuse:
      too_big: &too_big
        when: packed and class in [big, huge]
        say: What takes both hands to carry cannot be stowed.
    results:
      slots: if in_use and class in [backpack, sack] then 0 else ceil(quantity / bundle_size(class)) * slots_each(class)

  containers:
    about: Room to stow things and hands left free.
    source: Peso
    inputs:
      backpacks: {type: integer, default: 0, min: 0}
      sacks: {type: integer, default: 0, min: 0}
      holding: {type: integer, default: 0, min: 0}
    refuse:
      too_many: &too_many
        when: backpacks > 1 or sacks > 2
        say: One backpack and two sacks are the most.
      hands: &hands
        when: holding + sacks > 2
        say: That takes more than two hands. Whatever is held or lit fills one, and so does each sack in use.
    results:
      room: min(most_slots_stowed(), 10 * (backpacks + sacks))
      free_hands: 2 - holding - sacks

  unpack:
    about: Take out a stowed item. In a fight it takes the Round.
    source: Peso, Desempacotando
    uses: [takes_the_round]
    refuse:
      not_stowed: {when: not item.packed, say: It is not stowed.}
      moved: {when: item.owner.moves_spent > 0, say: They have already moved this Round.}
    steps:
      take_out: {set: item.inside, to: nothing}
      whole_round: {give: unpacking, to: item.owner, when: fighting}
    results: {rounds: if fighting then 1 else 0}

  # ============================================================== Combate: Declarações
  charge:
    about: Declare a charge of 6 m or more. It gives +2 to hit and -1 to one's own AC for the Round.
    source: Combate, Declarações
    reading: The +2 is to hit only, and against that foe. If that foe is down, the charge carries on to another.
    uses: [declaration, at_a_foe]
    inputs:
      speed: {from: actor.speed, default: 12, min: 0}
      metres: {type: number, default: 6, min: 0}
    refuse:
      too_short:
        when: metres < 6 or speed < metres
        say: A charge covers at least 6 m, and no more than one's Speed.
    steps:
      declare: {give: charging, to: actor}
      aim: {set: actor.charging_at, to: target}
    outcomes: {declared: otherwise}

  parry:
    about: Declare a Round of defence and no attack.
    source: Combate, Melee
    reading: It gives the better of the Strength bonus and 1.
    roles: [actor]
    uses: [declaration]
    inputs:
      str: actor.str
    refuse:
      other_strength: {when: str != actor.str, say: They parry with the Strength on their sheet.}
    steps:
      declare: {give: parrying, to: actor}
    results: {ac_bonus: parry_bonus(str)}

  incant:
    about: Declare a spell or rune. The caster stands still.
    source: Combate, Declarações
    roles: [actor]
    uses: [declaration]
    inputs:
      unstable: flag
    refuse:
      unstable: {when: unstable, say: A spell needs firm footing.}
    steps:
      declare: {give: casting, to: actor}
    outcomes: {declared: otherwise}

  retreat:
    about: Declare leaving a melee, at half Speed or in flight. Flight gives foes +2 and loses the shield.
    source: Combate, Declarações
    roles: [actor]
    uses: [declaration]
    inputs:
      speed: {from: actor.speed, default: 12, min: 0}
      flee: flag
    steps:
      run: {do: flee, with: {speed: speed}, when: flee}
      back_off: {give: withdrawing, to: actor, when: not flee}
      reach: {do: move, with: {actor: nothing, speed: speed, engaged: true}, when: not flee}
    results: {metres: if flee then run.metres else reach.metres}

  flee:
    about: Declare flight, at three times one's Speed. It gives foes +2 and loses the shield.
    source: Combate, Declarações
    roles: [actor]
    uses: [declaration]
    inputs:
      speed: {from: actor.speed, default: 12, min: 0}
    steps:
      run: {give: fleeing, to: actor}
      reach: {do: move, with: {actor: nothing, speed: speed, engaged: true, running: true}}
    results: {metres: reach.metres}

  # ============================================================== Combate: Iniciativa
  initiative:
    about: Which side goes first this Round. On a tie humans go first, and everyone else rolls again.
    source: Combate, Iniciativa
    reading: Humans on both sides cancel out. Within a phase, a side's members act in any order.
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

  roll_off:
    helper: true
    about: One throw of initiative for two sides.
    source: Combate, Iniciativa
    steps:
      ours: {do: initiative_die}
      theirs: {do: initiative_die}
    outcomes:
      we_go_first: ours.total > theirs.total
      they_go_first: ours.total < theirs.total
      tie: otherwise

  initiative_die:
    helper: true
    about: One side's initiative.
    source: Combate, Iniciativa
    roles: [side]
    steps:
      total: {roll: 1d6}
    results: {total: total}

  # ============================================================== Combate: 1. Movimento
  move:
    about: How far someone can go in a Round.
    source: Combate, Movimento
    roles: [actor]
    phase: move
    uses: [moving]
    spends: moves
    inputs:
      light: actor.sight
      speed: {from: if given(light) then actor.march else actor.speed, min: 0}
      engaged: actor has withdrawing or actor has fleeing
      running: actor has fleeing
      swimming: flag
    refuse:
      not_as_declared:
        when: >-
          (running and (actor has charging or actor has parrying))
          or (actor has withdrawing and (running or not engaged))
        say: That is not what they declared this Round.
      short_charge:
        when: actor has charging and (if engaged or swimming then speed / 2 else speed) < 6
        say: A charge covers at least 6 m.
      undeclared_flight:
        when: scene.fighting and engaged and running and not actor has fleeing
        say: Fleeing a melee must be declared.
    steps:
      run: {give: running_away, to: actor, when: scene.fighting and running}
      metres:                 # A sheet's Speed already allows for the light.
        value: if given(speed) or given(light) then speed_by_light(speed, light) else speed
        then:
          swimming: it / 2 if swimming
          engaged: it / 2 if engaged and not running
          flight: it * rulings.flight_from_melee if engaged and running
          running: it * 3 if running and not engaged
    results: {metres: metres}

  # ============================================================== Combate: 2. Projéteis
  shoot:
    about: Loose a missile at a foe, from a bow or the like.
    source: Combate, Projéteis
    reading: The referee names the range. Shooting into a melee and cover are one penalty.
    uses: [one_attack, aimed]
    inputs:
      ac: {from: target.defence, about: The foe's final armour class.}
      weapon: {from: actor.launcher.damage, default: 1d6}
    refuse:
      not_in_hand:
        when: actor.launcher == nothing and actor.spare_weapon != nothing and not given(weapon)
        say: They hold no missile weapon. Take one in hand, or give the weapon's dice.
      no_ammunition:
        when: actor.counts_shots and actor.player and actor.ammunition_at_hand == nothing
        say: They have nothing left to shoot.
    steps:
      loose:
        when: actor.counts_shots
        set: actor.ammunition_at_hand.quantity
        to: actor.ammunition_at_hand.quantity - 1
      wielded: {value: actor.launcher}
      empty_handed:
        when: actor.launcher == nothing and not given(weapon)
        say: They hold no missile weapon, so the damage is the usual die, unless a weapon's dice are given.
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
          wound: {do: hurt, with: {amount: damage, blow: true}}
      miss: otherwise
    results: {total: total, damage: damage}

  splash:
    about: Throw a flask at a foe or a surface. A miss lands 3 m off, by the clock. All within 1.5 m are splashed.
    source: Combate, Projéteis
    reading: The quarter falls around a miss or a shot at a surface, on friends too.
    uses: [one_attack, aimed]
    inputs:
      ac: {from: target.defence, default: 10}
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
          wound: {do: hurt, with: {amount: damage, blow: true}, when: not surface}
      miss: otherwise
    results: {total: total, damage: damage, splash: splashed, direction: direction}

  # ============================================================== Combate: 3. Magia
  cast:
    about: Cast the declared spell. It is lost if the caster was hit or failed a save earlier in the Round.
    source: Combate, Magia
    reading: A lost spell is spent, and nobody has a line of sight in the dark.
    roles: [actor]
    phase: magic
    spends: {moves: 1, strikes: actor.strikes}
    inputs:
      undeclared: scene.fighting and not (actor has casting or actor has spell_lost)
      disturbed: actor has spell_lost
      out_of_sight: actor.sight == dark
      unstable: flag
    refuse:
      undeclared: {when: undeclared, say: A spell must be declared before initiative.}
      out_of_sight: {when: out_of_sight, say: A spell needs a line of sight.}
      unstable: {when: unstable, say: A spell needs firm footing.}
    steps:
      done: {clear: [casting, spell_lost], from: actor}
    outcomes:
      spell_lost: disturbed
      spell_cast: otherwise

  resist_spell:
    helper: true
    about: Save against a spell, and take its damage, or half of it after a success.
    source: Combate, Magia
    reading: With no target on the sheet there is no save.
    roles: [target]
    inputs:
      need: target.spell
      amount: {type: integer, default: 0, min: 0}
    steps:
      save: {do: save, with: {actor: target, kind: spell, need: need, magical: true}, when: need > 0}
      harm: {value: if save == success then floor(amount / 2) else amount}
      wound: {do: hurt, with: {amount: harm}, when: harm > 0}
    outcomes:
      success: save == success
      failure: otherwise
    results: {damage: harm}

  # ============================================================== Combate: 4. Melee
  attack:
    about: Strike a foe in melee.
    source: Combate, Melee
    reading: A spear doubles the whole damage, and need not be set. Halves round down.
    phase: melee
    uses: [one_attack, two_weapons, melee]
    inputs:
      ac: {from: target.defence, about: The foe's final armour class.}
      hand: {one_of: [single, main, "off"], about: Which of two weapons strikes.}
      weapon: {from: if hand == off then actor.off_weapon.damage else actor.blow, default: 1d6}
      unarmed: actor.blow == nothing and not given(weapon)
      spear: {from: not unarmed and (if hand == off then actor.off_weapon.spear else actor.weapon.spear), default: true}
      nonlethal: flag
      back_rank: flag
      counter_charge:
        about: A spear or the like against a foe who charged.
        from: spear and not given(weapon) and target has charging and target.charging_at in [actor, nothing]
    refuse:
      back_rank: {when: back_rank and not spear, say: Only a spear or the like reaches from the back rank.}
    steps:
      not_drawn:
        when: unarmed and not given(unarmed) and actor.spare_weapon != nothing
        say: They hold no melee weapon, so they strike unarmed.
      wielded: {value: if hand == off then actor.off_weapon else actor.weapon}
      wrong_quarry:
        when: actor has charging and not charge and not given(charge)
        say: The charge was at someone else, so it adds nothing.
      total:
        when: not target_helpless
        roll: 1d20
        uses: [melee, sight, weariness, any_attack]
        modifiers:
          strength: str
          charge: +2 if charge
          main_hand: -2 if hand == main
          off_hand: -4 if hand == off
          back_rank: -2 if back_rank
          nonlethal: -2 if nonlethal
    outcomes:
      hit:
        when: target_helpless or connects(natural(total), total >= ac)
        steps:
          damage:
            roll: if unarmed then 1d2 else weapon
            uses: [weariness, damage]
            modifiers: {strength: str}
            then: {counter_charge: it * 2 if counter_charge, nonlethal: floor(it / 2) if nonlethal}
          wound: {do: hurt, with: {amount: damage, nonlethal: nonlethal, blow: true}}
      miss: otherwise
    results: {total: total, damage: damage}

  push:
    about: Barge past a foe, or shove them 1.5 m.
    source: Combate, Melee
    reading: It must hit, it does no damage, and the attacker picks the effect.
    phase: melee
    uses: [one_attack, melee]
    inputs:
      ac: {from: target.defence, about: The foe's final armour class.}
      hold: {type: integer, from: target.hold, about: The foe's save against Hold.}
    refuse:
      no_save: {when: target != nothing and hold == 0, say: The target's sheet has no save against Hold. Give one.}
    steps:
      total:
        when: not target_helpless
        roll: 1d20
        uses: [melee, sight, weariness, any_attack]
        modifiers:
          strength: str
          push: -4
          charge: +2 if charge
      lands:
        value: target_helpless or connects(natural(total), total >= ac)
      resistance: {do: save, with: {actor: target, need: hold}, when: lands}
    outcomes:
      miss: not lands
      resisted: resistance == success
      pushed: otherwise
    results: {total: total}

  swap:
    about: Change weapon. In a fight it costs the Round's attack.
    source: Combate, Melee
    uses: [takes_the_round]
    refuse:
      stowed: {when: item.packed, say: It is stowed. Unpack it first.}
      armour: {when: item.for_the_body, say: "Armour is worn, not held. Mark the suit that comes off as not worn."}
    steps:
      put_away:
        for_each: item.owner.gear
        where: it.held and ((it.is_weapon and item.is_weapon) or it.class == two_handed or item.class == two_handed)
        set: it.held
        to: false
      draw: {set: item.held, to: true}
    outcomes:
      no_attack: fighting
      ready: otherwise

  defence:
    about: Armour class as it stands this Round.
    source: Combate, Melee
    roles: [actor]
    uses: [involuntary]
    inputs:
      ac: actor.ac
      shield: {from: actor.shield, default: 0, about: How much of the armour class is the shield's.}
      guard: {from: actor.guard, default: 0}
      charge: actor has charging
      flee: actor has fleeing
      light: actor.sight
    steps:
      standing: {value: ac, modifiers: defence}
    results: {ac: standing}

  # ============================================================== Combate: 5. Moral
  morale:
    about: Whether monsters, NPCs and retainers fight on. Those who break flee or surrender, as the referee chooses.
    source: Combate, Moral
    reading: >-
      One roll for the side, against each member's own score, in the side's own phase. Each of the two triggers counts
      once, and only deaths count, so a lone monster checks only if the referee asks.
    secret: true
    roles: [side]
    inputs:
      morale: side.morale
      passed: {from: side.morale_passed, min: 0, about: Checks already passed in this fight.}
      player: side.morale == 0
    refuse:
      player:
        when: player
        say: Nobody here checks morale. It is for monsters, NPCs and retainers who have a score.
    steps:
      one_less_due: {spend: side.morale_checks, when: side.morale_checks > 0}
      to_the_death: {value: morale >= 12 or passed >= 2}
      total: {roll: 2d6, when: not to_the_death}
    outcomes:
      holds:
        when: to_the_death or total <= morale
        steps:
          one_more: {set: side.morale_passed, to: passed + 1, when: not to_the_death}
      breaks:
        when: otherwise
        steps:
          weakest: {value: side.morale}       # Taken first, since it rises as they flee.
          rout:
            for_each: side.members
            where: it.wavers and (it.morale < total or it.morale == weakest)
            give: fled
            to: it
          braver_ones: {set: side.morale_passed, to: passed + 1, when: side.morale > 0}
          not_all: {when: side.morale > 0, say: Not all break. Those whose morale is higher fight on.}
          who_stays: {do: outlast_the_rout, with: {actor: it}, for_each: side.members, where: it.wavers}
    results: {total: total}

  outlast_the_rout:
    helper: true
    about: Names one who fights on when others break.
    source: Combate, Moral
    roles: [actor]
    uses: [involuntary]
    inputs:
      morale: actor.morale
    outcomes: {holds: otherwise}
    results: {morale: morale}

  # ============================================================== Perigos: Morte, Frio
  hurt:
    about: Take damage. At 0 hit points one dies at once.
    source: Perigos, Morte
    reading: Death comes at 0 or less, to monsters too.
    roles: [target]
    inputs:
      hp: target.hp
      amount: {type: integer, min: 0}
      nonlethal: flag
      blow: {type: flag, about: It comes from a weapon.}
      bruises: {from: target.bruises, about: Non-lethal damage taken so far.}
    steps:
      harm: {value: amount}
      apart: {value: nonlethal and rulings.nonlethal_apart}
      left: {value: hp - harm, when: not apart, else: hp}
      bruised: {value: bruises + harm, when: apart, else: bruises}
      now: {value: left}      # Where a house rule can spare someone.
      lose: {set: target.hp, to: now}
      bruise: {set: target.bruises, to: bruised, when: apart}
    outcomes:
      dead: if target == nothing then is_dead(now) else target has dead
      unconscious: bruised >= now or target has unconscious
      standing: otherwise
    results: {hp: now}

  heal:
    about: Regain hit points, up to the maximum.
    source: Aventuras, Uma boa noite de sono
    roles: [target]
    inputs:
      hp: target.hp
      max_hp: target.max_hp
      amount: {type: integer, default: 1, min: 0}
    refuse:
      dead: {when: is_dead(hp), say: The dead do not heal.}
      marked_dead: {when: target has dead, say: The dead do not heal.}
    steps:
      now:
        value: max(hp, min(hp + amount, max_hp))
      mend: {set: target.hp, to: now}
    results: {hp: now}

  correct_hit_points:
    helper: true
    about: Put hit points right after a slip. The maximum rises to hold them, and they decide afresh who is dead.
    source: Perigos, Morte
    roles: [target]
    inputs:
      hp: target.hp
      max_hp: {from: target.max_hp, min: 1}
    steps:
      now: {value: "if given(hp) then hp else min(hp, max_hp)"}
      mend: {set: target.hp, to: now}
      make_room: {set: target.max_hp, to: "max(max_hp, now)"}
      revive: {clear: dead, from: target, when: given(hp)}
    results: {hp: now}

  cold:
    about: A day in the cold without the right clothes.
    source: Perigos, Frio
    roles: [actor]
    uses: [living]
    inputs:
      days: {type: integer, default: 1, min: 0}
      warm: actor.warm
    steps:
      damage: {roll: (days)d4, when: not warm}
      chill: {give: chilled, to: actor, when: damage > 0}
      wound: {do: hurt, with: {target: actor, amount: damage}, when: damage > 0}
    results: {damage: damage}

  # ============================================================== Perigos: Portas
  break_door:
    about: Break down a locked door with a tool, in one Turn. A thief or magic can open it instead.
    source: Perigos, Portas
    roles: [actor]
    uses: [takes_long, referee]
    inputs:
      str: actor.str
      no_tool: flag
    refuse:
      no_tool: {when: no_tool, say: Breaking a locked door takes a tool.}
    steps:
      check: {do: ability_check, with: {talent: str, mod: mod}}
      time: {pass: 1 turn}
    outcomes:
      opens: check == success
      stays_shut: otherwise

  force_door:
    about: Force a stuck door. Whoever is behind it cannot be surprised.
    source: Perigos, Portas
    reading: It takes no time, may be tried again, and any try gives the party away.
    roles: [actor]
    uses: [moving, referee]
    inputs:
      str: actor.str
    steps:
      check: {do: ability_check, with: {talent: str, mod: mod}}
      din: {give: noisy, to: actor.side}
    outcomes:
      opens: check == success
      stays_shut: otherwise

  listen:
    about: One or two listen at a door for a Turn.
    source: Perigos, Portas
    reading: Both listen in the same Turn, with a roll each.
    secret: true
    roles: [actor, helper]
    together: [actor, helper]
    uses: [takes_long]
    inputs:
      listeners: {from: if helper == nothing then 1 else 2, default: 1, min: 1}
      need: actor.listen
      helper_need: helper.listen
    refuse:
      crowd: {when: listeners > 2, say: Only two fit at a door.}
      own_helper: {when: helper == actor, say: The second listener must be someone else.}
    steps:
      first: {do: skill_check, with: {need: need}}
      second: {do: skill_check, with: {actor: helper, need: helper_need}, when: listeners > 1}
      time: {pass: 1 turn}
    outcomes:
      success: first == success or second == success
      failure: otherwise

  # ============================================================== Perigos: Cair, Pular, Sufocar
  fall:
    about: A d6 of damage for each whole 3 m.
    source: Perigos, Cair
    roles: [actor]
    uses: [involuntary]
    inputs:
      metres: {type: number, min: 0}
    steps:
      damage: {roll: (floor(metres / 3))d6}
      wound: {do: hurt, with: {target: actor, amount: damage}, when: damage > 0}
    results: {damage: damage}

  jump:
    about: With a 6 m run-up, 1.5 m across needs no check. Anything more takes Strength, as far as the referee allows.
    source: Perigos, Pular
    roles: [actor]
    uses: [moving]
    inputs:
      metres: {type: number, min: 0}
      upward: flag
      run_up: {type: number, default: 6, min: 0}
      str: actor.str
      armour:
        one_of: [none, light_armour, medium_armour, heavy_armour]
        from: >-
          if actor.armour.class == heavy_armour then heavy_armour
          else if actor.armour.class == medium_armour then medium_armour else none
    steps:
      easy: {value: run_up >= 6 and metres <= (if upward then rulings.free_high_jump else 1.5)}
      total:
        when: not easy
        roll: 1d6
        uses: [referee]
        modifiers:
          strength: str
          medium_armour: -1 if armour == medium_armour
          heavy_armour: -2 if armour == heavy_armour
      check: {value: "not easy and d6_passes(natural(total), total >= 4)"}
    outcomes:
      success: easy or check
      failure: otherwise
    results: {total: total}

  suffocate:
    about: Breath lasts a Round for each point of Constitution.
    source: Perigos, Sufocar
    reading: It goes by the score, not the modifier, and death comes when that runs out. A minute of air restores it.
    roles: [actor]
    uses: [living]
    inputs:
      con_score: {type: integer, from: actor.con_score, min: 1}
      rounds:
        about: Whole Rounds without air.
        from: if actor has suffocating then actor.airless_rounds else 0
        default: 0
        min: 0
    outcomes:
      dead:
        when: rounds >= con_score
        steps:
          die: {give: dead, to: actor}
      holding_on:
        when: otherwise
        steps:
          gasp: {give: suffocating, to: actor}
          hold_breath: {set: actor.airless_rounds, to: rounds}
    results: {rounds_left: "max(0, con_score - rounds)"}

  # ============================================================== Perigos: Comida
  forage:
    about: Gather food from the land.
    source: Perigos, Comida
    uses: [food_search]
    inputs:
      season: scene.season
    outcomes:
      success:
        when: check == success
        steps:
          rations: {roll: forage_die(season)}
          keep: {make: fresh_rations, to: actor.side.stores, with: {quantity: rations}}
      failure: otherwise
    results: {rations: rations}

  fish:
    about: Fish, with rod, hook and water.
    source: Perigos, Comida
    uses: [food_search]
    inputs:
      no_tackle: flag
    refuse:
      no_tackle: {when: no_tackle, say: "Fishing takes a rod, a hook and water."}
    outcomes:
      success:
        when: check == success
        steps:
          rations: {roll: 2d6}
          keep: {make: fresh_rations, to: actor.side.stores, with: {quantity: rations}}
      failure: otherwise
    results: {rations: rations}

  hunt:
    about: Track game, to fight it with surprise.
    source: Perigos, Comida
    roles: [actor, other_side]
    uses: [food_search]
    outcomes:
      success:
        when: check == success
        say: The game is surprised. Fight it and then butcher it.
        steps:
          metres: {roll: 1d4 x 9}
          stalk: {give: surprised, to: other_side, when: rulings.surprise_round}
          lie_in_wait: {give: stalking, to: scene, when: rulings.surprise_round}
          stalkers: {give: stalking, to: actor.side, when: rulings.surprise_round}
      failure: otherwise
    results: {metres: metres}

  butcher:
    about: Rations from an animal, by its size and full hit points.
    source: Perigos, Comida
    roles: [actor, target]
    uses: [takes_long]
    inputs:
      size: {one_of: [small, medium, large], required: true}
      hp: {from: target.max_hp, min: 0}
    refuse:
      living: {when: not target has dead, say: The animal is still alive.}
      already: {when: target has butchered, say: It has already been butchered.}
    steps:
      carve: {give: butchered, to: target}
      rations: {value: hp * rations_per_hp(size)}
      keep: {make: fresh_rations, to: actor.side.stores, with: {quantity: rations}}
    results: {rations: rations}

  eat:
    about: The day's ration, the one nearest to spoiling.
    source: Perigos, Comida, Fome
    reading: A ration a day. The text has no figures for hunger, so the referee sets them.
    roles: [actor]
    uses: [living]
    inputs:
      rations: {from: actor.side.rations, default: 0, min: 0}
      hungry_days: {from: actor.hungry_days, min: 0}
    refuse:
      still_nothing: {when: rations == 0 and actor has went_hungry, say: Today's hunger is already counted.}
    outcomes:
      fed:
        when: rations > 0
        steps:
          meal: {value: actor.side.next_meal}
          use_one: {set: meal.quantity, to: meal.quantity - 1}
          last_one: {discard: meal, when: meal.quantity <= 0}
          dine: {give: had_meal, to: actor}
          sated: {set: actor.hungry_days, to: 0}
          recovers: {set: actor.hunger, to: 0}
          quickens: {set: actor.hunger_metres, to: 0}
      hungry:
        when: otherwise
        say: Hunger lowers attack and Speed, or a fairy's Wisdom. Set hunger and hunger_metres as you see fit.
        steps:
          days: {value: hungry_days + 1}
          starve: {set: actor.hungry_days, to: days}
          go_without: {give: went_hungry, to: actor}
          fast: {give: had_meal, to: actor, when: actor.side.rations > 0}
    results: {hungry_days: days}

  # ============================================================== Perigos: Investigação, Perdidos
  search:
    about: Search part of a dungeon for a Turn.
    source: Perigos, Investigação
    reading: The check is the Search skill.
    secret: true
    roles: [actor]
    uses: [takes_long, referee]
    inputs:
      need: actor.search
    steps:
      check: {do: skill_check, with: {need: need, mod: mod}}
      time: {pass: 1 turn}
    outcomes:
      success: check == success
      failure: otherwise

  search_hex:
    about: Search a hex, at the cost of entering it again.
    source: Perigos, Investigação
    roles: [side]
    inputs:
      speed: {from: side.march, min: 0}
      cost: {from: terrain_rating(scene.terrain), default: 2, min: 2, max: 4, about: Travel Points for one hex.}
      road: {type: flag, about: On a road or following a river.}
      spent: {from: side.points_spent, min: 0}
    steps:
      effort: {do: travel, with: {speed: speed, cost: cost, road: road, spent: spent, hexes: 1, searching: true}}
    outcomes:
      searched: effort.hexes == 1
      unfinished: otherwise
    results: {points_left: effort.points_left}

  get_lost:
    about: The day's chance of losing the way.
    source: Perigos, Perdidos
    secret: true
    inputs:
      place: {one_of: [wilderness, dungeon], from: if scene.place == dungeon then dungeon else wilderness}
      chance: {from: terrain_rating(scene.terrain), default: 2, min: 2, max: 4, about: The terrain's chance in 6.}
      weather: {type: integer, default: 0, about: Added to the chance of getting lost.}
      road: {type: flag, about: On a road or following a river.}
    steps:
      astray:
        when: place == wilderness and not road        # In a dungeon only magic can do it.
        roll: (clamp(chance + weather, 2, 4))-in-6
    outcomes:
      lost: astray
      on_course: otherwise

  # ============================================================== Perigos: Esgueirar-se, Esconder-se, Visão
  sneak:
    about: One roll each Round for the whole party to slip by.
    source: Perigos, Esgueirar-se
    reading: It is the other side's surprise roll, so 2-in-6 is the chance to pass.
    roles: [side]
    uses: [able_side, takes_a_round]
    inputs:
      they_are_aware: scene.alarm_raised
    steps:
      watchers: {do: surprise, with: {aware: they_are_aware}}
    outcomes:
      unnoticed: watchers == surprised
      noticed: otherwise

  hide:
    about: Hide behind cover.
    source: Perigos, Esconder-se
    reading: The chance is that of being found, and the referee names it.
    inputs:
      cover: {one_of: [partial, total]}
      chance: {type: integer, default: 0, min: 0, max: 6, about: The chance in 6 of being found.}
    refuse:
      no_chance: {when: cover == partial and chance == 0, say: With partial cover the referee names a chance in 6.}
    steps:
      seen: {roll: (chance)-in-6, when: cover == partial}
    outcomes:
      found: seen
      hidden: otherwise

  kindle:
    about: Light a torch, a candle or a lantern.
    source: Perigos, Visão
    roles: [item]
    uses: [handling]
    inputs:
      burns: {from: item.burns, default: rulings.torch_turns, min: 0}
      burnt: {from: item.burnt, min: 0}
    refuse:
      no_light: {when: burns == 0, say: That gives no light.}
      stowed: {when: item.packed, say: It is stowed. Unpack it first.}
      lit: {when: item has lit, say: It is already lit.}
      no_oil: {when: item.needs_oil and burnt == 0 and item.owner.flask == nothing, say: They have no oil for it.}
      none_left: {when: item.quantity == 0, say: There are none left.}
    steps:
      flask: {value: item.owner.flask, when: item.needs_oil and burnt == 0}
      fill: {set: item.has_oil, to: true, when: item.takes_oil}
      pour: {set: flask.quantity, to: flask.quantity - 1}
      last_flask: {discard: flask, when: flask.quantity <= 0}
      flame: {give: lit, to: item}
    results: {turns_left: burns - burnt}

  douse:
    about: Put out a light. What is left of it keeps.
    source: Perigos, Visão
    roles: [item]
    uses: [handling]
    inputs:
      turns_left: item.turns_left
    refuse:
      not_lit: {when: not item has lit, say: It is not lit.}
    steps:
      dark: {clear: lit, from: item}
    results: {turns_left: turns_left}

  burn:
    about: A light burns for one Turn.
    source: Perigos, Visão
    roles: [item]
    inputs:
      turns_left: item.turns_left
    steps:
      left: {value: turns_left - 1}
      wear: {set: item.burnt, to: if left <= 0 then 0 else item.burnt + 1}
    outcomes:
      burnt_out:
        when: left <= 0
        say: The light goes out.
        steps:
          dark: {clear: lit, from: item}
          dry: {set: item.has_oil, to: false, when: item.has_oil}
          use_one: {set: item.quantity, to: item.quantity - 1, when: not item.takes_oil}
          last_one: {discard: item, when: item.quantity <= 0}
          still_bright:
            when: scene.place == dungeon and scene.ambient == normal and not scene.flame
            say: Nothing else is lit. If it is dark here, set the scene's ambient light.
      guttering: {when: left == 1, say: One Turn of light is left.}
      burning: otherwise

  # ============================================================== Aventuras: Exaustão e Descanso
  rest:
    about: Rest for a Turn in a dungeon.
    source: Aventuras, Exaustão e Descanso
    reading: Each kind of exhaustion ends with the rest that was missed. Good sleep ends this kind too.
    roles: [side]
    uses: [takes_long]
    inputs:
      turns: {type: integer, default: 1, min: 1}
    steps:
      sit: {give: resting, to: side, until: turns turn}
      time: {pass: turns turn, now: true}
      get_up: {clear: resting, from: side, when: not time}
      long_enough: {value: time or time.passed >= rounds_in.turn}
      recover: {set: it.tired_by_dungeon, to: 0, for_each: side.members, when: long_enough}
      count_afresh: {set: side.turns_active, to: 0, when: long_enough}
    results: {minutes: 10 * turns - ceil(10 * time.left / rounds_in.turn)}

  tire:
    about: A Turn goes by in a dungeon. One in six must be rest.
    source: Aventuras, Exaustão e Descanso
    roles: [side]
    inputs:
      turns: {from: side.turns_active, min: 0, about: Earlier Turns since the last rest.}
      resting: side has resting
    steps:
      now: {value: if resting then 0 else turns + 1}
      toil: {give: toiled, to: side, when: not resting}
      one_more: {set: side.turns_active, to: if now >= rulings.turns_to_tire then 0 else now}
    outcomes:
      exhausted:
        when: now >= rulings.turns_to_tire
        say: "No rest was taken: one more level of exhaustion."
        steps:
          wear: {set: it.tired_by_dungeon, to: it.tired_by_dungeon + 1, for_each: side.members, where: not it has dead}
      rest_due: {when: now == rulings.turns_to_tire - 1, say: The next Turn should be rest.}
      fresh: otherwise

  trek:
    about: A day goes by. Travellers must rest one day a week.
    source: Aventuras, Exaustão e Descanso
    reading: The seventh day in a row tires, and so does each one after it.
    roles: [side]
    inputs:
      days: {from: side.travel_days, min: 0, about: Earlier days of travel in a row.}
      resting: side.points_spent == 0
    steps:
      one_more: {set: side.travel_days, to: if resting then 0 else days + 1}
    outcomes:
      rested:
        when: resting
        steps:
          recover: {set: it.tired_by_travel, to: 0, for_each: side.members}
      exhausted:
        when: days + 1 >= 7
        say: "A week with no day of rest: one more level of exhaustion."
        steps:
          wear: {set: it.tired_by_travel, to: it.tired_by_travel + 1, for_each: side.members, where: not it has dead}
      fresh: otherwise

  # ============================================================== Aventuras: Uma boa noite de sono
  sleep:
    about: A night's sleep heals 1 hit point or exhausts.
    source: Aventuras, Uma boa noite de sono
    reading: >-
      A night that needs no check is a pass, and one too short or too cold is a failure. No fire, no shelter and winter
      cost 1 each, of the text's "up to -2".
    roles: [actor]
    uses: [living]
    inputs:
      con: actor.con
      hours: {type: number, default: 8, min: 0}
      season: scene.season
      fire: actor.side has by_the_fire
      bedroll: actor.bedroll
      tent: actor.side.tent
      good_meal: actor.side has well_fed and actor.hungry_days == 0
      camaraderie: actor.side has cheered
      interrupted: {from: actor.middle_watch, about: A watch broke a caster's sleep.}
    refuse:
      fighting: {when: scene.fighting and hours > 0, say: There is no time for that in a fight.}
    steps:
      frozen:
        value: season == winter and not (if rulings.winter_needs_both then bedroll and fire else bedroll or fire)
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
        uses: [referee]
        modifiers:
          constitution: con
          hardship: hardship
          good_meal: +1 if good_meal
          camaraderie: +1 if camaraderie
      night_over: {give: slept, to: actor}
    outcomes:
      rested:
        when: not sleepless and (snug or d6_passes(natural(total), total >= 4))
        steps:
          healed: {value: 1}
          mend: {do: heal, with: {target: actor, amount: healed}}
          come_to: {set: actor.bruises, to: 0}
          refresh: {set: actor.tired_by_night, to: 0}
          refresh_too: {set: actor.tired_by_dungeon, to: 0}
          count_afresh: {set: actor.side.turns_active, to: 0}
          clear_head: {clear: groggy, from: actor}
          broken_night: {give: groggy, to: actor, when: interrupted}
      exhausted:
        when: otherwise
        steps:
          wear: {set: actor.tired_by_night, to: actor.tired_by_night + 1}
          bad_night: {give: groggy, to: actor}
    results: {healed: healed, total: total}

  prepare_spell:
    about: After bad or broken sleep a spell may fail to be prepared.
    source: Aventuras, Uma boa noite de sono
    reading: One roll for each spell, however many the reasons.
    roles: [actor]
    inputs:
      groggy: actor has groggy
    steps:
      slips: {roll: 1-in-6, when: groggy}
    outcomes:
      failure: slips
      success: otherwise

  # ============================================================== Aventuras: Acampando
  firewood:
    about: Hours of firewood that one gatherer finds.
    source: Aventuras, Acampando
    reading: The text names the penalties; their sizes are ours.
    inputs:
      ground: {one_of: [dry, damp, snow, heavy_rain]}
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

  campfire:
    about: Light the fire. Only terrible conditions call for a roll.
    source: Aventuras, Acampando
    inputs:
      terrible: flag
      underground: scene.place == dungeon
    refuse:
      underground: {when: underground, say: As a rule there are no campfires in a dungeon.}
    steps:
      catches: {roll: 4-in-6, when: terrible, else: true}
    outcomes:
      lit:
        when: catches
        steps:
          warm_the_camp: {give: by_the_fire, to: it, for_each: scene.sides, where: it has encamped}
      unlit: otherwise

  camp:
    about: >-
      A whole night: one clears the site, then wood, fire, meal, company, a 2-hour watch each, and sleep.
      A caster whose watch breaks their sleep has "middle watch" on their sheet.
    source: Aventuras, Acampando
    reading: >-
      The night is 8 hours, and the fire counts only if it lasts them. One cooks and one entertains, for +1 each at
      most. The referee says whose watch breaks their sleep. Outside a dungeon the night ends with the day, so a late
      camp is a short one. A broken night goes on at the next camp, unless the party has moved on. A night belongs to
      the day on which it began.
    roles: [side]
    uses: [able_side, takes_long]
    inputs:
      campers: {from: "max(1, side.able_members)", default: 4, min: 1}
      gatherers: {type: integer, default: 2, min: 0, max: 4}
      ground: {one_of: [dry, damp, snow, heavy_rain]}
      terrible: flag
      underground: scene.place == dungeon
      cook_wis: {from: side.best_wis, default: 0}
      host_cha: {from: side.best_cha, default: 0}
      no_food: {from: side.rations == 0, about: Nobody cooks or eats.}
      no_watch: side has unwatched
    steps:
      still_lit:
        when: {any: it has lit and it.side == side, over: scene.items}
        say: A light is still burning, and will wake you when it runs out. To save it, put it out first.
      afresh: {value: not side has encamped, else: true}

      # The evening
      gathering: {value: afresh or (given(gatherers) and not side has by_the_fire), else: true}
      wood:
        when: gathering and not underground
        do: firewood
        times: min(gatherers, campers)
        with: {ground: ground}
      flames: {do: campfire, with: {terrible: terrible, underground: false}, when: wood.hours > 0}
      fire: {value: flames == lit and wood.hours >= 8}
      cooking: {do: ability_check, with: {talent: cook_wis}, when: afresh and not no_food}
      meal:
        for_each: side.members
        where: it.owed_a_meal
        do: eat
        with: {actor: it, rations: if no_food then 0 else it.side.rations}
      company: {do: ability_check, with: {talent: host_cha}, when: afresh and campers > 1}
      watched: {value: "if no_watch then 0 else min(8, 2 * campers)"}
      pitch: {give: encamped, to: side, when: not underground}
      pitch_below: {give: encamped, to: side, until: 16 hour, when: underground and afresh}
      warmth: {give: by_the_fire, to: side, when: fire}
      feast: {give: well_fed, to: side, when: cooking == success}
      cheer: {give: cheered, to: side, when: company == success}
      no_guard: {give: unwatched, to: side, when: no_watch}

      # The night
      new_night: {set: side.camp_rounds, to: 0, when: afresh}
      this_day: {give: camped_today, to: side, when: afresh}
      unslept:                             # Underground a night may run past the day's end, which clears `slept`.
        when: afresh and underground
        for_each: side.members
        where: not it has slept
        give: owed_a_night
        to: it
      prowlers: {do: wandering, with: {night: true}, when: scene.place != dungeon and not scene has night_checked}
      night_rolled: {give: night_checked, to: scene, when: scene.place != dungeon}
      lie_down: {give: resting, to: side, until: 1 day}
      # `so_far` keeps what has passed, so that a broken night goes on from where it stopped.
      time: {pass: end of day, now: true, so_far: side.camp_rounds, when: not underground and prowlers != encounter}
      time_below: {pass: 8 hour, now: true, so_far: side.camp_rounds, when: underground and prowlers != encounter}
      long_enough: {value: time.passed + time_below.passed >= rounds_in.turn}
      recover: {set: it.tired_by_dungeon, to: 0, for_each: side.members, when: long_enough}
      count_afresh: {set: side.turns_active, to: 0, when: long_enough}
    outcomes:
      interrupted:
        when: side != nothing and not (time or time_below)
        say: The night is broken, and nobody has slept it yet. The next camp goes on from here.
        steps:
          get_up: {clear: resting, from: side}
      morning:
        when: otherwise
        steps:
          slept_already:
            when: {any: it.present and it has slept, over: side.members}
            say: Whoever has already slept today gains nothing from this night.
          night:
            for_each: side.members
            where: it.present and not it has slept
            do: sleep
            with:
              actor: it
              hours: max(0, min(8, side.camp_rounds / rounds_in.hour) - (if no_watch then 0 else 2))
              interrupted: it.middle_watch and not no_watch
          last_night:
            when: underground and not side has camped_today
            for_each: side.members
            where: it has owed_a_night
            clear: [slept, owed_a_night]
            from: it
          wake: {give: resting, to: side, until: end of round}
          break_camp: {clear: encamped, from: side}
    results:
      wood: wood.hours
      fire: fire or side has by_the_fire
      good_meal: cooking == success or side has well_fed
      camaraderie: company == success or side has cheered
      watched: >-
        if side == nothing or time or time_below then watched
        else min(watched, floor(side.camp_rounds / rounds_in.hour))

  spoil:
    about: Fresh rations keep for a day and preserved ones for a week.
    source: Aventuras, Acampando
    reading: Fresh food found today is still good tomorrow.
    roles: [item]
    inputs:
      preserved: item.preserved
      days: {type: integer, from: item.age, min: 0, about: Days since the food was got.}
    outcomes:
      spoilt:
        when: days > (if preserved then 7 else 1)
        say: The food has gone bad.
        steps:
          throw_out: {discard: item}
      good: otherwise

  # ============================================================== Encontros
  encounter:
    about: Surprise, distance and reaction in one step.
    source: Encontros
    secret: true
    roles: [side, other_side, actor]          # The actor is whoever speaks.
    inputs:
      place: {one_of: [dungeon, wilderness], from: if scene.place == dungeon then dungeon else wilderness}
      aware: flag
      they_are_aware: side has noisy
      ambush: flag
      ambushed: flag
      talking: {from: actor != nothing}
      cha: {from: actor.cha, about: The speaker's Charisma.}
    refuse:
      stranger: {when: actor.side != side, say: The speaker must be of the side that acts.}
    steps:
      has_speaker: {value: actor != nothing}
      no_speaker:
        when: scene.creatures_present > 0 and talking and not has_speaker and not given(cha)
        say: Nobody was named as the speaker, so no Charisma is added. Amend it with their name.
      others_are_here: {value: other_side != nothing}
      afresh:
        when: not scene.fighting
        for_each: scene.sides
        where: it == side or it == other_side or not others_are_here
        clear: [surprised, unready, stalking]
        from: it
      scene_afresh: {clear: [unready, stalking], from: scene}
      ours: {do: surprise, with: {ambush: ambushed}, when: not aware and not ambush}
      theirs: {do: surprise, with: {ambush: ambush}, when: not they_are_aware and not ambushed}
      gap: {do: distance, with: {place: place, both_surprised: ours == surprised and theirs == surprised}}
      mood: {do: reaction, with: {cha: if talking then cha else 0}}
      chance_to_leave: {give: unready, to: other_side, when: theirs == surprised}
      leave_unseen: {give: unready, to: scene, when: theirs == surprised and not others_are_here}
    outcomes:
      both_surprised: ours == surprised and theirs == surprised
      we_are_surprised:
        when: ours == surprised
        steps:
          caught: {give: surprised, to: side, when: rulings.surprise_round}
      they_are_surprised:
        when: theirs == surprised
        steps:
          caught: {give: surprised, to: other_side, when: rulings.surprise_round}
          lie_in_wait: {give: stalking, to: scene, when: rulings.surprise_round and not others_are_here}
          stalkers: {give: stalking, to: side, when: rulings.surprise_round and not others_are_here}
      no_surprise: otherwise
    results: {metres: gap.metres, reaction: mood}

  surprise:
    about: Whether a side that is not yet aware is surprised.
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

  distance:
    about: How far apart the sides start.
    source: Encontros, Distância
    inputs:
      place: {one_of: [dungeon, wilderness], from: if scene.place == dungeon then dungeon else wilderness}
      both_surprised: flag
    steps:
      metres:
        roll: (if both_surprised then 1d4 else 2d6) x (if place == dungeon then 3 else 9)
    results: {metres: metres}

  reaction:
    about: How those met feel about the party.
    source: Encontros, Converse, Rolagem de reação
    secret: true
    roles: [actor]
    inputs:
      cha: {from: actor.cha, about: "The speaker's Charisma, if anyone talks."}
    steps:
      total:
        roll: 2d6
        uses: [referee]
        modifiers: {charisma: cha}
    outcomes:
      attacks: total <= 2
      hostile: {when: total <= 5, say: They may attack.}
      wary: total <= 8
      indifferent: {when: total <= 11, say: They may strike a deal.}
      eager: {when: otherwise, say: They are friendly.}
    results: {total: total}

  avoid:
    about: Turn back or slip away from a surprised side.
    source: Encontros
    uses: [able_side, upper_hand]
    refuse:
      seen: {when: not (they_are_surprised or newcomers_surprised), say: Only a surprised side can be avoided.}
    steps:
      time: {pass: end of turn, when: not scene.fighting}
    outcomes: {avoided: otherwise}

  wait:
    about: Let the others move first, giving up surprise and initiative.
    source: Encontros
    reading: It holds for the first Round only.
    uses: [upper_hand]
    refuse:
      too_late: {when: scene.round > 1, say: The fight is past its first Round.}
    steps:
      hang_back: {give: waiting, to: side}
      newcomers_recover: {clear: [unready, stalking], from: scene}
      they_recover: {clear: [surprised, unready], from: it, for_each: scene.sides, where: it != side}
    outcomes:
      surprise_lost: they_are_surprised or newcomers_surprised
      they_go_first: otherwise

  pursuit:
    about: One Round of a chase, both at three times their Speed. It also ends if sight is lost or the way is blocked.
    source: Encontros, Fuja, Perseguição
    reading: The 3-in-6 is for the bait only, and running does not tire.
    roles: [side, other_side]
    uses: [takes_a_round]
    inputs:
      gap: {type: number, from: side.lead, min: 0}
      speed: {from: side.speed, min: 0}
      their_speed: {from: other_side.speed, min: 0}
      bait: {type: flag, about: Food or treasure is dropped.}
    refuse:
      out: {when: side.runners == 0, say: Nobody on that side is in a state to act.}
      no_lead: {when: side.lead == 0 and not given(gap), say: No chase is on. Give the gap that it starts with.}
    steps:
      tempted: {roll: 3-in-6, when: bait}
      now:
        value: max(0, gap + 3 * speed - (if tempted then 0 else 3 * their_speed))
      keep_ahead: {set: side.lead, to: if tempted then 0 else now}
    outcomes:
      distracted: tempted
      caught: now == 0
      still_running: otherwise
    results: {gap: now}

  part:
    about: End an encounter that had no fight. It took at least a Turn.
    source: Encontros, Tempo
    reading: An encounter's time is rounded up to whole Turns.
    uses: [takes_long]
    inputs:
      rounds: {type: integer, default: 1, min: 0}
    steps:
      on_the_clock: {value: scene.encounter_rounds, else: 0}
      turns:
        value: max(1, ceil(max(rounds, on_the_clock) / rounds_in.turn))
      time: {pass: "max(0, turns - 1 - floor(on_the_clock / rounds_in.turn)) turn"}
      round_up: {pass: end of turn, when: on_the_clock < turns * rounds_in.turn}
      count_afresh: {set: scene.encounter_rounds, to: 0}
      chase_over: {set: it.lead, to: 0, for_each: scene.sides}
    results: {turns: turns}

  wandering:
    about: The check for a random encounter; every 2 Turns in a dungeon, elsewhere each day and each night.
    source: Encontros, Encontros Aleatórios
    reading: In the wilds, night has the same chance as day.
    secret: true
    inputs:
      place: scene.place
      night: flag
      chance: {from: terrain_rating(scene.terrain), default: 2, min: 2, max: 4, about: The terrain's chance in 6.}
    steps:
      odds: {value: if place == wilderness then chance else if place == settlement and not night then 2 else 1}
      comes: {roll: (odds)-in-6}
    outcomes:
      encounter: comes
      quiet: otherwise

# ================================================================ What happens unasked, in this order
events:
  # -------------------------------------------------------------- Peso
  shield_counted:             # A new shield in the hand is the one that a given armour class already counts.
    becomes: item.class == shield
    when: item.in_use and item.owner.shield_in_ac == 0
    set: item.owner.shield_in_ac
    to: item.protects

  # -------------------------------------------------------------- Combate
  spell_spoilt: {after: [hurt, push.resisted, push.pushed], when: target has casting, give: spell_lost, to: target}
  spell_shaken: {after: save.failure, when: actor has casting, give: spell_lost, to: actor}
  spell_wasted: {becomes: actor has spell_lost, when: actor.spells_left > 0, spend: actor.spells}
  fresh_routine: {at: start of fight, when: actor.routine_done > 0, set: actor.routine_done, to: 0}
  fresh_morale: {at: start of fight, when: side.morale_passed > 0, set: side.morale_passed, to: 0}
  earlier_losses: {at: start of fight, when: not actor.present, give: gone, to: actor}
  body_removed:               # So that morale still knows of those who are taken off the table.
    at: removal
    when: scene.fighting and actor has dead and not actor has gone
    set: actor.side.bodies_removed
    to: actor.side.bodies_removed + 1
  quarry:
    at: start of fight
    when: scene has stalking and not side has stalking and not side.adventuring
    give: surprised
    to: side
  first_death:
    at: start of morale
    when: side.morale_checks_spent == 0 and side.losses_for_morale > 0 and side.morale > 0
    do: morale
  heavy_losses:
    at: start of morale
    when: side.morale_checks_spent == 1 and side.badly_thinned and side.morale > 0
    do: morale
  catch_breath: {at: end of fight, pass: end of turn}

  # -------------------------------------------------------------- Every Round, and every Turn
  no_air: {every: round, when: actor has suffocating, set: actor.airless_rounds, to: actor.airless_rounds + 1}
  breath_fails: {every: round, when: actor has suffocating, do: suffocate, stop_on: dead}
  no_players:
    every: turn
    once_per: campaign
    when: not scene.fighting and not scene.has_players and scene.creatures_present > 0
    say: Nobody is marked as a player, so nobody tires, eats or needs sleep. "Player" is a field of each sheet.
  light_burns: {every: turn, when: item has lit, do: burn, stop_on: [guttering, burnt_out]}
  dungeon_toil:
    every: turn
    when: scene.place == dungeon and side.adventuring and not side has resting
    do: tire
    stop_on: [rest_due, exhausted]
  dungeon_visitors: {every: 2 turn, when: scene.place == dungeon, do: wandering, stop_on: encounter}

  # -------------------------------------------------------------- Every day
  forced_day: {becomes: side has forcing, set: side.forced_days, to: side.forced_days + 1}
  forced_reminder: {becomes: side has forcing, say: A forced march. The text sets no cost for it; the days are counted.}
  day_visitors:
    every: day
    when: scene.place != dungeon and not scene has day_checked
    do: wandering
    stop_on: encounter
  night_visitors:
    every: day
    when: scene.place != dungeon and not scene has night_checked
    do: wandering
    with: {night: true}
    stop_on: encounter
  daily_meal: {every: day, when: actor.side.adventuring and actor.owed_a_meal, do: eat, stop_on: hungry}
  no_camp:
    every: day
    when: scene.place == wilderness and actor.side.adventuring and actor.present and not actor has slept
    do: sleep
    with: {hours: 0}
    stop_on: exhausted
  frostbite:
    every: day
    when: scene.freezing and actor.side.adventuring and actor.present and not (actor.warm or actor has chilled)
    do: cold
    stop_on: anything
  weekly_rest: {every: day, when: side.adventuring, do: trek, stop_on: exhausted}
  food_ages: {every: day, when: item.is_food, set: item.age, to: item.age + 1}
  food_spoils: {every: day, when: item.is_food, do: spoil, stop_on: spoilt}

# ================================================================ The course of a fight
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
    about: Whoever holds a missile weapon shoots a foe at random.
    do: shoot
    target: foes
    when: actor.launcher != nothing
    times: actor.attacks_in_all
    while: scene.fighting and actor.strikes > 0
  strike:
    about: Everyone else strikes a foe at random.
    do: attack
    target: foes
    when: actor.launcher == nothing
    times: actor.attacks_in_all
    while: scene.fighting and actor.strikes > 0

# ================================================================ Tempo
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

# ================================================================ What a campaign keeps
sheets:
  creature:
    card: [hp, defence, speed, exhaustion, hungry_days]
    fields:
      hp: {type: integer, least_rolled: 1}
      max_hp: {type: integer, from: hp, least_rolled: 1}
      player: {type: flag, about: A player's character.}
      human: flag
      fairy: flag
      str: &modifier          # The five below are the same.
        type: integer
        default: 0
        doubt: {above: 5, say: "this looks like an ability score, and the game wants its modifier"}
      dex: *modifier
      con: *modifier
      int: *modifier
      wis: *modifier
      cha: *modifier
      con_score: {type: integer, default: 10, min: 1}
      bonus: {type: integer, default: 0}
      attacks: {type: integer, default: 1, min: 0}
      damage: {type: dice, about: Its damage with no weapon in its gear.}
      routine: {type: list of dice, about: "Its attacks in their order, as in 1d3/1d3/1d6."}
      xp: {type: integer, default: 0}
      notes: text
      known_spells: {any_of: {using: spell}}
      spells_a_day: {type: integer, default: 1, min: 0}
      morale: {type: integer, default: 0, about: 0 never checks.}
      doom: {type: integer, default: 0}
      ray: {type: integer, default: 0}
      hold: {type: integer, default: 0}
      blast: {type: integer, default: 0}
      spell: {type: integer, default: 0}
      listen: {type: integer, default: 6}
      search: {type: integer, default: 6}
      survival: {type: integer, default: 6}
      middle_watch: {type: flag, about: Their watch breaks their sleep.}
      gear: list of item
      bruises: {type: integer, default: 0, min: 0, until: 1 day}
      hungry_days: {type: integer, default: 0, min: 0}
      hunger: {type: integer, default: 0, min: 0}
      hunger_metres: {type: number, default: 0, min: 0}
      tired_by_dungeon: {type: integer, default: 0, min: 0}
      tired_by_night: {type: integer, default: 0, min: 0}
      tired_by_travel: {type: integer, default: 0, min: 0}
      airless_rounds: {type: integer, default: 0, min: 0, until: 7 round}
      charging_at: {type: creature, until: end of round}
      routine_done: {type: integer, default: 0, until: end of round, helper: true}
      shield_in_ac: {type: integer, default: 0, from: shield, renewed_by: ac, helper: true}
    allowances:
      strikes: {each: round, most: attacks_in_all, say: They have already attacked this Round.}
      moves: {each: round, most: 1, say: They have already moved this Round.}
      spells: {each: day, most: spells_a_day, say: They have no spells left today.}
    derived:
      # State
      present: not (self has dead or self has fled)
      is_defenceless: self has helpless or self has paralysed or self has unconscious
      able_to_act: present and not is_defenceless
      wavers: morale > 0 and not player and able_to_act
      sight: if self has blind then dark else scene.light
      wits: if fairy then wis - hunger else wis
      exhaustion: min(4, tired_by_dungeon + tired_by_night + tired_by_travel)
      owed_a_meal: present and not self has had_meal and (side.rations > 0 or not self has went_hungry)
      spells_left: if size(known_spells) > 0 then spells else 0

      # Load and Speed
      equipped: {sum: it.slots, over: gear, where: not it.packed}
      stowed: {sum: it.slots, over: gear, where: it.packed}
      backpacks: {count: it.class == backpack and it.filled, over: gear}
      sacks: {count: it.class == sack and it.filled, over: gear}
      holding: {sum: it.hands, over: gear}
      unhindered_speed: {given: speed, else: "loaded_speed(0, 0)"}
      slowed_by_hunger: if fairy then 0 else hunger_metres
      march: burdened_speed(unhindered_speed, loaded_speed(equipped, stowed), slowed_by_hunger)
      speed: speed_by_light(march, sight)

      # Weapons
      weapon: {first: it.for_melee and it.in_use, over: gear, by: if it.light_weapon then 0 else 1}
      off_weapon: {first: it.light_weapon and it != weapon, over: gear, where: it.held}
      launcher: {first: it.class == missile_weapon and it.in_use, over: gear}
      spare_weapon: {first: it.is_weapon, over: gear}
      routine_size: size(routine)
      attacks_in_all: if routine_size > 0 then routine_size else attacks
      blow: if routine_size > 0 then routine.(routine_done + 1) else if weapon == nothing then damage else weapon.damage
      counts_shots: rulings.count_ammunition and launcher != nothing
      ammunition_at_hand:
        first: it.class == ammunition and it.quantity > 0 and it.in_use
        over: gear
        where: it.ammunition_sort in [launcher.ammunition_sort, 0] or launcher.ammunition_sort == 0

      # Armour class. One that is given is with the shield, and is lower while that is not in the hand.
      armour: {first: it.for_the_body and it.in_use, over: gear}
      shield: {sum: it.protects, over: gear, where: it.class == shield and it.in_use}
      armoured_ac:
        value: rulings.unarmoured_ac
        modifiers:
          light_armour: +2 if armour.class == light_armour
          medium_armour: +4 if armour.class == medium_armour
          heavy_armour: +6 if armour.class == heavy_armour
      given_ac: {given: ac, type: integer, else: armoured_ac + shield_in_ac}
      ac:
        value: given_ac - shield_in_ac + shield
        doubt:
          below: 7
          beside: [THAC0, TAC0]
          say: this looks like a descending armour class, and in this game higher is better
      guard: if self has parrying then parry_bonus(str) else 0
      defence:
        value: ac
        modifiers: defence
        with: {charge: self has charging, flee: self has fleeing, light: sight}

      # Other gear
      flask: {first: it.is_oil and it.quantity > 0, over: gear}
      warm: {any: it.is_warm and it.in_use, over: gear}
      bedroll: {any: it.is_bedroll, over: gear}
      has_tent: {any: it.is_tent, over: gear}
    limits:
      overloaded: *overloaded
      too_many: *too_many
      hands: *hands

  item:
    card: [quantity, turns_left]
    in_use: if is_weapon or class == shield then held else not (packed or not_worn)
    worn: if for_the_body then body else if class == shield then arm else worn_on
    container: inside
    stacks:
      by: quantity
      when: (in_bundles or is_food or is_oil) and burnt == 0 and not self has lit
      stay: [burnt, held]
    fields:
      class: {one_of: *classes}
      quantity: {type: integer, default: 1, min: 0}
      held: flag
      inside: item
      not_worn: flag
      worn_on: {one_of: [nowhere, body, arm, head, neck, feet], about: "Of those in one place, only the first counts."}
      damage: dice
      light_weapon: flag
      spear: flag
      ammunition_sort:
        about: A missile weapon shoots ammunition of its own sort; 0 fits any.
        type: integer
        default: 0
      protects: {type: integer, default: 1, about: A shield's part of the armour class.}
      burns: {type: integer, default: 0, min: 0}
      burnt: {type: integer, default: 0, min: 0}
      takes_oil: flag
      has_oil: flag
      is_oil: flag
      is_food: flag
      preserved: flag
      age: {type: integer, default: 0, min: 0}
      is_warm: flag
      is_bedroll: flag
      is_tent: flag
    derived:
      packed: inside != nothing
      filled: {any: it.inside == self, over: owner.gear}
      contents: {sum: it.own_slots, over: owner.gear, where: it.inside == self}
      in_bundles: bundle_size(class) > 1
      bundle_head:            # Those of a class in one place fill bundles together. Ammunition goes by its name.
        first: it.class == class and it.inside == inside and (class != ammunition or it.name == name)
        over: owner.gear
        else: self
      bundle_count: {sum: it.quantity, over: owner.gear, where: it.class == class and it.bundle_head == self}
      own_slots: >-
        ceil((if in_bundles and owner != nothing then bundle_count else quantity) / bundle_size(class))
        * slots_each(class)
      slots: if class in [backpack, sack] and filled then max(0, own_slots - slots_each(class)) else own_slots
      for_melee: class in [one_handed, two_handed] or (class == object and damage != nothing)
      is_weapon: for_melee or class == missile_weapon
      for_the_body: class in [light_armour, medium_armour, heavy_armour]
      gives_light_now: self has lit and not packed
      needs_oil: takes_oil and not has_oil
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
        say: A backpack or sack holds 10 slots, and nothing else holds any.
      held_and_stowed: {when: held and packed, say: An item is in the hand or stowed; not both.}
    kinds:
      backpack: {class: backpack}
      sack: {class: sack}
      shield: {class: shield, held: true}
      coins: {class: coins}
      torches: {class: torches, quantity: 3, burns: rulings.torch_turns}
      arrows: {class: ammunition, quantity: 20, ammunition_sort: 1}
      bolts: {class: ammunition, quantity: 20, ammunition_sort: 2}
      bell: {class: tiny}
      herbs: {class: tiny}
      holy_symbol: {class: tiny}
      paper: {class: tiny}
      pipe: {class: tiny}
      candles: {class: candles, quantity: 10, burns: rulings.candle_turns}
      lantern: {burns: rulings.lantern_turns, takes_oil: true}
      oil: {is_oil: true}
      fresh_rations: {is_food: true}
      preserved_rations: {is_food: true, preserved: true}
      bedroll: {is_bedroll: true}
      tent: {is_tent: true}
      winter_clothes: {class: clothes, is_warm: true}
      # Samples: the text gives weapons and armour their slots, and no dice.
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
    samples: [dagger, club, mace, axe, spear, sword, staff, greatsword, bow, crossbow, sling, bolts,
              leather, mail, plate]

  side:
    card: [rations, turns_active, points_spent, morale_due]
    ours: adventuring
    fields:
      stores: {type: list of item, about: What nobody carries yet.}
      turns_active: {type: integer, default: 0, min: 0, until: 8 hour}
      travel_days: {type: integer, default: 0, min: 0}
      forced_days: {type: integer, default: 0, min: 0}
      points_paid: {type: integer, default: 0, min: 0}
      search_paid: {type: integer, default: 0, min: 0}
      points_spent: {type: integer, default: 0, until: end of day}
      lead: {type: number, default: 0, min: 0, until: 1 turn, about: Metres ahead in a chase.}
      morale_passed: {type: integer, default: 0, until: end of fight}
      bodies_removed: {type: integer, default: 0, until: end of fight, helper: true}
      camp_rounds: {type: integer, default: 0, until: 1 day, helper: true}
    allowances:
      morale_checks:
        about: One is due at the first death, and one when more than half are dead.
        each: fight
        most: if losses_for_morale == 0 then 0 else if badly_thinned then 2 else 1
    derived:
      adventuring: {any: it.player and it.present, over: members}
      standing: {count: it.present, over: members}
      able_members: {count: it.able_to_act, over: members}
      runners: {count: not (it has dead or it.is_defenceless), over: members}
      speed: {lowest: it.speed, over: members, where: if standing > 0 then it.present else not it has dead}
      march: {lowest: it.march, over: members, where: it.present}

      # Morale
      morale: {lowest: it.morale, over: members, where: it.wavers}
      size: {count: not it has gone, over: members}
      dead: {count: it has dead and not it has gone, over: members}
      losses_for_morale: dead + bodies_removed
      badly_thinned: >-
        if rulings.morale_at_half then 2 * losses_for_morale >= size + bodies_removed
        else 2 * losses_for_morale > size + bodies_removed
      morale_due: scene.fighting and morale_checks > 0 and morale > 0 and morale < 12 and morale_passed < 2

      # Camp and food
      best_wis: {highest: it.wits, over: members, where: it.able_to_act}
      best_cha: {highest: it.cha, over: members, where: it.able_to_act}
      spare_tent: {any: it.is_tent, over: stores}
      tent: {any: it.has_tent or spare_tent, over: members, where: it.present}
      rations: {sum: it.quantity, over: scene.items, where: it.is_food and it.side == self and it.at_hand}
      next_meal:              # What would spoil soonest; of two, the fresh.
        first: it.is_food and it.side == self and it.at_hand and it.quantity > 0
        over: scene.items
        by: -it.days_left + (if it.preserved then 0 else 0.5)

  scene:
    card: [place, light, season, terrain]
    fields:
      place: {one_of: [dungeon, wilderness, settlement], local: true}
      ambient: {one_of: [normal, low, dark], local: true, about: The light when nothing is lit.}
      season: {one_of: [spring, summer, autumn, winter]}
      terrain: {one_of: [easy, rough, hard], local: true}
      freezing: flag
      encounter_rounds: {type: integer, default: 0, until: 1 turn, helper: true}
    derived:
      flame: {any: it.gives_light_now and it.at_hand, over: items}
      light: if ambient == normal or flame then normal else ambient
      alarm_raised: {any: it has noisy, over: sides}
      creatures_present: {count: it.present, over: creatures}
      has_players: {any: it.player, over: creatures}

# ================================================================ Rules of judgement
notes:
  the_game:
    source: O Jogo
    about: >-
      The referee sets the scene; the players ask and decide; the referee judges what may come of it; dice settle
      what is in doubt; time moves on, and it all begins again.
  timekeeping:
    source: Tempo
    about: >-
      The referee keeps the time, in Rounds of 10 seconds in a fight, Turns of 10 minutes in a dungeon, and days in the
      wilds.
  equipped_items:
    source: Peso
    about: Whatever is worn, held, in use or kept ready is equipped, sheathed weapons and what is in a pouch included.
  competence:
    source: Perigos, Aventureiros Competentes
    about: Adventurers need no check to camp, ride, map, handle rope, swim, travel or put a price on treasure.
  not_in_the_text:
    source: O Jogo
    about: Classes, spells, monsters, weapon dice and save targets are the referee's to supply.
