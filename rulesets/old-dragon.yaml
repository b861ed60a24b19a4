# yaml-language-server: $schema=../schemas/ruleset.schema.json
#
# The rules and figures of the Old Dragon 2 SRD, by Old Dragon Editora, under CC BY-SA 4.0
# (https://creativecommons.org/licenses/by-sa/4.0/). This file and its folder retell them, and are under that licence.
#
# To change a rule, edit it here, or keep your changes apart: rules new casa.yaml --extends old-dragon
# The chapters hold the characters, the equipment and the spells. Here are tests, fights, healing and exploring.
# Distances are in metres, and prices in gold pieces. A reading: is ours, and fills a gap in the text.
format: 1
name: Old Dragon 2
about: Four classes, six races and their spells, with tests that roll under on a d20.
chapters: [old-dragon/characters.yaml, old-dragon/equipment.yaml, old-dragon/spells.yaml]
beside:
  [old-dragon/words.yaml, old-dragon/texts.yaml, old-dragon/examples.yaml, old-dragon/screen.yaml,
   old-dragon/importing.yaml]
bestiary: old-dragon/bestiary.yaml

# ================================================================ What the text leaves open
rulings:
  ties_hit:
    about: The text has an attack roll above the armour class, which may be a lost sign. If true, equalling it hits.
    value: true
  surprised_on_low:
    about: The prose has a side surprised on 1 or 2, and the box beside it on 3 or more. If true, the prose holds.
    value: true
  hp_stop_at_zero:
    about: The text does not say whether healing counts up from below 0. If true, hit points never go below it.
    value: true
  knocked_out_turns:
    about: The text does not say how long a knock-out lasts.
    value: 1
    min: 1
  monsters_use_all_attacks:
    about: A monster's record lists its attacks, and no more. If false, it makes only one line of them in a round.
    value: true
  unnamed_weapon:
    about: The damage of a monster whose record says only that it has a weapon, which is 1d4, 1d6 or 1d8.
    one_of: [small, medium, large]
    value: medium

# ================================================================ Conditions, and all that each does
# An amount for `tests`, `attacks` or `saves` is in steps of ease: one makes a roll easy, and two very easy.
conditions:
  dead:
    whenever: is_a_monster and max_hp > 0 and hp <= 0
    forbids: anything
    except: [involuntary]
  dying:
    whenever: max_hp > 0 and hp <= 0 and not self has dead
    forbids: anything
    except: [involuntary]
  agonising:
    about: They die at the end of the next round, unless they are healed.
    while: self has dying
  knocked_out: {forbids: anything, except: [involuntary]}
  paralysed: {forbids: anything, except: [involuntary]}
  fled:
    about: Fled or surrendered.
    forbids: anything
    except: [involuntary]
  prone: {modifies: {attacks: -1}, against: {attacks: +1}}
  entangled: {forbids: [moving], modifies: {attacks: -1}, against: {attacks: +1}}
  blind: {modifies: {attacks: -2}, against: {melee: +2}}
  in_the_dark:
    whenever: scene.is_dark and infravision == 0 and not is_a_monster
    modifies: {attacks: -2}
  fleeing: {until: end of round, against: {attacks: +1}}
  withdrawing: {until: end of round}
  disturbed: {until: end of round, helper: true}
  surprised: {of: side, until: end of round}
  overloaded:
    whenever: not is_a_monster and load > max_load
    modifies: {movement: -3, tests: -1}
  exhausted: {modifies: {tests: -1}}
  exploring: {of: side, helper: true}
  resting: {of: side, helper: true}
  encamped: {of: scene, until: end of day, helper: true}
  night_checked: {of: scene, until: end of day, helper: true}
  in_bed: {until: end of day}
  lit: {of: item}

# ================================================================ Rules that several actions share
functions:
  adjustment:
    about: What so many steps of ease add to a roll.
    of: {ease: integer}
    value: adjustments(ease)
  rolls_under:
    about: A 1 always passes and a 20 always fails. Three steps either way leave only those.
    of: {face: integer, need: integer, ease: integer}
    value: face == 1 or (face != 20 and ease > -3 and (face <= need or ease >= 3))
  connects:
    about: A 20 always hits and a 1 always misses. Three steps either way leave only those.
    of: {face: integer, total: integer, ac: integer, ease: integer}
    value: face == 20 or (face != 1 and ease > -3 and (ease >= 3 or total > ac or (total == ac and rulings.ties_hit)))

shared:
  involuntary:
    about: It happens to one, so it needs no will to act.
  tests:
    about: Every test, save and attack, in steps of ease. +1 is easy, and +2 very easy.
    inputs:
      difficulty: {one_of: [normal, easy, very_easy, hard, very_hard]}
    modifiers:
      difficulty: steps_of_ease(difficulty)
  saves: {about: Counted in steps of ease., uses: [tests]}
  attacks: {about: Counted in steps of ease., uses: [tests]}
  melee: {about: Counted in steps of ease., uses: [attacks]}
  missile: {about: Counted in steps of ease., uses: [attacks]}
  moving:
    roles: [actor]
    phase: go
  action:
    about: A round has a move and an action, or two moves.
    phase: go
    spends: {moves: 1, strikes: actor.strikes}
    refuse:
      acted: {when: actor.strikes_spent > 0, say: They have already acted this round.}
  one_attack:
    about: Several attacks are one action.
    roles: [actor, target]
    phase: go
    spends: {moves: 1 if actor.strikes_spent == 0, strikes: 1}
    inputs:
      ac: target.ac
      target_helpless: target.is_defenceless
      target_in_sanctuary: target has in_sanctuary
      target_mirrored: target has mirrored
      will: {from: actor.wis_save, default: 5}
    refuse:
      own_target: {when: target == actor, say: The target must be someone else.}
      target_dead: {when: target has dead, say: The target is already dead.}
      out_of_reach: {when: target has withdrawing, say: The target has withdrawn this round.}
    steps:
      dares: {do: save, with: {kind: wis_save, score: will}, when: target_in_sanctuary}
      at_an_image: {roll: 3-in-6, when: target_mirrored}
  to_hit:
    about: The roll of every attack, in points.
    modifiers:
      bonus: bonus
      adjustment: adjustment(ease)
  damage:
    about: A critical hit doubles the dice, and not what is added to them.
    dice:
      helpless: maximum(it) if target_helpless
      critical: it + natural(damage) if natural(total) == 20
    then:
      minimum: max(it, 1)
  takes_long:
    refuse:
      fighting: {when: scene.fighting, say: There is no time for that in a fight.}

tables:
  steps_of_ease:
    helper: true
    source: Atributos, Ajuste de Testes
    rows: {normal: 0, easy: 1, very_easy: 2, hard: -1, very_hard: -2}
  adjustments:
    helper: true
    source: Atributos, Ajuste de Testes
    rows: {-2 or less: -5, -1: -2, 0: 0, 1: 2, 2 or more: 5}
  unnamed_weapons:
    helper: true
    rows: {small: {damage: 1d4}, medium: {damage: 1d6}, large: {damage: 1d8}}
  terrains:
    about: The cost of a hex, the chances in 6 of getting lost and of finding food, and the die for encounters.
    source: Campanha, Aventuras nos Ermos
    rows:
      plain: {cost: 1, lost: 1, food: 4, encounter_die: 6}
      hill: {cost: 2, lost: 1, food: 4, encounter_die: 6}
      forest: {cost: 2, lost: 2, food: 4, encounter_die: 10}
      desert: {cost: 2, lost: 2, food: 1, encounter_die: 8}
      glacier: {cost: 3, lost: 2, food: 1, encounter_die: 8}
      swamp: {cost: 3, lost: 2, food: 3, encounter_die: 8}
      mountain: {cost: 4, lost: 1, food: 2, encounter_die: 10}

actions:
  # ============================================================== Testes
  test:
    about: Roll a d20 at or under an ability.
    source: Atributos, Teste de Atributos
    roles: [actor]
    inputs:
      ability: {one_of: [strength, dex, con, int, wis, cha]}
      score: {type: integer, from: actor.(ability)}
    steps:
      ease: {value: 0, uses: [tests]}
      need: {value: score, modifiers: {adjustment: adjustment(ease)}}
      total: {roll: 1d20}
    outcomes:
      success: rolls_under(total, need, ease)
      failure: otherwise
    results: {need: need}

  save:
    about: Roll a d20 at or under the save, to dodge, endure or resist.
    source: Personagem, Jogada de Proteção
    roles: [actor]
    uses: [involuntary]
    inputs:
      kind: {one_of: [dex_save, con_save, wis_save]}
      score: {type: integer, from: actor.(kind)}
    steps:
      against_fear: {when: actor has emboldened, say: "Against fear, this save is very easy."}
      against_energy: {when: actor has warded_from_energy, say: "Against the energy that was named, it is easy."}
      ease: {value: 0, uses: [saves]}
      need: {value: score, modifiers: {adjustment: adjustment(ease)}}
      total: {roll: 1d20}
    outcomes:
      success: rolls_under(total, need, ease)
      failure: otherwise
    results: {need: need}

  # ============================================================== Combate: Surpresa e Iniciativa
  surprise:
    about: Whether a side loses the first round.
    source: Combate, Surpresa
    roles: [side]
    inputs:
      chance:
        about: 3 against those who lie hidden.
        type: integer
        default: 2
        min: 0
        max: 6
    steps:
      die: {roll: 1d6}
    outcomes:
      surprised:
        when: (die <= chance) == rulings.surprised_on_low
        steps:
          caught: {give: surprised, to: side}
      alert: otherwise

  initiative:
    about: A character who passes a test of Dexterity or Wisdom acts before the monsters, and else after them.
    source: Combate, Iniciativa
    reading: It is rolled once a fight.
    roles: [actor]
    uses: [involuntary]
    inputs:
      score: {type: integer, from: "max(actor.dex, actor.wis)"}
      is_a_monster: actor.is_a_monster
    steps:
      die: {roll: 1d20, when: not is_a_monster}
      place: {value: "if is_a_monster then 1 else if rolls_under(die, score, 0) then 2 else 0"}
    outcomes:
      with_the_monsters: is_a_monster
      before_the_monsters: place == 2
      after_the_monsters: otherwise
    results: {total: place}

  # ============================================================== Combate: Movimentos
  move:
    about: Run to any part of the field, or make a manoeuvre such as reloading or drinking a potion.
    source: Combate, Movimentos
    uses: [moving]
    spends: moves
    outcomes: {moved: otherwise}

  withdraw:
    about: Spend the round on leaving a melee with care. Nobody can attack them in it.
    source: Combate, Movimentos
    uses: [moving]
    spends: {moves: 2}
    steps:
      back_off: {give: withdrawing, to: actor}
    outcomes: {moved: otherwise}

  flee:
    about: Spend the round on running away. Attacks on them are easy, and then nobody can catch up.
    source: Combate, Movimentos
    uses: [moving]
    spends: {moves: 2}
    steps:
      run: {give: fleeing, to: actor}
    outcomes: {moved: otherwise}

  # ============================================================== Combate: Ações
  attack:
    about: Strike a foe in melee. A monster goes through its attacks in their order.
    source: Combate, Ataque Corpo a Corpo
    uses: [one_attack]
    inputs:
      bonus: {from: actor.melee_bonus, default: 0}
      weapon: {from: actor.blow, default: 1d6}
      str_mod: {from: actor.str_mod, default: 0}
      mastery: {from: actor.weapon.mastery, default: 0}
      charge: flag
      from_behind: flag
      sneak:
        about: A thief who has come up unnoticed.
        type: flag
      multiplier: {from: actor.sneak_multiplier, default: 2}
      parried:
        about: A fighter gives up a shield, or else a weapon, in place of the damage.
        type: flag
    refuse:
      unarmed:
        when: actor.blow == nothing and not given(weapon)
        say: They hold no melee weapon. Draw one, or punch.
      too_big: {when: actor.weapon.size > actor.race.largest_weapon, say: That weapon is too big for their race.}
      no_thief:
        when: sneak and not (actor.has_talents and actor.class.sneaks)
        say: Only a thief in light armour can do that.
      no_parry:
        when: parried and target.parries_with == nothing
        say: Only a fighter with a shield or a weapon can parry.
    steps:
      ease:
        value: 0
        uses: [melee]
        modifiers:
          charge: +1 if charge
          from_behind: +1 if from_behind and not sneak
          sneak: +2 if sneak
          unwieldy: -1 if actor.weapon.size > actor.class.largest_weapon
          unarmed_foe: +1 if target.has_a_class and not target.is_armed
      wielded: {value: actor.weapon, else: nothing}
      blow_struck: {spend: wielded.blows}
      total: {roll: 1d20, uses: [to_hit], when: not target_helpless and dares != failure}
    outcomes:
      warded_off: dares == failure
      image_struck: at_an_image and connects(natural(total), total, ac, ease)
      parried:
        when: parried and connects(natural(total), total, ac, ease)
        steps:
          shatter: {discard: target.parries_with}
      hit:
        when: target_helpless or connects(natural(total), total, ac, ease)
        steps:
          damage:
            roll: weapon
            uses: [damage]
            dice:
              helpless: maximum(it) if target_helpless
              sneak: it * multiplier if sneak
              critical: it + natural(damage) * (if sneak then multiplier else 1) if natural(total) == 20
            modifiers: {str_mod: str_mod, mastery: mastery, weapon_bonus: wielded.damage_bonus}
          wound: {do: hurt, with: {amount: damage}}
      fumble: {when: natural(total) == 1, say: The referee makes up a mishap.}
      miss: otherwise
    results: {total: total, damage: damage}

  shoot:
    about: Shoot at a foe, or throw a weapon. Only what is thrown adds Strength to the damage.
    source: Combate, Ataque à Distância
    reading: The referee sees to reloading, and to picking up what was thrown.
    uses: [one_attack]
    inputs:
      bonus: {from: actor.missile_bonus, default: 0}
      weapon: {from: actor.shot, default: 1d6}
      thrown: actor.launcher.thrown
      str_mod: {from: actor.str_mod, default: 0}
      mastery: {from: actor.launcher.mastery, default: 0}
      cover: flag
      distant: flag
      into_melee: flag
    refuse:
      nothing_to_shoot:
        when: actor.shot == nothing and not given(weapon)
        say: They hold no missile weapon, or have nothing left to shoot.
      too_big: {when: actor.launcher.size > actor.race.largest_weapon, say: That weapon is too big for their race.}
    steps:
      ease:
        value: 0
        uses: [missile]
        modifiers:
          cover: -1 if cover
          distant: -1 if distant
          into_melee: -1 if into_melee
          unwieldy: -1 if actor.launcher.size > actor.class.largest_weapon
      wielded: {value: actor.launcher, else: nothing}
      loose: {set: actor.ammunition.quantity, to: actor.ammunition.quantity - 1, when: not given(weapon)}
      total: {roll: 1d20, uses: [to_hit], when: not target_helpless and dares != failure}
    outcomes:
      warded_off: dares == failure
      image_struck: at_an_image and connects(natural(total), total, ac, ease)
      turned_aside: target has warded_from_missiles and (wielded.bonus == 0 or wielded.natural)
      hit:
        when: target_helpless or connects(natural(total), total, ac, ease)
        steps:
          damage:
            roll: weapon
            uses: [damage]
            modifiers:
              str_mod: str_mod if thrown
              mastery: mastery
              weapon_bonus: wielded.damage_bonus
          wound: {do: hurt, with: {amount: damage}}
      fumble: {when: natural(total) == 1, say: "The referee makes up a mishap. A shot into a melee hits the friend."}
      miss: otherwise
    results: {total: total, damage: damage}

  punch:
    about: Strike to knock out. A hit does no damage, and has a chance in 6 of the Strength modifier, or 1.
    source: Combate, Nocaute
    uses: [one_attack]
    inputs:
      bonus: {from: actor.base_attack + actor.str_mod, default: 0}
      str_mod: {from: actor.str_mod, default: 0}
    steps:
      ease: {value: 0, uses: [melee], modifiers: {armed_foe: -1 if target.is_armed and not actor.is_armed}}
      total: {roll: 1d20, uses: [to_hit], when: not target_helpless and dares != failure}
      lands: {value: "target_helpless or connects(natural(total), total, ac, ease)"}
      chance: {value: "max(1, str_mod)", then: {critical: it * 2 if natural(total) == 20}, when: lands}
      out_cold: {roll: "(min(6, chance))-in-6", when: lands}
    outcomes:
      warded_off: dares == failure
      image_struck: at_an_image and connects(natural(total), total, ac, ease)
      knocked_out:
        when: out_cold
        steps:
          drop: {give: knocked_out, to: target, until: rulings.knocked_out_turns turn}
      hit: lands
      miss: otherwise
    results: {total: total}

  throw_at_area:
    about: Throw at a spot, whose armour class is 10 and 1 more for each 3 m. A miss goes astray by what it lacks.
    source: Combate, Ataque em Área
    roles: [actor]
    uses: [action]
    inputs:
      metres: {type: integer, min: 3}
      bonus: {from: actor.base_attack + actor.dex_mod, default: 0}
    steps:
      ac: {value: 10 + floor(metres / 3)}
      ease: {value: 0, uses: [attacks]}
      total: {roll: 1d20, uses: [to_hit]}
    outcomes:
      hit: connects(natural(total), total, ac, ease)
      miss:
        when: otherwise
        steps:
          astray: {value: "max(1, ac - total)"}
          direction: {roll: 1d8}
    results: {total: total, astray: astray, direction: direction}

  # ============================================================== Combate: Moral
  morale:
    about: Whether monsters fight on, once half their side is out. The undead never check for that.
    source: Combate, Testes de Moral
    reading: One roll for the side, against each member's own score, once a fight.
    secret: true
    roles: [side]
    inputs:
      morale: {type: integer, from: side.morale}
    steps:
      due: {spend: side.morale_checks}
      total: {roll: 2d6}
    outcomes:
      holds: total <= morale
      breaks:
        when: otherwise
        steps:
          rout: {give: fled, to: it, for_each: side.members, where: it.wavers and it.morale < total}
    results: {total: total}

  # ============================================================== Combate: Danos, Morte e Cura
  hurt:
    about: Lose hit points. At 0 a monster is dead, and a character is dying.
    source: Combate, Morte
    roles: [target]
    inputs:
      hp: {type: integer, from: target.hp}
      amount: {type: integer, min: 0}
    steps:
      harm: {value: amount, then: {aid: "max(0, it - target.aid) if target.aid > 0"}}
      aid_spent: {set: target.aid, to: 0, when: amount > 0 and target.aid > 0}
      now: {value: "if rulings.hp_stop_at_zero then max(0, hp - harm) else hp - harm"}
      lose: {set: target.hp, to: now}
    outcomes:
      dead: target has dead
      dying: now <= 0
      standing: otherwise
    results: {hp: now, damage: harm}

  agonise:
    about: The dying make the better of two saves at the end of the round, to live one round more.
    source: Combate, Agonizando
    roles: [actor]
    uses: [involuntary]
    inputs:
      score: {type: integer, from: "max(actor.con_save, actor.wis_save)"}
    refuse:
      not_dying: {when: not actor has dying, say: They are not dying.}
    steps:
      clings: {do: save, with: {kind: con_save, score: score}}
    outcomes:
      agonising:
        when: clings == success
        steps:
          hold_on: {give: agonising, to: actor}
      dead:
        when: otherwise
        steps:
          die: {give: dead, to: actor}

  heal:
    about: Regain hit points, up to the maximum.
    source: Combate, Cura
    roles: [target]
    inputs:
      hp: {type: integer, from: target.hp}
      max_hp: {type: integer, from: target.max_hp}
      amount: {type: integer, default: 1, min: 0}
    refuse:
      dead: {when: target has dead, say: The dead do not heal.}
    steps:
      now: {value: "max(hp, min(hp + amount, max_hp))"}
      mend: {set: target.hp, to: now}
    results: {hp: now}

  recover:
    about: A day heals 1 hit point, or 1d3+1 if it was spent in bed.
    source: Combate, Cura
    helper: true
    roles: [actor]
    uses: [involuntary]
    inputs:
      in_bed: actor has in_bed
    steps:
      amount: {roll: if in_bed then 1d3 + 1 else 1}
      mend: {do: heal, with: {target: actor, amount: amount}}
    results: {healed: amount}

  fall:
    about: A d6 for each 3 m, or each 5 m for a thief, less one for each thing that breaks it. Over 60 m is death.
    source: Combate, Queda
    roles: [actor]
    uses: [involuntary]
    inputs:
      metres: {type: number, min: 0}
      obstacles: {type: integer, default: 0, min: 0}
      nimble: actor.class.talents
    outcomes:
      dead:
        when: metres > 60
        steps:
          die: {give: dead, to: actor}
      lands:
        when: otherwise
        steps:
          damage: {roll: "(max(0, floor(metres / (if nimble then 5 else 3)) - obstacles))d6"}
          wound: {do: hurt, with: {target: actor, amount: damage}, when: damage > 0}
    results: {damage: damage}

  burn:
    about: A round in a fire. One that is not small spreads on a 4 or more, and has a die more in the next round.
    source: Combate, Fogo
    roles: [target]
    inputs:
      dice:
        about: 0 for a small fire, 1 for a middling one, 2 for a great one.
        type: integer
        default: 1
        min: 0
    steps:
      damage: {roll: if dice == 0 then 1d4 else (dice)d6}
      spreading: {any: dice > 0 and it >= 4, over: damage}
      wound: {do: hurt, with: {amount: damage}}
    outcomes:
      spreads: spreading
      burns: otherwise
    results: {damage: damage}

  corrode:
    about: Acid does its damage, and then 1 less each round.
    source: Combate, Ácido
    roles: [target]
    inputs:
      acid: {type: dice, default: 1d4}
      halved: flag
    steps:
      damage: {roll: acid, then: {halved: floor(it / 2) if halved}}
      cling: {set: target.acid, to: damage}
      wound: {do: hurt, with: {amount: damage}}
    results: {damage: damage}

  # ============================================================== Campanha: Masmorras e Luz
  explore:
    about: Go through a dungeon with care for a turn, at five times the slowest movement.
    source: Campanha, Masmorras
    reading: A side tires in dungeons from when it first explores one.
    roles: [side]
    uses: [takes_long]
    inputs:
      movement: {type: integer, from: side.movement}
    steps:
      set_out: {give: exploring, to: side}
      time: {pass: 1 turn}
    results: {metres: 5 * movement}

  rest:
    about: Rest for a turn. After five turns in a dungeon, the sixth must be rest.
    source: Campanha, Masmorras
    roles: [side]
    uses: [takes_long]
    steps:
      sit: {give: resting, to: side, until: 1 turn}
      time: {pass: 1 turn, now: true}
    outcomes:
      interrupted:
        when: not time
        steps:
          get_up: {clear: resting, from: side}
      rested:
        when: otherwise
        steps:
          count_afresh: {set: side.turns_active, to: 0}
          recover: {clear: exhausted, from: it, for_each: side.members}

  notice:
    about: Listen, hide or search, at 1 in 6 unless the race or the class does better. A search takes a turn.
    source: Campanha, Ouvir Ruídos, Esconder, Procurar
    secret: true
    roles: [actor]
    uses: [takes_long]
    inputs:
      task: {one_of: [search, listen, hide, find_secret_door, study_stonework]}
      chance: {type: integer, from: actor.(task), default: 1, min: 0, max: 6}
    steps:
      works: {roll: (chance)-in-6}
      time: {pass: 1 turn, when: "not task in [listen, hide]"}
    outcomes:
      success: works
      failure: otherwise

  force_door:
    about: Force a stuck door, at 1 in 6 plus the Strength modifier. It is always loud.
    source: Campanha, Portas
    roles: [actor]
    inputs:
      str_mod: {from: actor.str_mod, default: 0}
    steps:
      works: {roll: "(clamp(1 + str_mod, 0, 6))-in-6"}
    outcomes:
      success: works
      failure: otherwise

  kindle:
    about: Light a torch, a candle, or a lamp with a flask of oil.
    source: Campanha, Luz e Visibilidade
    roles: [item]
    inputs:
      burns: {from: item.burns, default: 6}
      turns_left: item.turns_left
    refuse:
      no_light: {when: burns == 0, say: That gives no light.}
      lit: {when: item has lit, say: It is already lit.}
      no_fuel:
        when: turns_left == 0 and (item.fuel == nothing or item.fuel.quantity == 0)
        say: There is nothing left to burn.
    steps:
      use_one: {set: item.fuel.quantity, to: item.fuel.quantity - 1, when: turns_left == 0}
      now: {value: if turns_left == 0 then burns else turns_left}
      fill: {set: item.turns_left, to: now}
      flame: {give: lit, to: item}
    results: {turns_left: now}

  douse:
    about: Put out a light. What is left of it keeps.
    source: Campanha, Luz e Visibilidade
    roles: [item]
    refuse:
      not_lit: {when: not item has lit, say: It is not lit.}
    steps:
      dark: {clear: lit, from: item}
    outcomes: {doused: otherwise}

  wandering:
    about: The check for wandering monsters, every 2 turns in a dungeon.
    source: Campanha, Masmorras
    secret: true
    inputs:
      chance:
        about: 2 where noise or light draws them.
        type: integer
        from: scene.danger
        default: 1
      sides: {type: integer, default: 6, min: 1}
    steps:
      comes: {roll: (chance)-in-(sides)}
    outcomes:
      encounter: comes
      quiet: otherwise

  reaction:
    about: How those met take to a parley. Roll again each round until they are hostile or friendly.
    source: Campanha, Testes de Reação de Encontros
    secret: true
    roles: [actor]
    inputs:
      cha_mod: {from: actor.cha_mod, default: 0}
      mod:
        about: >-
          -4 after a threat, +4 after indifference, +2 for their own tongue.
        type: integer
        default: 0
    steps:
      total: {roll: 2d6, modifiers: {charisma: cha_mod, mod: mod}}
    outcomes:
      hostile: total <= 3
      threatening: total <= 6
      neutral: total <= 9
      indifferent: total <= 11
      friendly: otherwise
    results: {total: total}

  # ============================================================== Campanha: Aventuras nos Ermos
  travel:
    about: A day's travel, which ends when they camp. Movement is spent on hexes of 6 km, and one hex is always made.
    source: Campanha, Aventuras nos Ermos
    roles: [side]
    uses: [takes_long]
    inputs:
      movement: {type: integer, from: side.movement}
      terrain: scene.terrain
      way: {one_of: [open_country, trail, road]}
      forced: flag
    refuse:
      underground: {when: scene.place == dungeon, say: First set the scene's place to wilderness.}
    steps:
      points: {value: movement, then: {forced: floor(it * 1.5) if forced}}
      cost:
        value: terrain.cost
        modifiers: {trail: -1 if way == trail, road: -2 if way == road}
        then: {minimum: "max(it, 1)"}
      astray: {roll: (terrain.lost - (if way == trail then 1 else 0))-in-6, when: way != road, secret: true}
      company: {do: wandering, with: {sides: terrain.encounter_die}}
    outcomes:
      lost: astray
      on_course: otherwise
    results: {hexes: "max(1, floor(points / cost))"}

  forage:
    about: Look for the day's food.
    source: Campanha, Conseguindo Comida
    inputs:
      terrain: scene.terrain
    steps:
      works: {roll: (terrain.food)-in-6}
    outcomes:
      success: works
      failure: otherwise

  camp:
    about: Sleep until the next day. An ordinary camp draws an encounter 3 times in 6, and a safe one once.
    source: Campanha, Acampamentos
    reading: That one check stands for the night, even in a dungeon or if it is broken. Sleepers put out their lights.
    roles: [side]
    uses: [takes_long]
    inputs:
      safe: flag
      indoors: scene.place == settlement
      already_checked: scene has night_checked
    steps:
      company: {do: wandering, with: {chance: if safe then 1 else 3}, when: not indoors and not already_checked}
      night_rolled: {give: night_checked, to: scene, when: not indoors}
      sleeps: {value: company != encounter}
      douse: {clear: lit, from: it, for_each: scene.items, where: it has lit and it.owner.side == side, when: sleeps}
      bed_down: {give: encamped, to: scene, when: sleeps}
      lie_down: {give: resting, to: side, until: end of day, when: sleeps}
      time: {pass: end of day, now: true, when: sleeps}
    outcomes:
      interrupted:
        when: not time
        steps:
          get_up: {clear: resting, from: side}
          break_camp: {clear: encamped, from: scene}
      morning:
        when: otherwise
        steps:
          count_afresh: {set: side.turns_active, to: 0}
          recover: {clear: exhausted, from: it, for_each: side.members}

# ================================================================ What happens unasked, in this order
events:
  casting_disturbed: {after: hurt, when: damage > 0 and scene.fighting, give: disturbed, to: target}
  casting_shaken: {after: save.failure, when: scene.fighting, give: disturbed, to: actor}
  acid_weakens: {every: round, when: actor.acid > 0, set: actor.acid, to: actor.acid - 1}
  acid_bites:
    every: round
    when: actor.acid > 0 and not actor has dead
    do: hurt
    with: {target: actor, amount: actor.acid}
  last_breath: {every: round, when: actor has agonising, give: dead, to: actor, stop_on: anything}
  agony: {every: round, when: actor has dying, do: agonise, stop_on: anything}
  half_are_out: {at: end of round, when: side.morale_due, do: morale}

  light_burns: {every: turn, when: item has lit, set: item.turns_left, to: item.turns_left - 1}
  light_fails: {every: turn, when: item has lit and item.turns_left <= 0, clear: lit, from: item, stop_on: anything}
  dungeon_toil:
    every: turn
    when: scene.place == dungeon and side has exploring and not side has resting
    set: side.turns_active
    to: side.turns_active + 1
  no_rest:
    becomes: not actor.is_a_monster and actor.side.turns_active > 5
    give: exhausted
    to: actor
  dungeon_visitors:
    every: 2 turn
    when: scene.place == dungeon and not scene has encamped
    do: wandering
    stop_on: encounter
  natural_healing: {every: day, when: actor.hp < actor.max_hp and actor.hp > 0 and not actor has dead, do: recover}

time: {turn: 60 round, hour: 6 turn, day: 24 hour}

# ================================================================ The course of a fight
fight:
  order:
    of: creatures
    each: fight
    do: initiative
    where: not it.side has surprised
  out: not it.is_up
  dead: it has dead
  routed: it has fled
  lingers: it has dying
  health: it.hp

tactics:
  first_aid:
    about: Whoever has prepared a cure casts it on a friend who is dying.
    do: cast
    with: {spell: cure_wounds}
    when: cure_wounds in actor.prepared
    target: allies
    where: it has dying
    up_to: 1
  turning:
    about: A cleric turns the undead.
    do: turn_undead
    when: actor.turnings > 0
    target: foes
    where: it.is_undead
  fireball:
    about: Casters use their strongest spells first. A fireball catches up to six foes.
    do: cast
    with: {spell: fireball}
    when: fireball in actor.prepared
    target: foes
    up_to: 6
  lightning_bolt:
    {do: cast, with: {spell: lightning_bolt}, when: lightning_bolt in actor.prepared, target: foes, up_to: 3}
  hold_person:
    do: cast
    with: {spell: hold_person}
    when: hold_person in actor.prepared
    target: foes
    where: it.is_a_person
    up_to: 4
  acid_arrow: {do: cast, with: {spell: acid_arrow}, when: acid_arrow in actor.prepared, target: foes, up_to: 1}
  sleep: {do: cast, with: {spell: sleep}, when: sleep in actor.prepared, target: foes, where: it.can_sleep}
  burning_hands: {do: cast, with: {spell: burning_hands}, when: burning_hands in actor.prepared, target: foes, up_to: 3}
  magic_missiles:
    {do: cast, with: {spell: magic_missiles}, when: magic_missiles in actor.prepared, target: foes, up_to: 1}
  cause_wounds: {do: cast, with: {spell: cause_wounds}, when: cause_wounds in actor.prepared, target: foes, up_to: 1}
  volley:
    about: Whoever holds a bow or the like, or has nothing else, shoots a foe at random.
    do: shoot
    target: foes
    when: actor.shot != nothing and actor.blow == nothing
    times: actor.attacks_in_all
  strike:
    about: Whoever holds a weapon strikes a foe at random.
    do: attack
    target: foes
    when: actor.blow != nothing
    times: actor.attacks_in_all
  brawl:
    about: Everyone else punches.
    do: punch
    target: foes

# ================================================================ What a campaign keeps
sheets:
  creature:
    card: [hp, ac, movement]
    fields:
      hp:
        about: With none given, it follows from the class or the hit dice.
        type: integer
        default: 0
        least_rolled: 1
      max_hp: {type: integer, from: hp, least_rolled: 1}
      hit_dice:
        type: number
        from: if hp == 0 then 0 else if hp < 5 then 1 / 2 else floor(hp / 5)
        min: 0
      morale:
        about: 0 never checks.
        type: integer
        default: 0
      damage:
        about: A monster's damage, if no attack is in its gear.
        type: dice
      is_large: flag
      is_undead: flag
      is_humanoid: flag
      foe_of_dwarves:
        about: An orc, an ogre or a hobgoblin.
        type: flag
      appearing:
        about: How many are met at a time.
        type: text
      notes: text
      acid: {type: integer, default: 0, min: 0}
    allowances:
      moves: {each: round, most: 2, say: They have no move left this round.}
      strikes: {each: round, most: attacks_in_all, say: They have no attack left this round.}
    derived:
      is_defenceless: self has dying or self has knocked_out or self has paralysed or self has asleep
      is_up: not (is_defenceless or self has dead or self has fled)
      wavers: is_a_monster and is_up and morale > 0 and not is_undead
    limits:
      no_figures:
        when: is_a_monster and hit_dice == 0 and max_hp == 0 and morale == 0 and size(gear) == 0
        say: The bestiary has no such monster. Give its hit dice or hit points, or a class.

  side:
    card: [turns_active]
    fields:
      turns_active: {type: integer, default: 0, min: 0}
    allowances:
      morale_checks: {each: fight, most: 1}
    derived:
      movement: {lowest: it.movement, over: members, where: not it has dead}
      morale: {lowest: it.morale, over: members, where: it.wavers}
      losses: {count: not it.is_up, over: members}
      morale_due: morale_checks > 0 and morale > 0 and 2 * losses >= size(members)

  scene:
    card: [place, terrain, is_dark]
    fields:
      place: {one_of: [dungeon, wilderness, settlement], local: true}
      terrain: {row_of: terrains, local: true}
      danger:
        about: The chance of an encounter; 2 where it is dangerous, 3 where it is extreme.
        type: integer
        local: true
        default: 1
        min: 0
      unlit:
        about: There is no light here but what is brought.
        type: flag
        local: true
    derived:
      flame: {any: it has lit, over: items}
      is_dark: unlit and not flame and not self has magically_lit

# ================================================================ Rules of judgement
notes:
  left_out:
    source: Introdução
    about: >-
      Left to the referee are most specialisations, languages, alignment, reputation, hirelings, hunger, chases, special
      materials, what armour a race may wear, mounts, siege, ships, treasure and magic items.
  contests:
    source: Atributos, Testes Resistidos
    about: >-
      In a contest only the player rolls. Between two characters the weaker does, hard if the gap is up to 2 and very
      hard if it is more.
  poison:
    source: Combate, Veneno
    about: A Constitution save stops a poison, but not the wound that brought it.
