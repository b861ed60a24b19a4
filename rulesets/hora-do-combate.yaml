# yaml-language-server: $schema=../schemas/ruleset.schema.json
#
# To change a rule, edit it here, or keep your changes apart: rules new casa.yaml --extends hora-do-combate
# In this order: rulings, conditions, shared rules, actions, events, fights and sheets.
# Distances are in metres. A reading: is ours, and fills a gap in the text.
format: 1
edition: 2
name: Hora do Combate
about: Fights on a d20, where an attack must beat the armour class and the fallen bleed.
beside: [hora-do-combate/words.yaml, hora-do-combate/texts.yaml, hora-do-combate/examples.yaml,
         hora-do-combate/screen.yaml, hora-do-combate/upgrade.yaml]

# ================================================================ What the text leaves open
rulings:
  natural_20_hits: {about: "The text says that a 1 always misses, and nothing about a 20.", value: false}
  action_economy:
    about: >-
      A move action is said to use up the turn, yet some passages put one beside an attack. Choose one action a turn
      (acceleration gives both), a standard and a move action for everyone, or one action with walking free.
    one_of: [one_action, standard_and_move, free_walking]
    value: one_action
  ties_pass_checks:
    about: The text never defines a check. Here it is a d20 and a bonus, and equalling the difficulty passes.
    value: true
  stabilize_dc:
    about: >-
      The difficulty of the Constitution check to stop bleeding. Not in the text; borrowed from the game it derives
      from.
    value: 15
    min: 0
  heal_dc:
    about: The difficulty of the Heal check to stop someone's bleeding. Not in the text; borrowed.
    value: 15
    min: 0
  usual_severity:
    about: >-
      Low damage bleeds 1 and high damage 2, but neither is defined. This holds unless the referee picks the other.
    one_of: [low, high]
    value: low
  odd_half_rounds_up:
    about: Death comes at minus half the maximum. With 25 hit points that is -13 if this is true, and -12 if not.
    value: true
  minions_bleed:
    about: The text speaks only of characters. If this is false, a creature marked as a minion dies at 0.
    value: true
  infirmary_only:
    about: The text heals a night's rest in the infirmary, and says nothing of other beds.
    value: true
  rounds_in_an_hour:
    about: The text gives a round no length. Six seconds is borrowed, so that a night can pass.
    value: 600
    min: 1
  feint_zeroes_ac:
    about: A feint is written as armour class 0, cover and all. If this is false, the target only loses Dexterity.
    value: true
  touch_is_opposed:
    about: >-
      A touch attack goes against Reflex, and the text does not say whether the foe rolls. If not, it is 10 plus Reflex.
    value: true
  shoot_unseen:
    about: >-
      Shooting needs sight, yet total concealment has a 50% miss chance. If true, shots take that chance as blows do.
    value: false

# ================================================================ Conditions, and all that each does
conditions:
  dead:
    whenever: is_dead(hp, max_hp) or (hp <= 0 and minion and not rulings.minions_bleed)
    forbids: anything
    except: [involuntary]
  unconscious:
    whenever: hp <= 0 and not self has dead
    forbids: anything
    except: [involuntary, bleeder]
  bleeding: {while: hp <= 0 and not self has dead}
  prone:
    about: It has no modifier; standing up is a move action.
    until: end of fight
    forbids: [move, mount, overrun]
  feinted: {per: giver, until: end of next round}
  unexpected: {until: 10 round}
  acted: {until: end of round}
  attacking: {about: Their attacks can still go on., until: end of round, helper: true}
  moved: {until: end of round}
  reins_paid: {until: end of round, helper: true}
  balking:
    until: end of round
    while: rider != nothing
    forbids: anything
    except: [involuntary, bleeder]
    say: The mount does not obey this round.
  quiet_hours: {of: scene, helper: true}

# ================================================================ Rules that several actions share
functions:
  ac_formula:
    about: Armour class.
    of: {level: integer, dex: integer, armor: integer, shield: integer, other: integer}
    value: 10 + floor(level / 2) + dex + armor + shield + other
  connects:
    about: Whether an attack roll succeeds. A natural 1 never does.
    of: {face: integer, beats_defence: flag}
    value: face != 1 and (beats_defence or (face == 20 and rulings.natural_20_hits))
  to_pass:
    about: The lowest total that passes a check.
    of: {dc: integer}
    value: if rulings.ties_pass_checks then dc else dc + 1
  is_dead:
    about: Death comes at minus half the maximum hit points.
    of: {hp: integer, max_hp: integer}
    value: if rulings.odd_half_rounds_up then 2 * hp <= -max_hp else hp <= -floor(max_hp / 2)

shared:
  involuntary: {about: "It happens to one, so it needs no will to act."}
  referee:
    inputs:
      mod: {type: integer, default: 0, about: The referee's own modifier.}
    modifiers: {mod: mod}

  # -------------------------------------------------------------- What an action costs
  takes_a_round:
    phase: go
    steps:
      time: {pass: 1 round, when: not scene.fighting}

  standard_action:
    uses: [takes_a_round]
    refuse:
      spent: {when: not actor.standard_left, say: They have no standard action left this turn.}
    steps:
      act: {give: acted, to: actor, when: scene.fighting}

  attack_action:
    about: Several attacks are one standard action, with no movement between them.
    phase: go
    spends: strikes
    refuse:
      reins:
        when: not actor.standard_left and actor has reins_paid and not actor has acted
        say: Guiding the mount took their turn.
      spent: {when: not (actor has attacking or actor.standard_left), say: They have no attack left this turn.}
    steps:
      act: {give: [acted, attacking], to: actor, when: scene.fighting}
      next_blow:
        when: actor.attacks_in_all > 1
        set: actor.routine_done
        to: if actor.routine_done + 1 < actor.attacks_in_all then actor.routine_done + 1 else 0
      time: {pass: 1 round, when: not scene.fighting and actor.routine_done == 0}

  move_action:
    uses: [takes_a_round]
    refuse:
      spent: {when: not actor.move_left, say: They have no move action left this turn.}
    steps:
      use_the_move: {give: moved, to: actor, when: scene.fighting}
      end_attacks: {clear: attacking, from: actor}

  spell:
    about: The text has no spells. A house rule adds one as an action that uses this.
    roles: {actor: creature, targets: list of creature}
    uses: [standard_action]
    inputs:
      cost: {type: integer, default: 1, min: 0}
      spell_level: {type: integer, default: 1, min: 0}
    refuse:
      unknown: {when: not this_action in actor.known_spells, say: They do not know that spell.}
    steps:
      words_spoken: {do: cast_mounted, with: {cost: cost, spell_level: spell_level}}
    outcomes:
      spell_lost: words_spoken == failure
      spell_cast: otherwise

  # -------------------------------------------------------------- Attacks
  at_a_foe:
    roles: [actor, target]
    refuse:
      target_dead: {when: target has dead, say: The target is already dead.}
      own_target: {when: target == actor, say: The target must be someone else.}

  any_attack:
    uses: [referee]
    inputs:
      bonus: {from: actor.bonus, about: Base attack bonus.}
    modifiers: {bonus: bonus}

  obstacles:
    uses: [at_a_foe]
    inputs:
      cover: target.cover
      concealment: target.concealment
    refuse:
      total_cover: {when: cover == total, say: Nobody behind total cover can be attacked.}

  against_ac:
    inputs:
      ac: {from: target.ac, about: "The foe's armour class, without cover."}
      feinted: target has feinted
      target_dex: {from: target.dex, about: Used only if a feint takes just Dexterity.}
    steps:
      defence:
        value: ac
        modifiers: {cover: +2 if cover == partial}
        then:
          feinted: (if rulings.feint_zeroes_ac then 0 else it - max(0, target_dex)) if feinted

  in_reach:
    inputs:
      distance: {type: number, default: 0, min: 0}
      reach:
        about: 1.5 for the Small and Medium; more with size or some weapons.
        from: max(actor.reach, actor.weapon.reach)
        default: 1.5
      flanking: {type: flag, about: A conscious ally fights from the opposite side.}
    refuse:
      too_far: {when: distance > reach, say: The foe is out of reach.}

  at_range:
    inputs:
      ranged: flag
      distance: {type: number, default: 0, min: 0}
      range: {from: actor.launcher.range, min: 0, about: The weapon's range; 0 if it is not tracked.}
      engaged: {from: distance > 0 and distance <= 1.5, about: The shooter is within 1.5 m of an enemy who is up.}
      moving_mount: actor.mount has moved
    modifiers:
      engaged: -4 if engaged and ranged
      moving_mount: -2 if moving_mount and ranged

  damage:
    about: Every attack's damage ends here, so a critical hit is written once.
    then:
      minimum: max(it, 0)

  duel:
    reading: >-
      The defender wins a tie and spends no action, and size counts for nothing. A manoeuvre is an attack, so total
      cover stops it and concealment may spoil it; partial cover adds only to armour class. The unconscious roll
      nothing against it.
    uses: [standard_action, obstacles, in_reach]
    inputs:
      attack: {from: actor.bonus + actor.str, default: 0, about: The attacker's melee attack bonus.}
      defense: {from: target.bonus + target.str, default: 0, about: The defender's melee attack bonus.}
      target_unconscious: target has unconscious
    steps:
      total: {roll: 1d20, uses: [referee], modifiers: {bonus: attack, flanking: +2 if flanking}}
      resistance: {roll: 1d20, rolled_by: target, modifiers: {bonus: defense}, when: not target_unconscious}
      lands:
        value: connects(natural(total), target_unconscious or natural(resistance) == 1 or total > resistance)
      veil: {do: miss_chance, with: {concealment: concealment}, when: lands and concealment != none}
      wins: {value: lands and veil != miss}

  # -------------------------------------------------------------- Wounds
  wounded:
    inputs:
      hp: target.hp
      max_hp: {from: target.max_hp, min: 1}
    refuse:
      dead: {when: "is_dead(hp, max_hp)", say: They are dead.}
      marked_dead: {when: target has dead, say: They are dead.}

  bleeder:
    roles: [actor]
    inputs:
      hp: actor.hp
      max_hp: {from: actor.max_hp, min: 1}
      con: actor.con
      severity: actor.severity
    refuse:
      dead: {when: "is_dead(hp, max_hp)", say: They are dead.}
      awake: {when: hp > 0, say: Nobody bleeds above 0 hit points.}
      stable: {when: not actor has bleeding, say: They are not bleeding.}

actions:
  # ============================================================== Classe de armadura, e a ordem de ataques
  armor_class:
    about: The number that an attack must beat.
    source: Classe de armadura
    reading: Half a level rounds down. Dexterity is the modifier itself, as the text's example adds it.
    roles: [actor]
    uses: [involuntary]
    inputs:
      level: {type: integer, from: actor.level, min: 0}
      dex: actor.dex
      armor: {from: actor.armor, default: 0}
      shield: {from: actor.shield, default: 0}
      other:                  # On a sheet that gives the armour class whole, this is what the rest leaves of it.
        from: actor.ac - ac_formula(actor.level, actor.dex, actor.armor, actor.shield, 0)
        default: 0
    results:
      ac: ac_formula(level, dex, armor, shield, other)

  initiative:
    about: One combatant's place in the order.
    source: Ordem de ataques
    reading: A d20 and a bonus, once a fight. Ties go to the bonus, then are rolled again.
    roles: [actor]
    uses: [involuntary]
    inputs:
      bonus: actor.initiative
    steps:
      total: {roll: 1d20, modifiers: {bonus: bonus}}
    results: {total: total}

  surprise:
    about: A surprise attack or a harmless look goes first whatever the initiative.
    source: Ordem de ataques
    reading: It gives first place in the first round, and nothing else.
    roles: [actor]
    inputs:
      round: {from: scene.round, min: 0}
    refuse:
      too_late: {when: round > 0, say: The fight has begun. Declare this before it or change the order.}
    steps:
      mark: {give: unexpected, to: actor}
    outcomes: {goes_first: otherwise}

  # ============================================================== Ações padrão
  attack:
    about: Strike a foe in melee. A tie misses.
    source: Ações padrão, Ataque corpo-a-corpo
    reading: Damage is the dice alone, and extra attacks have no penalty.
    uses: [attack_action, obstacles, against_ac, in_reach]
    inputs:
      str: actor.str
      weapon: {from: actor.blow, default: 1d6}
      unarmed: actor.blow == nothing and not given(weapon)
    refuse:
      beyond_arms_length: {when: unarmed and not given(reach) and distance > actor.reach, say: The foe is out of reach.}
    steps:
      not_drawn:
        when: unarmed and not given(unarmed) and actor.spare_weapon != nothing
        say: They hold no melee weapon, so they strike unarmed.
      total:
        roll: 1d20
        uses: [any_attack]
        modifiers:
          strength: str
          flanking: +2 if flanking
      lands:
        value: connects(natural(total), total > defence)
      veil: {do: miss_chance, with: {concealment: concealment}, when: lands and concealment != none}
    outcomes:
      hit:
        when: lands and veil != miss
        steps:
          damage:
            roll: if unarmed then 1d4 else weapon
            uses: [damage]
          wound: {do: hurt, with: {amount: damage}}
      miss: otherwise
    results: {total: total, damage: damage}

  shoot:
    about: Attack at range, with an arrow or a fireball.
    source: Ações padrão, Ataques à distância
    reading: Distance has no penalty, but a foe within 1.5 m makes it a melee. A fireball is one attack on one target.
    uses: [attack_action, obstacles, against_ac]
    with: {ranged: true}
    inputs:
      dex: actor.dex
      weapon: {from: actor.launcher.damage, default: 1d6}
    refuse:
      not_in_hand:
        when: actor.launcher == nothing and actor.spare_weapon != nothing and not given(weapon)
        say: They hold no missile weapon. Take one in hand, or give the weapon's dice.
      unseen:
        when: concealment == total and not rulings.shoot_unseen
        say: A foe who cannot be seen cannot be shot at.
      too_far:                # The sheet's range is that of the weapon in hand, not of another that is given.
        when: range > 0 and distance > 4 * range and (given(range) or not given(weapon))
        say: The foe is beyond four times the weapon's range.
    steps:
      empty_handed:
        when: actor.launcher == nothing and not given(weapon)
        say: They hold no missile weapon, so the damage is the usual die, unless a weapon's dice are given.
      total:
        roll: 1d20
        uses: [any_attack, at_range]
        modifiers: {dexterity: dex}
      lands:
        value: connects(natural(total), total > defence)
      veil: {do: miss_chance, with: {concealment: concealment}, when: lands and concealment != none}
    outcomes:
      hit:
        when: lands and veil != miss
        steps:
          damage: {roll: weapon, uses: [damage]}
          wound: {do: hurt, with: {amount: damage}}
      miss: otherwise
    results: {total: total, damage: damage}

  touch:
    about: An attack that need only touch goes against Reflex.
    source: Ações padrão, Ataques de Toque
    reading: "It is an opposed roll: the foe rolls Reflex, and wins a tie. Cover and concealment count."
    uses: [attack_action, obstacles, in_reach]
    inputs:
      reflex: target.reflex
      str: actor.str
      dex: actor.dex
      target_unconscious: target has unconscious
    refuse:
      too_far:
        when: if ranged then given(range) and range > 0 and distance > 4 * range else distance > reach
        say: The foe is out of reach.
      unseen:
        when: ranged and concealment == total and not rulings.shoot_unseen
        say: A foe who cannot be seen cannot be shot at.
    steps:
      total:
        roll: 1d20
        uses: [any_attack, at_range]
        modifiers:
          strength: str if not ranged
          dexterity: dex if ranged
          flanking: +2 if flanking and not ranged
      resistance:
        when: not target_unconscious
        roll: if rulings.touch_is_opposed then 1d20 else 10
        rolled_by: target
        modifiers: {reflex: reflex, cover: +2 if cover == partial}
      lands:
        value: connects(natural(total), target_unconscious or total > resistance)
      veil: {do: miss_chance, with: {concealment: concealment}, when: lands and concealment != none}
    outcomes:
      hit: lands and veil != miss
      miss: otherwise
    results: {total: total}

  check:
    about: Any check against a difficulty.
    source: Ações padrão
    reading: A natural 1 fails attacks only.
    inputs:
      dc: integer
      bonus: {type: integer, default: 0}
    steps:
      total: {roll: 1d20, uses: [referee], modifiers: {bonus: bonus}}
    outcomes:
      success: total >= to_pass(dc)
      failure: otherwise
    results: {total: total}

  resist_spell:
    helper: true
    about: Dodge a spell, and take its damage, or half of it after a success.
    source: Ações padrão
    reading: It is Reflex, against a difficulty that the spell gives.
    roles: [target]
    inputs:
      dc: {type: integer, default: 15}
      bonus: target.reflex
      amount: {type: integer, default: 0, min: 0}
      target_unconscious: target has unconscious
    steps:
      dodge: {do: check, with: {dc: dc, bonus: bonus}, when: not target_unconscious}
      harm: {value: if dodge == success then floor(amount / 2) else amount}
      wound: {do: hurt, with: {amount: harm}, when: harm > 0}
    outcomes:
      success: dodge == success
      failure: otherwise
    results: {damage: harm}

  # ============================================================== Manobras de Combate
  maneuver:
    about: Attack against attack, for an effect other than damage.
    source: Manobras, Manobras de Combate
    uses: [duel]
    outcomes:
      success: wins
      failure: otherwise
    results: {total: total}

  overrun:
    about: Run a foe down or run past. The foe resists or gives way; an attacker who wins chooses the effect.
    source: Manobras, Atropelar
    reading: Giving way is Acrobatics against the attack, and whoever fails it is floored.
    uses: [duel]
    inputs:
      gives_way: flag
      acrobatics: target.acrobatics
      only_pass: {type: flag, about: The attacker chooses to pass without flooring.}
    steps:
      resistance:
        when: not target_unconscious
        roll: 1d20
        rolled_by: target
        modifiers:
          bonus: defense if not gives_way
          acrobatics: acrobatics if gives_way
      lands:
        value: >-
          connects(natural(total),
          target_unconscious or (natural(resistance) == 1 and not gives_way) or total > resistance)
    outcomes:
      floored:
        when: wins and (gives_way or not only_pass)
        steps:
          drop: {give: prone, to: target}
      passes: wins or gives_way or target_unconscious
      stopped: otherwise
    results: {total: total}

  trip:
    about: Floor a foe. It does no damage unless there is far to fall.
    source: Manobras, Derrubar
    reading: It is a manoeuvre, and the referee names the difficulty of a ledge.
    uses: [duel]
    inputs:
      ledge_dc: {type: integer, default: 0, min: 0, about: The difficulty of avoiding a long fall; 0 if there is none.}
      acrobatics: target.acrobatics
    steps:
      drop: {give: prone, to: target, when: wins}
      grab:
        when: wins and ledge_dc > 0 and not target_unconscious
        do: check
        rolled_by: target
        with: {dc: ledge_dc, bonus: acrobatics}
    outcomes:
      long_fall: grab == failure or (wins and ledge_dc > 0 and target_unconscious)
      success: wins
      failure: otherwise
    results: {total: total}

  disarm:
    about: Knock an item from a foe's hand. As a rule it falls at their feet.
    source: Manobras, Desarmar
    roles: [actor, target, item]
    uses: [duel]
    refuse:
      not_in_hand: {when: item.owner != target or not item.held, say: The foe is not holding that.}
    outcomes:
      success:
        when: wins
        steps:
          named: {set: item.held, to: false}
          drop: {set: target.grip.held, to: false, when: not named}
          nothing_drops:
            when: not named and not drop and target != nothing
            say: Their sheet shows nothing in their hands.
      failure: otherwise
    results: {total: total}

  feint:
    about: Deception against Initiative. The feinter's next attack, by the end of next round, meets armour class 0.
    source: Manobras, Fintar
    reading: The foe rolls Initiative afresh, and wins a tie.
    uses: [standard_action, at_a_foe]
    inputs:
      deception: actor.deception
      initiative: target.initiative
    refuse:
      target_unconscious: {when: target has unconscious, say: The unconscious cannot be fooled.}
    steps:
      total: {roll: 1d20, uses: [referee], modifiers: {deception: deception}}
      resistance: {roll: 1d20, rolled_by: target, modifiers: {initiative: initiative}}
    outcomes:
      success:
        when: total > resistance
        steps:
          open_up: {give: feinted, to: target}
      failure: otherwise
    results: {total: total}

  # ============================================================== Ações de movimento
  chore:
    about: A move action. It uses up the turn unless one has acceleration.
    source: Ações de movimento
    roles: [actor, item]
    uses: [move_action]
    inputs:
      task:
        one_of: [other, reload, change_weapon, preparatory_spell, healing, telekinesis, invisibility, take_flight,
                 stand_up]
      two_actions: actor.two_actions
    refuse:
      not_theirs: {when: item.owner != actor, say: That item is not theirs. Hand it over first.}
    steps:
      put_away:
        when: item.for_the_hand
        for_each: actor.gear
        where: (it.damage != nothing and item.damage != nothing) or it.two_handed or item.two_handed
        set: it.held
        to: false
      other_shield: {set: it.held, to: false, for_each: actor.gear, where: it.shield != 0 and item.shield != 0}
      take_off: {set: it.not_worn, to: true, for_each: actor.gear, where: it.place == body and item.place == body}
      draw: {set: item.held, to: true, when: item.place != body}
      put_on: {set: item.not_worn, to: false}
      rise: {clear: prone, from: actor, when: task == stand_up}
    outcomes:
      standard_kept: two_actions or rulings.action_economy == standard_and_move
      turn_spent: otherwise

  move:
    about: Move on foot, or on a mount at its speed and with its action.
    source: Ações de movimento
    roles: [actor]
    uses: [takes_a_round]
    spends: {walks: 1 if not mounted}
    inputs:
      speed: {from: if actor.mount == nothing then actor.speed else actor.mount.speed, min: 0}
      mounted: actor.mount != nothing
      balking: actor.mount has balking
    refuse:
      balking: {when: balking, say: The mount does not obey this round.}
      mount_spent: {when: mounted and not actor.mount.move_left, say: The mount has already used its action.}
      spent:
        when: not mounted and not actor.move_left and rulings.action_economy != free_walking
        say: They have no move action left this turn.
    steps:
      gallop: {give: moved, to: actor.mount, when: scene.fighting}
      walk:
        when: scene.fighting and not mounted and (rulings.action_economy != free_walking or actor.rider != nothing)
        give: moved
        to: actor
      end_attacks: {clear: attacking, from: it, for_each: scene.creatures, where: "actor in [it, it.rider, it.mount]"}
    results: {metres: speed}

  # ============================================================== Dano e cura
  hurt:
    about: Lose hit points. At 0 one falls unconscious and bleeds.
    source: Dano e cura
    reading: Damage past 0 carries on, and a new wound opens the bleeding again.
    roles: [target]
    inputs:
      hp: target.hp
      max_hp: {from: target.max_hp, min: 1}
      amount: {type: integer, min: 0}
      severity: target.severity
      minion: target.minion
    steps:
      harm: {value: amount}
      left: {value: hp - harm}
      lose: {set: target.hp, to: left}
    outcomes:
      standing: left > 0 and not target has dead
      dead:
        when: is_dead(left, max_hp) or (minion and not rulings.minions_bleed) or target has dead
        steps:
          die: {give: dead, to: target, when: (given(max_hp) or given(minion)) and not target has dead}
      bleeding:
        when: otherwise
        steps:
          open_up: {give: bleeding, to: target, when: harm > 0}
          gravity: {set: target.severity, to: severity, when: given(severity)}
    results: {hp: left, damage: harm}

  bleed:
    about: The Constitution check that starts a bleeding creature's turn.
    source: Dano e cura, Sangramento
    uses: [bleeder]
    spends: blood_checks
    steps:
      total: {roll: 1d20, uses: [referee], modifiers: {constitution: con}}
      stops: {value: total >= to_pass(rulings.stabilize_dc)}
      left: {value: if stops then hp else if severity == high then hp - 2 else hp - 1}
      lose: {set: actor.hp, to: left}
    outcomes:
      stable:
        when: stops
        steps:
          staunch: {clear: bleeding, from: actor}
      dead: is_dead(left, max_hp)
      bleeding: otherwise
    results: {hp: left}

  bleed_out:
    about: Bleed round after round, until stable or dead.
    source: Dano e cura, Sangramento
    uses: [bleeder, referee]
    refuse:
      fighting: {when: scene.fighting, say: "In a fight, they check at each of their turns."}
    steps:
      end:
        repeat: bleed
        with: {max_hp: max_hp, con: con, severity: severity, mod: mod}
        carry: [hp]
        while: bleeding
        count: rounds
      time: {pass: end.rounds round}
    outcomes:
      stable: end == stable
      dead: otherwise
    results: {hp: end.hp, rounds: end.rounds}

  first_aid:
    about: A Heal check to stop someone's bleeding. It is a move action.
    source: Dano e cura, Sangramento
    roles: [actor, target]
    uses: [move_action]
    inputs:
      medicine: actor.medicine
    refuse:
      not_bleeding: {when: not target has bleeding, say: They are not bleeding.}
    steps:
      total: {roll: 1d20, uses: [referee], modifiers: {medicine: medicine}}
    outcomes:
      stable:
        when: total >= to_pass(rulings.heal_dc)
        steps:
          staunch: {clear: bleeding, from: target}
      bleeding: otherwise
    results: {total: total}

  heal:
    about: Any healing stops the bleeding. At 1 hit point one wakes.
    source: Dano e cura, Cura mágica
    reading: Healing counts up from below 0; it does not start again at 0.
    roles: [target]
    uses: [wounded]
    inputs:
      amount: {type: integer, min: 1}
    steps:
      now:
        value: hp
        modifiers: {healing: amount}
        then: {maximum: "min(it, max(hp, max_hp))"}
      mend: {set: target.hp, to: now}
      staunch: {clear: bleeding, from: target}
    outcomes:
      conscious:
        when: now >= 1
        steps:
          wake: {clear: unconscious, from: target}
          wound_closes: {set: target.severity, to: rulings.usual_severity, when: hp <= 0}
      stable: otherwise
    results: {hp: now}

  give_healing:
    about: Heal someone with a potion, a spell or the like. It is a move action.
    source: Ações de movimento, Cura mágica
    roles: [actor, target]
    uses: [move_action, wounded]
    inputs:
      amount: {type: integer, min: 1}
    steps:
      healing: {do: heal, with: {hp: hp, max_hp: max_hp, amount: amount}}
    outcomes:
      conscious: healing == conscious
      stable: otherwise
    results: {hp: healing.hp}

  correct_hit_points:
    helper: true
    about: Put hit points right after a slip. The maximum rises to hold them, and they decide afresh who is dead.
    source: Dano e cura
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

  rest:
    about: A full night in the infirmary heals a hit point for each level.
    source: Dano e cura, Cura natural
    roles: [target]
    uses: [wounded]
    inputs:
      level: {type: integer, from: target.level, min: 0}
      hours: {type: number, default: 8, min: 0}
      infirmary: {type: flag, about: "As the text has it, no other bed heals."}
      interrupted: scene.fighting
    refuse:
      bleeding: {when: target has bleeding, say: The bleeding must stop first.}
    steps:
      lights_out: {give: quiet_hours, to: scene, when: not scene.fighting}
      at_bedtime: {value: target.hp, else: hp}
      time: {pass: floor(hours * rounds_in.hour) round, now: true, when: not scene.fighting}
      lights_on: {clear: quiet_hours, from: scene}
      overnight: {value: target.hp - at_bedtime, when: target.hp != at_bedtime, else: 0}
      wrong_bed: {when: not infirmary and rulings.infirmary_only, say: Only a night in the infirmary heals.}
      short_night: {when: hours < 8 or interrupted or time.left > 0, say: It takes eight unbroken hours.}
    outcomes:
      no_recovery: wrong_bed or short_night or target has dead
      healed:
        when: otherwise
        steps:
          night: {do: heal, with: {hp: hp + overnight, max_hp: max_hp, amount: level}, when: level > 0}
    results: {hp: "if night in [conscious, stable] then night.hp else hp + overnight"}

  # ============================================================== Camuflagem
  miss_chance:
    about: The d10 that a concealed foe calls for after a hit.
    source: Camuflagem e cobertura, Camuflagem
    reading: It comes on top of cover, and a face marked 0 is 10.
    inputs:
      concealment: {one_of: [partial, total, none]}
    steps:
      face: {roll: 1d10, when: concealment != none}
    outcomes:
      miss: if concealment == total then face in [2, 4, 6, 8, 10] else face in [2, 7]
      hit: otherwise

  # ============================================================== Lutar a cavalo
  mount:
    about: >-
      Get onto a horse or the like, or out of it if no mount is named. It is a move action unless one is quick at it.
    source: Montaria, Lutar a cavalo
    roles: [actor, target]
    phase: go
    inputs:
      quick_mount: actor.quick_mount
      has_target: {from: target != nothing, about: "A mount is named; if not, they dismount."}
    refuse:
      taken:
        when: target == actor or target.rider != nothing or target.mount != nothing or target.is_floored
        say: That one cannot be ridden now.
      ridden: {when: actor.rider != nothing, say: They are carrying a rider.}
      on_foot: {when: actor.mount == nothing and not has_target, say: They are not in the saddle.}
      spent:                  # The action that the reins took can go on getting down, if the mount has not moved.
        when: not (quick_mount or actor.move_left) and (has_target or not actor has reins_paid or actor.mount has moved)
        say: They have no move action left this turn.
    steps:
      instead:
        when: not quick_mount and not actor.move_left and actor has reins_paid and not has_target
        say: The move action that went on the reins goes on getting down instead.
      climb_down: {set: actor.mount, to: nothing}
      climb_up: {set: actor.mount, to: target}
      use_the_move: {give: moved, to: actor, when: scene.fighting and not quick_mount}
      end_attacks: {clear: attacking, from: actor}
      time: {pass: 1 round, when: not scene.fighting and not quick_mount}
    outcomes:
      at_once: quick_mount
      takes_a_move: otherwise

  guide_mount:
    about: The untrained spend a move action and check Ride; the trained only check; hands-free riders do neither.
    source: Montaria, Lutar a cavalo
    reading: It is rolled every round in the saddle. On a failure the mount only fails to obey.
    roles: [actor]
    spends: ride_checks
    inputs:
      ride: actor.ride
      trained: actor.trained_rider
      hands_free: actor.hands_free
    refuse:
      on_foot: {when: actor.mount == nothing, say: They are not in the saddle.}
    steps:
      costs_a_move: {value: not trained and not hands_free}
      no_move_left:
        when: costs_a_move and not actor.move_left
        say: They have no move action left to guide the mount with.
      use_the_move: {give: [moved, reins_paid], to: actor, when: costs_a_move and scene.fighting and not no_move_left}
      total: {roll: 1d20, uses: [referee], modifiers: {ride: ride}, when: not hands_free and not no_move_left}
    outcomes:
      obeys:
        when: hands_free or total >= to_pass(10)
        steps:
          calm: {clear: balking, from: actor.mount}
      balks:
        when: otherwise
        steps:
          balk: {give: balking, to: actor.mount}
    results: {total: total, costs_a_move: costs_a_move}

  keep_saddle:
    about: The Ride check when rider or mount is hurt.
    source: Montaria, Lutar a cavalo
    reading: The unconscious just fall, and the fall's damage calls for no new check.
    roles: [actor]
    uses: [involuntary]
    inputs:
      ride: actor.ride
      quick_mount: actor.quick_mount
      unconscious: actor.is_down
    refuse:
      on_foot: {when: actor.mount == nothing, say: They are not in the saddle.}
    steps:
      total: {roll: 1d20, uses: [referee], modifiers: {ride: ride}, when: not quick_mount and not unconscious}
    outcomes:
      stays: not unconscious and (quick_mount or total >= to_pass(10))
      falls:
        when: otherwise
        steps:
          thrown: {set: actor.mount, to: nothing}
          damage: {roll: 1d6}
          wound: {do: hurt, with: {target: actor, amount: damage}}
    results: {total: total, damage: damage}

  cast_mounted:
    about: The Will check to cast from a moving mount. The mana is spent either way.
    source: Montaria, Lutar a cavalo
    reading: In a fight, a mount is moving if it moved this turn. The referee gives the cost.
    roles: [actor]
    phase: go
    spends: castings
    inputs:
      spell_level: {type: integer, min: 0}
      will: actor.will
      cost: {type: integer, default: 0, min: 0}
      mount_still:
        about: The mount is not moving, so there is no check.
        from: actor.mount == nothing or (scene.fighting and not actor.mount has moved)
    refuse:
      no_mana: {when: cost > actor.mana, say: They have too little mana.}
    steps:
      pay: {set: actor.mana, to: actor.mana - cost}
      total: {roll: 1d20, uses: [referee], modifiers: {will: will}, when: not mount_still}
    outcomes:
      success: mount_still or total >= to_pass(15 + spell_level)
      failure: otherwise
    results: {total: total}

  # ============================================================== Objetos
  break_object:
    about: Attack an object, in melee or at range. A bigger one is harder to hit.
    source: Objetos
    reading: A held object is moving. The referee gives size and reduction.
    roles: [actor]
    uses: [attack_action]
    inputs:
      hp: integer
      size: {type: integer, default: 0, about: The size modifier.}
      reduction: {type: integer, default: 0, min: 0}
      moving: flag
      engaged: flag           # Its distance is to a thing, not to an enemy.
      str: actor.str
      ranged: flag
      dex: actor.dex
      weapon: {from: if ranged then actor.launcher.damage else actor.blow, default: 1d6}
      unarmed: not ranged and actor.blow == nothing and not given(weapon)
    refuse:
      not_in_hand:
        when: ranged and actor.launcher == nothing and actor.spare_weapon != nothing and not given(weapon)
        say: They hold no missile weapon. Take one in hand, or give the weapon's dice.
      too_far:
        when: ranged and range > 0 and distance > 4 * range and (given(range) or not given(weapon))
        say: It is beyond four times the weapon's range.
      beyond_reach: {when: "not ranged and distance > max(actor.reach, actor.weapon.reach)", say: It is out of reach.}
    steps:
      defence: {value: if moving then 10 else 5, modifiers: {size: size}}
      total:
        roll: 1d20
        uses: [any_attack, at_range]
        modifiers: {strength: str if not ranged, dexterity: dex if ranged}
      lands:
        value: connects(natural(total), total > defence)
      damage: {roll: if unarmed then 1d4 else weapon, uses: [damage], when: lands}
      left:
        value: hp - max(0, damage - reduction)
    outcomes:
      miss: not lands
      destroyed: left <= 0
      hit: otherwise
    results: {hp: left, total: total}

# ================================================================ What happens unasked, in this order
events:
  shield_counted:             # A new shield in the hand is the one that a given armour class already counts.
    becomes: item.shield != 0
    when: item.in_use and item.owner.shield_in_ac == 0
    set: item.owner.shield_in_ac
    to: item.shield
  fresh_routine: {at: start of fight, when: actor.routine_done > 0, set: actor.routine_done, to: 0}
  surprise_spent: {at: end of round, when: actor has unexpected, clear: unexpected, from: actor}
  surprise_over: {at: end of fight, when: actor has unexpected, clear: unexpected, from: actor}
  feint_spent:
    after: [attack, shoot, touch, maneuver, overrun, trip, disarm]
    when: target has feinted
    clear: feinted
    from: target

  # -------------------------------------------------------------- Dano e cura
  collapse: {becomes: actor.hp <= 0 and not actor has dead, give: bleeding, to: actor}
  blood_loss: {at: start of go, when: actor has bleeding and actor.blood_checks > 0, do: bleed}
  blood_loss_last: {at: end of fight, when: actor has bleeding and actor.blood_checks > 0, do: bleed}
  blood_loss_after:
    every: round
    when: actor has bleeding and not scene.fighting and not scene has quiet_hours
    do: bleed
    stop_on: [stable, dead]
  blood_loss_at_night: {every: round, when: actor has bleeding and scene has quiet_hours, do: bleed}   # It wakes nobody.
  on_their_feet: {every: hour, when: actor has prone and not actor.is_down, clear: prone, from: actor}

  # -------------------------------------------------------------- Lutar a cavalo
  reins:
    at: start of go
    after: mount
    when: scene.fighting and actor.mount != nothing and not actor.hands_free and actor.ride_checks > 0
    do: guide_mount
  rider_hurt: {after: hurt, when: damage > 0 and target.mount != nothing, do: keep_saddle, with: {actor: target}}
  mount_hurt: {after: hurt, when: damage > 0 and target.rider != nothing, do: keep_saddle, with: {actor: target.rider}}
  one_goes_down: {becomes: actor.mount != nothing and (actor.is_down or actor.mount.is_down), do: keep_saddle}
  unseated:
    becomes: actor.mount != nothing and (actor.is_floored or actor.mount.is_floored)
    set: actor.mount
    to: nothing

time: {hour: rulings.rounds_in_an_hour round}

# ================================================================ The course of a fight
fight:
  order:
    of: creatures
    each: fight
    do: initiative
    ties:
      bonus: {highest: it.initiative}
      again: reroll
    first: it has unexpected
    follows: it.rider
  out: it.is_down
  dead: it has dead
  lingers: it has bleeding
  health: it.hp

tactics:
  aid:
    about: Anyone with a Heal bonus first helps a bleeding ally.
    do: first_aid
    target: allies
    when: actor.medicine > 0
    where: it has bleeding
  volley:
    about: Whoever holds a ranged weapon shoots a foe at random.
    do: shoot
    target: foes
    when: actor.launcher != nothing
    times: actor.attacks_in_all
    while: actor has attacking and actor.strikes > 0
  strike:
    about: Everyone else strikes a foe at random.
    do: attack
    target: foes
    times: actor.attacks_in_all
    while: actor has attacking and actor.strikes > 0
  tend:
    about: With no foe left, anyone helps a bleeding ally.
    do: first_aid
    target: allies
    where: it has bleeding

# ================================================================ What a campaign keeps
sheets:
  creature:
    card: [hp, ac, mount]
    fields:
      hp: {type: integer, least_rolled: 1}
      max_hp: {type: integer, from: hp, least_rolled: 1}
      level: {type: integer, default: 1, min: 0}
      str: &modifier          # The two below are the same.
        type: integer
        default: 0
        doubt: {above: 7, say: "this looks like an ability score, and the game wants its modifier"}
      dex: *modifier
      con: *modifier
      bonus: {type: integer, default: 0}
      other: {type: integer, default: 0}
      initiative: {type: integer, default: 0}
      reflex: {type: integer, default: 0}
      will: {type: integer, default: 0}
      deception: {type: integer, default: 0}
      acrobatics: {type: integer, default: 0}
      ride: {type: integer, default: 0}
      medicine: {type: integer, default: 0}
      mana: {type: integer, default: 0, min: 0}
      speed: {type: number, default: 0, min: 0}
      reach: {type: number, default: 1.5, min: 0}
      damage: {type: dice, about: Its damage with no weapon in its gear.}
      attacks: {type: integer, default: 1, min: 1}
      routine: {type: list of dice, about: "Its attacks in their order, as in 1d3/1d3/1d6."}
      xp: {type: integer, default: 0}
      notes: text
      known_spells: {any_of: {using: spell}}
      accelerated: flag
      trained_rider: flag
      hands_free: flag
      quick_mount: flag
      minion: flag
      mount: creature
      cover: {one_of: [none, partial, total], until: end of fight}
      concealment: {one_of: [none, partial, total], until: end of fight}
      severity: {one_of: [low, high], default: rulings.usual_severity}
      gear: list of item
      routine_done: {type: integer, default: 0, until: end of round, helper: true}
      shield_in_ac: {type: integer, default: 0, from: shield, renewed_by: ac, helper: true}
    allowances:
      strikes: {each: round, most: attacks_in_all, say: They have no attack left this turn.}
      walks: {each: round, most: 1, say: They have already moved this turn.}
      castings: {each: round, most: 1, say: They have already cast a spell this turn.}
      blood_checks: {each: round, most: 1, say: They have already made this check this round.}
      ride_checks: {each: round, most: 1, say: They have already made this check this round.}
    derived:
      # Armour class. One that is given is with the shield, and is lower while that is not in the hand.
      armor: {sum: it.armor, over: gear, where: it.in_use}
      shield: {sum: it.shield, over: gear, where: it.in_use}
      given_ac: {given: ac, type: integer, else: "ac_formula(level, dex, armor, shield_in_ac, other)"}
      ac: given_ac - shield_in_ac + shield

      # Weapons
      weapon: {first: it.damage != nothing and not it.ranged, over: gear, where: it.held}
      launcher: {first: it.damage != nothing and it.ranged, over: gear, where: it.held}
      spare_weapon: {first: it.damage != nothing, over: gear}
      both_hands_full: {any: it.two_handed and it.held, over: gear}
      first_held: {first: it.held, over: gear}
      grip: if weapon != nothing then weapon else if launcher != nothing then launcher else first_held
      routine_size: size(routine)
      attacks_in_all: if routine_size > 0 then routine_size else attacks
      blow: if routine_size > 0 then routine.(routine_done + 1) else if weapon == nothing then damage else weapon.damage

      # State
      is_down: self has unconscious or self has dead
      is_floored: is_down or self has prone
      rider: {first: it.mount == self, over: scene.creatures}
      two_actions: accelerated or (hands_free and mount != nothing) or rulings.action_economy == standard_and_move
      standard_left: not self has acted and (two_actions or not self has moved)
      move_left: not self has moved and (two_actions or not self has acted)
  item:
    in_use: if shield != 0 then held and not owner.both_hands_full else if damage != nothing then held else not not_worn
    worn: place
    fields:
      held: flag
      damage: dice
      two_handed: flag
      ranged: flag
      range: {type: number, default: 0, min: 0}
      reach: {type: number, default: 0, min: 0}
      armor: {type: integer, default: 0}
      not_worn: flag
      worn_on: {one_of: [nowhere, body, arm, head, neck, feet], about: "Of those in one place, only the first counts."}
      shield: {type: integer, default: 0}
    derived:
      for_the_hand: damage != nothing or shield != 0
      place: if worn_on != nowhere then worn_on else if shield != 0 then arm else if armor != 0 then body else worn_on
    kinds:
      sword: {damage: 1d6, held: true}
      # Samples: the text has no figures for these.
      dagger: {damage: 1d4}
      mace: {damage: 1d6}
      axe: {damage: 1d8}
      spear: {damage: 1d6}
      greatsword: {damage: 2d6, two_handed: true}
      bow: {damage: 1d6, ranged: true, two_handed: true}
      crossbow: {damage: 1d8, ranged: true, two_handed: true}
      leather: {armor: 2}
      mail: {armor: 4}
      plate: {armor: 6}
      buckler: {shield: 1, held: true}
      shield: {shield: 2, held: true}
    samples: [dagger, mace, axe, spear, greatsword, bow, crossbow, leather, mail, plate, buckler, shield]

# ================================================================ Rules of judgement
notes:
  not_in_the_text:
    source: Ações padrão
    about: >-
      Hit points, attack bonuses, speeds, spells, mana and weapons other than the sword are the referee's to supply.
  other_harm:
    source: Dano e cura
    about: >-
      Wounds do not hinder until 0 hit points. Knock-outs, poison and corrosion are ordinary damage, with any condition
      you name.
  what_conceals:
    source: Camuflagem e cobertura, Camuflagem
    about: >-
      Darkness, fog or leaves, around the target or on the way to it, conceal. It is total when the target cannot be
      seen at all.
  what_covers:
    source: Camuflagem e cobertura, Cobertura
    about: >-
      A tree, a wall, a cart or a bigger creature in the way gives cover, and total cover if the target cannot be
      reached. A line that only skirts an obstacle or grazes its corner gives none.
  what_flanks:
    source: Ações padrão, Flanquear
    about: Two allies flank when both are in melee with a foe who stands right between them. Nobody flanks at range.
