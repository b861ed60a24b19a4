# yaml-language-server: $schema=../../schemas/ruleset.schema.json
format: 1
name: Torchlight
about: A d20 with advantage. A 20 doubles the damage dice, and not what is added to them.

actions:
  attack:
    roles: [actor, target]
    phase: go
    inputs:
      armour: {type: integer, from: target.armour}
      bonus: {type: integer, default: 0, from: actor.bonus}
      weapon: {type: dice, default: 1d6, from: actor.weapon}
      edge: {one_of: [none, advantage, disadvantage]}
    steps:
      total:
        roll: if edge == advantage then 2d20kh else if edge == disadvantage then 2d20kl else 1d20
        modifiers: {bonus: bonus}
      damage: {roll: weapon, when: natural(total) == 20 or (natural(total) > 1 and total >= armour)}
      extra: {roll: dice_of(weapon), when: natural(total) == 20}
      wound: {do: hurt, with: {amount: damage + extra}, when: damage > 0}
    outcomes: {critical: natural(total) == 20, miss: natural(total) == 1 or total < armour, hit: otherwise}
    results: {damage: wound.taken}
    examples:
      the_two_is_not_doubled: {given: {armour: 30, weapon: 1d8+2}, dice: [20, 3, 4], results: {damage: 9}}
      the_better_die: {given: {armour: 15, edge: advantage}, dice: [4, 15, 2], outcome: hit}

  fireball:
    about: One roll of damage for everyone. Whoever dodges takes half.
    roles: {actor: creature, targets: list of creature}
    phase: go
    refuse:
      spent: {when: actor.spells == 0, say: They have no spells left.}
    steps:
      spend: {set: actor.spells, to: actor.spells - 1}
      damage: {roll: "4d6 [fire]"}
      burn: {do: hurt, for_each: targets, with: {target: it, amount: damage, kind: fire, dodge: 13}}
    results: {damage: damage}

  hurt:
    roles: [target]
    inputs:
      amount: integer
      kind: {one_of: [steel, fire, cold]}
      resists: {any_of: [steel, fire, cold], from: target.resists}
      dodge: {type: integer, default: 0, about: What a d20 must reach to halve it.}
    steps:
      save: {roll: 1d20, when: dodge > 0}
      taken:
        value: amount
        then:
          dodged: floor(it / 2) if dodge > 0 and save >= dodge
          resisted: floor(it / 2) if kind in resists
      lose: {set: target.hp, to: target.hp - taken}
    results: {taken: taken}
    examples:
      halved_twice: {given: {amount: 13, kind: fire, resists: [fire], dodge: 13}, dice: [13], results: {taken: 3}}

sheets:
  creature:
    card: [hp, armour]
    fields:
      hp: integer
      armour: integer
      bonus: {type: integer, default: 0}
      weapon: dice
      spells: {type: integer, default: 0}
      resists: {any_of: [steel, fire, cold]}

fight:
  order: {of: creatures, each: fight, roll: 1d20, ties: {again: reroll}}
  out: it.hp <= 0

tactics:
  blast: {do: fireball, target: foes, up_to: 3, when: actor.spells > 0}
  strike: {do: attack, target: foes}
