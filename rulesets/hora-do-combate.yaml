# yaml-language-server: $schema=../schemas/ruleset.schema.json
#
# To change a rule, edit it here, or keep your changes apart: rules new casa.yaml --extends hora-do-combate
# Distances are in metres. A reading: is ours, and fills a gap in the text.
format: 1
name: Hora do Combate
about:
  en: Fights on a d20, where an attack must beat the armour class and the fallen bleed.
  pt: Combates no d20, em que o ataque precisa superar a classe de armadura e quem cai sangra.

# ---------------------------------------------------------------- What the text leaves open
rulings:
  natural_20_hits:
    about:
      en: The text says that a 1 always misses, and nothing about a 20.
      pt: O texto diz que o 1 sempre erra, e nada sobre o 20.
    value: false
  action_economy:
    about:
      en: >-
        A move action is said to use up the turn, yet some passages put one beside an attack. Choose one action a turn
        (acceleration gives both), a standard and a move action for everyone, or one action with walking free.
      pt: >-
        Diz-se que a ação de movimento gasta o turno, mas há trechos que a juntam a um ataque. Escolha uma ação por turno
        (aceleração dá as duas), padrão e movimento para todos, ou uma ação com o andar de graça.
    one_of: [one_action, standard_and_move, free_walking]
    value: one_action
  ties_pass_checks:
    about:
      en: The text never defines a check. Here it is a d20 and a bonus, and equalling the difficulty passes.
      pt: O texto não define o que é um teste. Aqui é um d20 com bônus, e igualar a dificuldade passa.
    value: true
  stabilize_dc:
    about:
      en: The difficulty of the Constitution check to stop bleeding. Not in the text; borrowed from the game it derives from.
      pt: A dificuldade do teste de Constituição para parar de sangrar. Não está no texto; vem do jogo do qual ele deriva.
    value: 15
    min: 0
  heal_dc:
    about:
      en: The difficulty of the Heal check to stop someone's bleeding. Not in the text; borrowed.
      pt: A dificuldade do teste de Cura para estancar o sangramento de alguém. Não está no texto; valor emprestado.
    value: 15
    min: 0
  usual_severity:
    about:
      en: Low damage bleeds 1 and high damage 2, but neither is defined. This holds unless the referee picks the other.
      pt: Dano baixo sangra 1 e dano alto 2, mas nenhum é definido. Vale este, salvo se o árbitro escolher o outro.
    one_of: [low, high]
    value: low
  odd_half_rounds_up:
    about:
      en: Death comes at minus half the maximum. With 25 hit points that is -13 if this is true, and -12 if not.
      pt: A morte vem na metade negativa do total. Com 25 PV isso é -13 se esta decisão vale, e -12 se não.
    value: true
  minions_bleed:
    about:
      en: The text speaks only of characters. If this is false, a creature marked as a minion dies at 0.
      pt: O texto só fala de personagens. Se esta decisão não vale, uma criatura marcada como lacaio morre com 0.
    value: true
  infirmary_only:
    about:
      en: The text heals a night's rest in the infirmary, and says nothing of other beds.
      pt: O texto cura com uma noite na enfermaria, e nada diz de outros leitos.
    value: true
  feint_zeroes_ac:
    about:
      en: A feint is written as armour class 0, cover and all. If this is false, the target only loses Dexterity.
      pt: A finta está escrita como CA 0, com cobertura e tudo. Se esta decisão não vale, o alvo só perde a Destreza.
    value: true
  touch_is_opposed:
    about:
      en: A touch attack goes against Reflex, and the text does not say whether the foe rolls. If not, it is 10 plus Reflex.
      pt: O ataque de toque vai contra Reflexos, e o texto não diz se o inimigo rola. Se não rola, vale 10 mais Reflexos.
    value: true
  shoot_unseen:
    about:
      en: Shooting needs sight, yet total concealment has a 50% miss chance. If true, shots take that chance as blows do.
      pt: Atirar exige ver o alvo, mas a camuflagem total dá 50% de falha. Se vale, disparos correm esse risco como os golpes.
    value: false

# ---------------------------------------------------------------- Rules that several actions share
functions:
  ac_formula:
    about: {en: Armour class., pt: A classe de armadura.}
    of: {level: integer, dex: integer, armor: integer, shield: integer, other: integer}
    value: 10 + floor(level / 2) + dex + armor + shield + other
  connects:
    about:
      en: Whether an attack roll succeeds. A natural 1 never does.
      pt: Se uma jogada de ataque tem sucesso. O 1 natural nunca tem.
    of: {face: integer, beats_defence: flag}
    value: face != 1 and (beats_defence or (face == 20 and rulings.natural_20_hits))
  to_pass:
    about: {en: The lowest total that passes a check., pt: O menor total que passa num teste.}
    of: {dc: integer}
    value: if rulings.ties_pass_checks then dc else dc + 1
  is_dead:
    about: {en: Death comes at minus half the maximum hit points., pt: A morte vem na metade negativa dos PV totais.}
    of: {hp: integer, max_hp: integer}
    value: if rulings.odd_half_rounds_up then 2 * hp <= -max_hp else hp <= -floor(max_hp / 2)

shared:
  able:
    refuse:
      down:
        when: actor has unconscious or actor has dead
        say: {en: They are in no state to act., pt: Não está em condições de agir.}
      balks:
        when: actor has balking and actor.rider != nothing
        say: &disobeys {en: The mount does not obey this round., pt: A montaria não obedece nesta rodada.}

  standard_action:
    refuse:
      spent:
        when: not actor.standard_left
        say: {en: They have no standard action left this turn., pt: Não lhe resta ação padrão neste turno.}
    steps:
      spend: {give: acted, to: actor, when: scene.fighting}

  attack_action:              # Several attacks are one standard action, with no movement between them.
    refuse:
      reins:
        when: not actor.standard_left and actor.reins_paid and not actor has acted
        say: {en: Guiding the mount took their turn., pt: Guiar a montaria gastou o turno.}
      spent: &no_attack_left
        when: not actor.standard_left and not (actor.attacking and actor.attacks_made < actor.attacks_in_all)
        say: {en: They have no attack left this turn., pt: Não lhe resta ataque neste turno.}
      target_dead: &target_dead
        when: target has dead
        say: {en: The target is already dead., pt: O alvo já está morto.}
      own_target: &own_target
        when: target == actor
        say: {en: The target must be someone else., pt: O alvo tem de ser outra criatura.}
    steps:
      spend: {give: acted, to: actor, when: scene.fighting}
      count_it: &count_attack # Out of a fight, a routine starts again when it is over.
        set: actor.attacks_made
        to: if scene.fighting or actor.attacks_made + 1 < actor.routine_size then actor.attacks_made + 1 else 0
        when: scene.fighting or actor.routine_size > 1
      begin_attacks: &begin_attacks {set: actor.began_attacks, to: true, when: scene.fighting}

  move_action:
    refuse:
      spent:
        when: not actor.move_left
        say: {en: They have no move action left this turn., pt: Não lhe resta ação de movimento neste turno.}
    steps:
      spend: {give: moved, to: actor, when: scene.fighting}
      end_attacks: &end_attacks {set: actor.attacks_made, to: actor.attacks_in_all, when: actor.attacking}

  any_attack:
    inputs:
      bonus:
        about: {en: Base attack bonus., pt: Bônus base de ataque.}
        type: integer
        default: 0
        from: actor.bonus
      mod: &mod
        about: {en: The referee's own modifier., pt: Modificador a critério do árbitro.}
        type: integer
        default: 0
    modifiers:
      bonus: bonus
      mod: mod

  obstacles:
    inputs:
      cover: {one_of: [none, partial, total], from: target.cover}
      concealment: {one_of: [none, partial, total], from: target.concealment}
    refuse:
      total_cover:
        when: cover == total
        say: {en: Nobody behind total cover can be attacked., pt: Não se ataca quem tem cobertura total.}

  against_ac:
    inputs:
      ac:
        about: {en: "The foe's armour class, without cover.", pt: "A classe de armadura do inimigo, sem a cobertura."}
        type: integer
        from: target.ac
      feinted: {type: flag, from: target has feinted}
      target_dex:
        about: {en: Used only if a feint takes just Dexterity., pt: Só conta se a finta tira apenas a Destreza.}
        type: integer
        default: 0
        from: target.dex
    steps:
      defence:
        value: ac
        modifiers:
          cover: +2 if cover == partial
        then:
          feinted: (if rulings.feint_zeroes_ac then 0 else it - max(0, target_dex)) if feinted

  in_reach:
    inputs:
      distance: {type: number, default: 0, min: 0}
      reach:
        about:
          en: 1.5 for the Small and Medium; more with size or some weapons.
          pt: 1,5 para Pequenos e Médios; mais com tamanho ou certas armas.
        type: number
        default: 1.5
        from: max(actor.reach, actor.weapon.reach)
      flanking:
        about: {en: A conscious ally fights from the opposite side., pt: Um aliado consciente luta do lado oposto.}
        type: flag
    refuse:
      too_far:
        when: distance > reach
        say: {en: The foe is out of reach., pt: O inimigo está fora de alcance.}

  at_range:
    inputs:
      distance: {type: number, default: 0, min: 0}
      range:
        about: {en: The weapon's range; 0 if it is not tracked., pt: O alcance da arma; 0 se não for controlado.}
        type: number
        default: 0
        min: 0
        from: actor.launcher.range
      engaged:
        about:
          en: The shooter is within 1.5 m of an enemy who is up.
          pt: Quem atira está a até 1,5 m de um inimigo de pé.
        type: flag
        from: distance > 0 and distance <= 1.5
      moving_mount: {type: flag, from: actor.mount has moved}
    modifiers:
      engaged: -4 if engaged
      moving_mount: -2 if moving_mount

  damage:                     # Every attack's damage ends here, so a critical hit is written once.
    then:
      minimum: max(it, 0)

  duel:
    reading:
      en: >-
        The defender wins a tie and spends no action, and size counts for nothing. A manoeuvre is an attack, so total
        cover stops it and concealment may spoil it; partial cover adds only to armour class. The unconscious roll
        nothing against it.
      pt: >-
        Quem defende vence o empate e não gasta ação, e o tamanho não conta. Manobra é ataque, então cobertura total a
        impede e camuflagem pode frustrá-la; cobertura parcial só soma na CA. Inconscientes não rolam contra ela.
    inputs:
      attack:
        about: {en: The attacker's melee attack bonus., pt: O bônus de ataque corpo a corpo de quem ataca.}
        type: integer
        default: 0
        from: actor.bonus + actor.str
      defense:
        about: {en: The defender's melee attack bonus., pt: O bônus de ataque corpo a corpo de quem defende.}
        type: integer
        default: 0
        from: target.bonus + target.str
      target_unconscious: &target_unconscious {type: flag, from: target has unconscious}
      mod: *mod
    refuse:
      target_dead: *target_dead
      own_target: *own_target
    steps:
      total:
        roll: 1d20
        modifiers:
          bonus: attack
          flanking: +2 if flanking
          mod: mod
      resistance:
        when: not target_unconscious
        roll: 1d20
        rolled_by: target
        modifiers:
          bonus: defense
      lands:
        value: connects(natural(total), target_unconscious or natural(resistance) == 1 or total > resistance)
      veil: &veil {do: miss_chance, with: {concealment: concealment}, when: lands and concealment != none}
      wins: {value: lands and veil != miss}

  spell:                      # The text has no spells. A house rule adds one as an action that uses this.
    roles: {actor: creature, targets: list of creature}
    phase: go
    uses: [able, standard_action]
    inputs:
      cost: {type: integer, default: 1, min: 0}
      spell_level: {type: integer, default: 1, min: 0}
    refuse:
      unknown:
        when: not this_action in actor.known_spells
        say: {en: They do not know that spell., pt: Não conhece essa magia.}
    steps:
      words_spoken: {do: cast_mounted, with: {cost: cost, spell_level: spell_level}}
    outcomes:
      spell_lost: words_spoken == failure
      spell_cast: otherwise

  wounded:
    inputs:
      hp: {type: integer, from: target.hp}
      max_hp: {type: integer, min: 1, from: target.max_hp}
    refuse:
      dead:
        when: is_dead(hp, max_hp)
        say: &beyond_help {en: They are dead., pt: Já morreu.}
      marked_dead: {when: target has dead, say: *beyond_help}

  bleeder:
    inputs:
      hp: {type: integer, from: actor.hp}
      max_hp: {type: integer, min: 1, from: actor.max_hp}
      con: {type: integer, default: 0, from: actor.con}
      severity: {one_of: [low, high], default: rulings.usual_severity, from: actor.severity}
      mod: *mod
    refuse:
      dead: {when: "is_dead(hp, max_hp)", say: *beyond_help}
      awake:
        when: hp > 0
        say: {en: Nobody bleeds above 0 hit points., pt: Ninguém sangra com mais de 0 PV.}
      stable:
        when: not actor has bleeding
        say: &not_bleeding {en: They are not bleeding., pt: Não está sangrando.}

actions:
  # -------------------------------------------------------------- Armour class and order
  armor_class:
    about: {en: The number that an attack must beat., pt: O número que um ataque precisa superar.}
    source: Classe de armadura
    reading:
      en: Half a level rounds down. Dexterity is the modifier itself, as the text's example adds it.
      pt: Meio nível arredonda para baixo. Destreza é o próprio modificador, como o exemplo do texto a soma.
    roles: [actor]
    inputs:
      level: {type: integer, min: 0, from: actor.level}
      dex: {type: integer, default: 0, from: actor.dex}
      armor: {type: integer, default: 0, from: actor.armor}
      shield: {type: integer, default: 0, from: actor.shield}
      other:                  # On a sheet that gives the armour class whole, this is what the rest leaves of it.
        type: integer
        default: 0
        from: actor.ac - ac_formula(actor.level, actor.dex, actor.armor, actor.shield, 0)
    results:
      ac: ac_formula(level, dex, armor, shield, other)
    examples:
      the_mage_of_the_text: {given: {level: 4, dex: 3, armor: 1, shield: 2}, results: {ac: 18}}
      an_odd_level: {given: {level: 5}, results: {ac: 12}}

  initiative:
    about: {en: One combatant's place in the order., pt: O lugar de um combatente na ordem.}
    source: Ordem de ataques
    reading:
      en: A d20 and a bonus, once a fight. Ties go to the bonus, then are rolled again.
      pt: Um d20 com bônus, uma vez por combate. No empate vale o bônus, e depois rola-se de novo.
    roles: [actor]
    inputs:
      bonus: {type: integer, default: 0, from: actor.initiative}
    steps:
      total:
        roll: 1d20
        modifiers:
          bonus: bonus
    results: {total: total}
    examples:
      quick: {given: {bonus: 3}, dice: [12], results: {total: 15}}
      slow: {given: {bonus: -1}, dice: [1], results: {total: 0}}

  surprise:
    about:
      en: A surprise attack or a harmless look goes first whatever the initiative.
      pt: Ataque surpresa ou aparência inofensiva age primeiro seja qual for a iniciativa.
    source: Ordem de ataques
    reading:
      en: It gives first place in the first round, and nothing else.
      pt: Dá o primeiro lugar na primeira rodada, e nada mais.
    roles: [actor]
    uses: [able]
    inputs:
      round: {type: integer, default: 0, min: 0, from: scene.round}
    refuse:
      too_late:
        when: round > 0
        say:
          en: The fight has begun. Declare this before it or change the order.
          pt: O combate já começou. Declare isto antes ou mude a ordem.
    steps:
      mark: {give: unexpected, to: actor}
    outcomes: {goes_first: otherwise}
    examples:
      before_the_fight: {outcome: goes_first}
      in_the_thick_of_it: {given: {round: 2}, outcome: refused}

  # -------------------------------------------------------------- Standard actions
  attack:
    about: {en: Strike a foe in melee. A tie misses., pt: Golpeia um inimigo corpo a corpo. Empate erra.}
    source: Ações padrão, Ataque corpo-a-corpo
    reading:
      en: Damage is the dice alone, and extra attacks have no penalty.
      pt: O dano é só o dos dados, e ataques extras não têm penalidade.
    roles: [actor, target]
    phase: go
    uses: [able, attack_action, obstacles, against_ac, in_reach]
    inputs:
      str: {type: integer, default: 0, from: actor.str}
      weapon: {type: dice, default: 1d6, from: actor.blow}
      unarmed: {type: flag, from: actor.blow == nothing and not given(weapon)}
    refuse:
      beyond_arms_length:
        when: unarmed and not given(reach) and distance > actor.reach
        say: &out_of_reach {en: The foe is out of reach., pt: O inimigo está fora de alcance.}
    steps:
      not_drawn:
        when: unarmed and not given(unarmed) and actor.spare_weapon != nothing
        say: {en: "They hold no melee weapon, so they strike unarmed.", pt: "Não empunha arma de corpo a corpo, então golpeia desarmado."}
      total:
        roll: 1d20
        uses: [any_attack]
        modifiers:
          strength: str
          flanking: +2 if flanking
      lands:
        value: connects(natural(total), total > defence)
      veil: *veil
    outcomes:
      hit:
        when: lands and veil != miss
        steps:
          damage:
            roll: if unarmed then 1d4 else weapon
            uses: [damage]
          wound: &wound {do: hurt, with: {amount: damage}}
      miss: otherwise
    results: {total: total, damage: damage}
    examples:
      a_tie_misses: {given: {ac: 18}, dice: [18], outcome: miss}
      no_strength_on_damage: {given: {ac: 18, str: 3}, dice: [16, 4], outcome: hit, results: {total: 19, damage: 4}}
      a_one_always_misses: {given: {ac: 5, bonus: 10}, dice: [1], outcome: miss}

  shoot:
    about: {en: "Attack at range, with an arrow or a fireball.", pt: "Ataca à distância, com flecha ou bola de fogo."}
    source: Ações padrão, Ataques à distância
    reading:
      en: Distance has no penalty, but a foe within 1.5 m makes it a melee. A fireball is one attack on one target.
      pt: A distância não dá penalidade, mas com o alvo a até 1,5 m já é corpo a corpo. Uma bola de fogo é um ataque contra um alvo.
    roles: [actor, target]
    phase: go
    uses: [able, attack_action, obstacles, against_ac]
    inputs:
      dex: {type: integer, default: 0, from: actor.dex}
      weapon: {type: dice, default: 1d6, from: actor.launcher.damage}
    refuse:
      unseen:
        when: concealment == total and not rulings.shoot_unseen
        say: &unseen {en: A foe who cannot be seen cannot be shot at., pt: Não se atira em quem não se pode ver.}
      too_far:                # The sheet's range is that of the weapon in hand, not of another that is given.
        when: range > 0 and distance > 4 * range and (given(range) or not given(weapon))
        say:
          en: The foe is beyond four times the weapon's range.
          pt: O inimigo está além de quatro vezes o alcance da arma.
    steps:
      empty_handed:
        when: actor.launcher == nothing and not given(weapon)
        say:
          en: They hold no missile weapon, so the damage is the usual die, unless a weapon's dice are given.
          pt: Não empunha arma de disparo, então o dano é o dado padrão, salvo se os dados da arma forem informados.
      total:
        roll: 1d20
        uses: [any_attack, at_range]
        modifiers:
          dexterity: dex
      lands:
        value: connects(natural(total), total > defence)
      veil: *veil
    outcomes:
      hit:
        when: lands and veil != miss
        steps:
          damage:
            roll: weapon
            uses: [damage]
          wound: *wound
      miss: otherwise
    results: {total: total, damage: damage}
    examples:
      from_a_melee: {given: {ac: 10, dex: 3, engaged: true}, dice: [11], outcome: miss, results: {total: 10}}
      at_arms_length: {given: {ac: 10, dex: 3, distance: 1.5}, dice: [11], outcome: miss, results: {total: 10}}
      at_the_limit: {given: {ac: 10, range: 9, distance: 36}, dice: [11, 2], outcome: hit, results: {damage: 2}}
      past_it: {given: {ac: 10, range: 9, distance: 37}, outcome: refused}

  touch:
    about:
      en: An attack that need only touch goes against Reflex.
      pt: Um ataque que só precisa tocar vai contra Reflexos.
    source: Ações padrão, Ataques de Toque
    reading:
      en: >-
        It is an opposed roll: the foe rolls Reflex, and wins a tie. Cover and concealment count.
      pt: >-
        É uma rolagem oposta: o inimigo rola Reflexos, e vence o empate. Cobertura e camuflagem contam.
    roles: [actor, target]
    phase: go
    uses: [able, attack_action, obstacles, in_reach]
    inputs:
      reflex: {type: integer, default: 0, from: target.reflex}
      str: {type: integer, default: 0, from: actor.str}
      dex: {type: integer, default: 0, from: actor.dex}
      ranged: flag
      target_unconscious: *target_unconscious
    refuse:
      too_far:
        when: if ranged then given(range) and range > 0 and distance > 4 * range else distance > reach
        say: *out_of_reach
      unseen: {when: ranged and concealment == total and not rulings.shoot_unseen, say: *unseen}
    steps:
      total:
        roll: 1d20
        uses: [any_attack, at_range]
        modifiers:
          strength: str if not ranged
          dexterity: dex if ranged
          flanking: +2 if flanking and not ranged
          engaged: -4 if engaged and ranged
          moving_mount: -2 if moving_mount and ranged
      resistance:
        when: not target_unconscious
        roll: if rulings.touch_is_opposed then 1d20 else 10
        rolled_by: target
        modifiers:
          reflex: reflex
          cover: +2 if cover == partial
      lands:
        value: connects(natural(total), target_unconscious or total > resistance)
      veil: *veil
    outcomes:
      hit: lands and veil != miss
      miss: otherwise
    results: {total: total}
    examples:
      a_tie_misses: {given: {str: 2, reflex: 4}, dice: [12, 10], outcome: miss}
      a_ray: {given: {ranged: true, str: 5, dex: 1}, dice: [10, 10], outcome: hit, results: {total: 11}}

  maneuver:
    about:
      en: Attack against attack, for an effect other than damage.
      pt: Ataque contra ataque, para um efeito que não seja dano.
    source: Manobras, Manobras de Combate
    roles: [actor, target]
    phase: go
    uses: [able, standard_action, obstacles, in_reach, duel]
    outcomes:
      success: wins
      failure: otherwise
    results: {total: total}
    examples:
      a_tie_fails: {given: {attack: 2, defense: 4}, dice: [12, 10], outcome: failure}
      the_defender_rolls_a_one: {given: {defense: 20}, dice: [2, 1], outcome: success}
      both_roll_a_one: {given: {attack: 20}, dice: [1, 1], outcome: failure}

  overrun:
    about:
      en: Run a foe down or run past. The foe resists or gives way; an attacker who wins chooses the effect.
      pt: Derruba um inimigo ou passa por ele. O alvo resiste ou dá espaço; se vencer, quem ataca escolhe o efeito.
    source: Manobras, Atropelar
    reading:
      en: Giving way is Acrobatics against the attack, and whoever fails it is floored.
      pt: Dar espaço é Acrobacia contra o ataque, e quem falha é derrubado.
    roles: [actor, target]
    phase: go
    uses: [able, standard_action, obstacles, in_reach, duel]
    inputs:
      gives_way: flag
      acrobatics: {type: integer, default: 0, from: target.acrobatics}
      only_pass:
        about: {en: The attacker chooses to pass without flooring., pt: Quem ataca escolhe passar sem derrubar.}
        type: flag
    steps:
      resistance:
        when: not target_unconscious
        roll: 1d20
        rolled_by: target
        modifiers:
          bonus: defense if not gives_way
          acrobatics: acrobatics if gives_way
      lands:
        value: connects(natural(total), target_unconscious or (natural(resistance) == 1 and not gives_way) or total > resistance)
    outcomes:
      floored:
        when: wins and (gives_way or not only_pass)
        steps:
          drop: {give: prone, to: target}
      passes: wins or gives_way or target_unconscious
      stopped: otherwise
    results: {total: total}
    examples:
      held_back: {dice: [10, 10], outcome: stopped}
      steps_aside: {given: {gives_way: true, acrobatics: 2}, dice: [10, 8], outcome: passes}
      too_slow_to_dodge: {given: {gives_way: true}, dice: [10, 9], outcome: floored}

  trip:
    about:
      en: Floor a foe. It does no damage unless there is far to fall.
      pt: Derruba um inimigo. Não causa dano, salvo numa queda de altura.
    source: Manobras, Derrubar
    reading:
      en: It is a manoeuvre, and the referee names the difficulty of a ledge.
      pt: É uma manobra, e o árbitro diz a dificuldade de uma beirada.
    roles: [actor, target]
    phase: go
    uses: [able, standard_action, obstacles, in_reach, duel]
    inputs:
      ledge_dc:
        about:
          en: The difficulty of avoiding a long fall; 0 if there is none.
          pt: A dificuldade de evitar uma queda de altura; 0 se não houver.
        type: integer
        default: 0
        min: 0
      acrobatics: {type: integer, default: 0, from: target.acrobatics}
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
    examples:
      on_the_flat: {dice: [11, 10], outcome: success}
      on_a_ledge: {given: {ledge_dc: 12, acrobatics: 2}, dice: [11, 10, 9], outcome: long_fall}

  disarm:
    about:
      en: Knock an item from a foe's hand. As a rule it falls at their feet.
      pt: Derruba um item da mão do inimigo. Em regra, ele cai ali mesmo.
    source: Manobras, Desarmar
    roles: [actor, target, item]
    phase: go
    uses: [able, standard_action, obstacles, in_reach, duel]
    refuse:
      not_in_hand:
        when: item.owner != target or not item.held
        say: {en: The foe is not holding that., pt: O inimigo não está segurando isso.}
    outcomes:
      success:
        when: wins
        steps:
          named: {set: item.held, to: false}
          grip: {value: if target.weapon != nothing then target.weapon else if target.launcher != nothing then target.launcher else target.first_held}
          drop: {set: grip.held, to: false, when: not named}
          nothing_drops:
            when: not named and not drop and target != nothing
            say: {en: Their sheet shows nothing in their hands., pt: A ficha não mostra nada em suas mãos.}
      failure: otherwise
    results: {total: total}
    examples:
      flanked: {given: {flanking: true}, dice: [9, 10], outcome: success}
      a_firm_grip: {dice: [9, 10], outcome: failure}

  feint:
    about:
      en: Deception against Initiative. The feinter's next attack, by the end of next round, meets armour class 0.
      pt: Enganação contra Iniciativa. O próximo ataque de quem fintou, até o fim da próxima rodada, enfrenta CA 0.
    source: Manobras, Fintar
    reading:
      en: The foe rolls Initiative afresh, and wins a tie.
      pt: O inimigo rola Iniciativa de novo, e vence o empate.
    roles: [actor, target]
    phase: go
    uses: [able, standard_action]
    inputs:
      deception: {type: integer, default: 0, from: actor.deception}
      initiative: {type: integer, default: 0, from: target.initiative}
      mod: *mod
    refuse:
      target_dead: *target_dead
      own_target: *own_target
      target_unconscious:
        when: target has unconscious
        say: {en: The unconscious cannot be fooled., pt: Não se engana quem está inconsciente.}
    steps:
      total:
        roll: 1d20
        modifiers:
          deception: deception
          mod: mod
      resistance:
        roll: 1d20
        rolled_by: target
        modifiers:
          initiative: initiative
    outcomes:
      success:
        when: total > resistance
        steps:
          open_up: {give: feinted, to: target}
      failure: otherwise
    results: {total: total}
    examples:
      by_one: {given: {deception: 3, initiative: 1}, dice: [9, 10], outcome: success}
      a_tie: {dice: [10, 10], outcome: failure}

  check:
    about: {en: Any check against a difficulty., pt: Qualquer teste contra uma dificuldade.}
    source: Ações padrão
    reading: {en: A natural 1 fails attacks only., pt: O 1 natural só falha em ataques.}
    inputs:
      dc: integer
      bonus: {type: integer, default: 0}
      mod: *mod
    steps:
      total:
        roll: 1d20
        modifiers:
          bonus: bonus
          mod: mod
    outcomes:
      success: total >= to_pass(dc)
      failure: otherwise
    results: {total: total}
    examples:
      equal: {given: {dc: 10, bonus: 2}, dice: [8], outcome: success}
      a_one_is_only_one: {given: {dc: 10, bonus: 9}, dice: [1], outcome: success}

  # -------------------------------------------------------------- Move actions
  chore:
    about:
      en: A move action. It uses up the turn unless one has acceleration.
      pt: Uma ação de movimento. Gasta o turno, salvo para quem tem aceleração.
    source: Ações de movimento
    roles: [actor, item]
    phase: go
    uses: [able, move_action]
    inputs:
      task: {one_of: [other, reload, change_weapon, preparatory_spell, healing, telekinesis, invisibility, take_flight, stand_up]}
      two_actions: {type: flag, from: actor.two_actions}
    refuse:
      not_theirs:
        when: item.owner != actor
        say: {en: That item is not theirs. Hand it over first., pt: O item não é seu. Entregue-o antes.}
    steps:
      put_away: {set: it.held, to: false, for_each: actor.gear, where: it != item and it.damage != nothing and item.damage != nothing}
      draw: {set: item.held, to: true}
      rise: {clear: prone, from: actor, when: task == stand_up}
    outcomes:
      standard_kept: two_actions or rulings.action_economy == standard_and_move
      turn_spent: otherwise
    examples:
      a_new_weapon: {given: {task: change_weapon}, outcome: turn_spent}
      with_acceleration: {given: {two_actions: true}, outcome: standard_kept}

  move:
    about:
      en: Move on foot, or on a mount at its speed and with its action.
      pt: Move-se a pé, ou montado com o deslocamento e a ação da montaria.
    source: Ações de movimento
    roles: [actor]
    phase: go
    uses: [able]
    inputs:
      speed: {type: number, min: 0, from: if actor.mount == nothing then actor.speed else actor.mount.speed}
      mounted: {type: flag, from: actor.mount != nothing}
      balking: {type: flag, from: actor.mount has balking}
    refuse:
      balking:
        when: balking
        say: *disobeys
      mount_down:
        when: actor.mount has unconscious or actor.mount has dead
        say: {en: The mount is in no state to move., pt: A montaria não está em condições de andar.}
      mount_spent:
        when: mounted and not actor.mount.move_left
        say: {en: The mount has already used its action., pt: A montaria já usou a ação dela.}
      spent:
        when: not mounted and not actor.move_left and rulings.action_economy != free_walking
        say: {en: They have no move action left this turn., pt: Não lhe resta ação de movimento neste turno.}
      walked:
        when: actor.walked_this_round
        say: {en: They have already moved this turn., pt: Já se moveu neste turno.}
    steps:
      gallop: {give: moved, to: actor.mount, when: scene.fighting}
      walk: {give: moved, to: actor, when: scene.fighting and not mounted and (rulings.action_economy != free_walking or actor.rider != nothing)}
      free_walk: {set: actor.walked_this_round, to: true, when: scene.fighting and not mounted}
      end_attacks: *end_attacks
      end_riders_attacks: {set: actor.rider.attacks_made, to: actor.rider.attacks, when: actor.rider.attacking}
      end_mounts_attacks: {set: actor.mount.attacks_made, to: actor.mount.attacks, when: actor.mount.attacking}
    results: {metres: speed}
    examples:
      on_foot: {given: {speed: 9}, results: {metres: 9}}
      a_stubborn_horse: {given: {speed: 15, mounted: true, balking: true}, outcome: refused}

  # -------------------------------------------------------------- Wounds and healing
  resist_spell:
    about:
      en: Dodge a spell, and take its damage, or half of it after a success.
      pt: Esquiva-se de uma magia e sofre seu dano, ou metade dele se passar.
    source: Ações padrão
    reading:
      en: It is Reflex, against a difficulty that the spell gives.
      pt: É Reflexos, contra uma dificuldade dada pela magia.
    helper: true
    roles: [target]
    inputs:
      dc: {type: integer, default: 15}
      bonus: {type: integer, default: 0, from: target.reflex}
      amount: {type: integer, default: 0, min: 0}
    steps:
      dodge: {do: check, with: {dc: dc, bonus: bonus}}
      harm: {value: if dodge == success then floor(amount / 2) else amount}
      wound: {do: hurt, with: {amount: harm}, when: harm > 0}
    outcomes:
      success: dodge == success
      failure: otherwise
    results: {damage: harm}
    examples:
      half: {given: {amount: 7}, dice: [16], outcome: success, results: {damage: 3}}
      all: {given: {amount: 7, dc: 17}, dice: [16], outcome: failure, results: {damage: 7}}

  hurt:
    about:
      en: Lose hit points. At 0 one falls unconscious and bleeds.
      pt: Perde pontos de vida. Com 0 PV, cai inconsciente e sangra.
    source: Dano e cura
    reading:
      en: Damage past 0 carries on, and a new wound opens the bleeding again.
      pt: O dano continua abaixo de 0, e um novo ferimento reabre o sangramento.
    roles: [target]
    inputs:
      hp: {type: integer, from: target.hp}
      max_hp: {type: integer, min: 1, from: target.max_hp}
      amount: {type: integer, min: 0}
      severity: {one_of: [low, high], default: rulings.usual_severity, from: target.severity}
      minion: {type: flag, from: target.minion}
    steps:
      left: {value: hp - amount}
      lose: {set: target.hp, to: left}
    outcomes:
      standing: left > 0 and not target has dead
      dead:
        when: is_dead(left, max_hp) or (minion and not rulings.minions_bleed) or target has dead
        steps:
          die: {give: dead, to: target}
          still: {clear: [bleeding, unconscious], from: target}
      bleeding:
        when: otherwise
        steps:
          drop: {give: [unconscious, bleeding], to: target, when: amount > 0}
          gravity: {set: target.severity, to: severity}
    results: {hp: left, damage: amount}
    examples:
      exactly_zero: {given: {hp: 5, max_hp: 30, amount: 5}, outcome: bleeding, results: {hp: 0}}
      minus_fourteen: {given: {hp: 5, max_hp: 30, amount: 19}, outcome: bleeding}
      minus_fifteen: {given: {hp: 5, max_hp: 30, amount: 20}, outcome: dead}

  bleed:
    about:
      en: The Constitution check that starts a bleeding creature's turn.
      pt: O teste de Constituição que abre o turno de quem sangra.
    source: Dano e cura, Sangramento
    roles: [actor]
    uses: [bleeder]
    refuse:
      checked:
        when: actor.bled_this_round and not given(hp)
        say: &checked {en: They have already made this check this round., pt: Já fez este teste nesta rodada.}
    steps:
      count_it: {set: actor.bled_this_round, to: true, when: scene.fighting}
      total:
        roll: 1d20
        modifiers:
          constitution: con
          mod: mod
      stops: {value: total >= to_pass(rulings.stabilize_dc)}
      left: {value: if stops then hp else if severity == high then hp - 2 else hp - 1}
      lose: {set: actor.hp, to: left}
    outcomes:
      stable:
        when: stops
        steps:
          staunch: {clear: bleeding, from: actor}
      dead:
        when: is_dead(left, max_hp)
        steps:
          die: {give: dead, to: actor}
          still: {clear: [bleeding, unconscious], from: actor}
      bleeding: otherwise
    results: {hp: left}
    examples:
      it_stops: {given: {hp: -3, max_hp: 30, con: 2}, dice: [13], outcome: stable, results: {hp: -3}}
      a_bad_wound: {given: {hp: -3, max_hp: 30, severity: high}, dice: [14], outcome: bleeding, results: {hp: -5}}
      the_last_drop: {given: {hp: -14, max_hp: 30}, dice: [2], outcome: dead}

  bleed_out:
    about:
      en: Bleed round after round, until stable or dead.
      pt: Sangra rodada após rodada, até estabilizar ou morrer.
    source: Dano e cura, Sangramento
    roles: [actor]
    uses: [bleeder]
    refuse:
      fighting:
        when: scene.fighting
        say: {en: "In a fight, they check at each of their turns.", pt: "Em combate, o teste é feito a cada turno seu."}
    steps:
      end:
        repeat: bleed
        with: {max_hp: max_hp, con: con, severity: severity, mod: mod}
        carry: [hp]
        while: bleeding
        count: rounds
    outcomes:
      stable: end == stable
      dead: otherwise
    results: {hp: end.hp, rounds: end.rounds}
    examples:
      third_time_lucky: {given: {hp: 0, max_hp: 30}, dice: [3, 9, 15], outcome: stable, results: {hp: -2, rounds: 3}}
      never: {given: {hp: 0, max_hp: 4}, dice: [1, 14], outcome: dead, results: {hp: -2, rounds: 2}}

  first_aid:
    about:
      en: A Heal check to stop someone's bleeding. It is a move action.
      pt: Um teste de Cura para estancar o sangramento de alguém. É ação de movimento.
    source: Dano e cura, Sangramento
    roles: [actor, target]
    phase: go
    uses: [able, move_action]
    inputs:
      medicine: {type: integer, default: 0, from: actor.medicine}
      mod: *mod
    refuse:
      not_bleeding: {when: not target has bleeding, say: *not_bleeding}
    steps:
      total:
        roll: 1d20
        modifiers:
          medicine: medicine
          mod: mod
    outcomes:
      stable:
        when: total >= to_pass(rulings.heal_dc)
        steps:
          staunch: {clear: bleeding, from: target}
      bleeding: otherwise
    results: {total: total}
    examples:
      a_steady_hand: {given: {medicine: 4}, dice: [11], outcome: stable}
      a_shaky_one: {dice: [14], outcome: bleeding}

  heal:
    about:
      en: Any healing stops the bleeding. At 1 hit point one wakes.
      pt: Qualquer cura estanca o sangramento. Com 1 PV a consciência volta.
    source: Dano e cura, Cura mágica
    reading:
      en: Healing counts up from below 0; it does not start again at 0.
      pt: A cura conta a partir do negativo; não recomeça do 0.
    roles: [target]
    uses: [wounded]
    inputs:
      amount: {type: integer, min: 1}
    steps:
      now:
        value: hp
        modifiers:
          healing: amount
        then:
          maximum: min(it, max_hp)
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
    examples:
      still_down: {given: {hp: -5, max_hp: 30, amount: 5}, outcome: stable, results: {hp: 0}}
      no_more_than_was_lost: {given: {hp: 28, max_hp: 30, amount: 9}, outcome: conscious, results: {hp: 30}}

  give_healing:
    about:
      en: Heal someone with a potion, a spell or the like. It is a move action.
      pt: Cura alguém com poção, magia ou afim. É ação de movimento.
    source: Ações de movimento, Cura mágica
    roles: [actor, target]
    phase: go
    uses: [able, move_action, wounded]
    inputs:
      amount: {type: integer, min: 1}
    steps:
      healing: {do: heal, with: {hp: hp, max_hp: max_hp, amount: amount}}
    outcomes:
      conscious: healing == conscious
      stable: otherwise
    results: {hp: healing.hp}
    examples:
      back_up: {given: {hp: -2, max_hp: 30, amount: 5}, outcome: conscious, results: {hp: 3}}
      not_enough: {given: {hp: -6, max_hp: 30, amount: 5}, outcome: stable, results: {hp: -1}}

  correct_hit_points:
    helper: true
    about:
      en: Put hit points right after a slip. The maximum rises to hold them, and they decide afresh who is down or dead.
      pt: Acerta os PV depois de um engano. O máximo sobe para comportá-los, e eles decidem de novo quem caiu ou morreu.
    source: Dano e cura
    roles: [target]
    inputs:
      hp: {type: integer, from: target.hp}
      max_hp: {type: integer, min: 1, from: target.max_hp}
    steps:
      now: {value: "if given(hp) then hp else min(hp, max_hp)"}
      was_down: {value: target.hp <= 0}
      drop: {give: [unconscious, bleeding], to: target, when: now <= 0 and (not was_down or target has dead)}
      wake: {clear: [unconscious, bleeding], from: target, when: now > 0 and was_down}
      revive: {clear: dead, from: target, when: given(hp) or was_down}
      mend: {set: target.hp, to: now}
      make_room: {set: target.max_hp, to: "max(max_hp, now)"}
      wound: {do: hurt, with: {hp: now, max_hp: max_hp, amount: 0}, when: "drop or is_dead(now, max_hp)"}
    results: {hp: now}
    examples:
      over_the_maximum: {given: {hp: 12, max_hp: 8}, results: {hp: 12}}
      none_left: {given: {hp: 0, max_hp: 8}, results: {hp: 0}}

  rest:
    about:
      en: A full night in the infirmary heals a hit point for each level.
      pt: Uma noite inteira na enfermaria cura um PV por nível.
    source: Dano e cura, Cura natural
    roles: [target]
    uses: [wounded]
    inputs:
      level: {type: integer, min: 1, from: target.level}
      hours: {type: number, default: 8, min: 0}
      infirmary:
        about: {en: "As the text has it, no other bed heals.", pt: "Pelo texto, nenhum outro leito cura."}
        type: flag
      interrupted: {type: flag, from: scene.fighting}
    refuse:
      bleeding:
        when: target has bleeding
        say: {en: The bleeding must stop first., pt: O sangramento precisa parar antes.}
    steps:
      wrong_bed:
        when: not infirmary and rulings.infirmary_only
        say: {en: Only a night in the infirmary heals., pt: Só uma noite na enfermaria cura.}
      still_bleeding:
        when: {any: it has bleeding, over: scene.creatures}
        say:
          en: Someone is still bleeding, and this night does not count for them. Have them bleed out.
          pt: Alguém ainda sangra, e esta noite não conta para quem sangra. Resolva com "sangrar até o fim".
      short_night:
        when: hours < 8 or interrupted
        say: {en: It takes eight unbroken hours., pt: São necessárias oito horas sem interrupção.}
    outcomes:
      no_recovery:
        when: wrong_bed or short_night
        steps:
          now: {value: hp}
      healed:
        when: otherwise
        steps:
          night: {do: heal, with: {hp: hp, max_hp: max_hp, amount: level}}
          rise: {clear: prone, from: target, when: night == conscious}
          now: {value: night.hp}
    results: {hp: now}
    examples:
      sixth_level: {given: {hp: 10, max_hp: 30, level: 6, infirmary: true}, outcome: healed, results: {hp: 16}}
      in_a_camp: {given: {hp: 10, max_hp: 30, level: 6}, outcome: no_recovery, results: {hp: 10}}
      a_fight_at_night: {given: {hp: 10, max_hp: 30, level: 6, infirmary: true, interrupted: true}, outcome: no_recovery}

  # -------------------------------------------------------------- Concealment
  miss_chance:
    about:
      en: The d10 that a concealed foe calls for after a hit.
      pt: O d10 que um inimigo camuflado exige depois de um acerto.
    source: Camuflagem e cobertura, Camuflagem
    reading:
      en: It comes on top of cover, and a face marked 0 is 10.
      pt: Soma-se à cobertura, e a face marcada 0 vale 10.
    inputs:
      concealment: {one_of: [partial, total, none]}
    steps:
      face: {roll: 1d10, when: concealment != none}
    outcomes:
      miss: if concealment == total then face in [2, 4, 6, 8, 10] else face in [2, 7]
      hit: otherwise
    examples:
      a_seven_in_fog: {dice: [7], outcome: miss}
      a_seven_in_the_dark: {given: {concealment: total}, dice: [7], outcome: hit}

  # -------------------------------------------------------------- Riding
  mount:
    about:
      en: Get onto a horse or the like, or out of it if no mount is named. It is a move action unless one is quick at it.
      pt: Monta num cavalo ou similar, ou desmonta, se nenhuma montaria for indicada. É ação de movimento, salvo para quem o faz rapidamente.
    source: Montaria, Lutar a cavalo
    roles: [actor, target]
    phase: go
    uses: [able]
    inputs:
      quick_mount: {type: flag, from: actor.quick_mount}
      has_target:
        about: {en: "A mount is named; if not, they dismount.", pt: "Há montaria indicada; se não, desmonta."}
        type: flag
        from: target != nothing
    refuse:
      taken:
        when: target == actor or target.rider != nothing or target.mount != nothing or target has dead or target has unconscious
        say: {en: That one cannot be ridden now., pt: Não dá para montar nessa criatura agora.}
      ridden:
        when: actor.rider != nothing
        say: {en: They are carrying a rider., pt: Está levando um cavaleiro.}
      on_foot:
        when: actor.mount == nothing and not has_target
        say: &on_foot {en: They are not in the saddle., pt: Não está na sela.}
      spent:                  # The action that the reins took can go on getting down instead, if the mount has not moved.
        when: not quick_mount and not actor.move_left and (has_target or not actor.reins_paid or actor.mount has moved)
        say: {en: They have no move action left this turn., pt: Não lhe resta ação de movimento neste turno.}
    steps:
      instead:
        when: scene.fighting and not quick_mount and not actor.move_left and actor.reins_paid and not has_target
        say:
          en: The move action that went on the reins goes on getting down instead.
          pt: A ação de movimento gasta nas rédeas serve, em vez disso, para desmontar.
      climb_down: {set: actor.mount, to: nothing}
      climb_up: {set: actor.mount, to: target}
      spend: {give: moved, to: actor, when: scene.fighting and not quick_mount}
      end_attacks: *end_attacks
    outcomes:
      at_once: quick_mount
      takes_a_move: otherwise
    examples:
      slowly: {outcome: takes_a_move}
      with_a_leap: {given: {quick_mount: true}, outcome: at_once}

  guide_mount:
    about:
      en: The untrained spend a move action and check Ride; the trained only check; hands-free riders do neither.
      pt: Sem treino, gasta-se a ação de movimento e testa-se Cavalgar; com treino, só o teste; sem as mãos, nenhum dos dois.
    source: Montaria, Lutar a cavalo
    reading:
      en: It is rolled every round in the saddle. On a failure the mount only fails to obey.
      pt: Rola-se a cada rodada na sela. Na falha, a montaria só deixa de obedecer.
    roles: [actor]
    uses: [able]
    inputs:
      ride: {type: integer, default: 0, from: actor.ride}
      trained: {type: flag, from: actor.trained_rider}
      hands_free: {type: flag, from: actor.hands_free}
      mod: *mod
    refuse:
      on_foot: {when: actor.mount == nothing, say: *on_foot}
      checked: {when: actor.guided_this_round, say: *checked}
    steps:
      costs_a_move: {value: not trained and not hands_free}
      no_move_left:
        when: costs_a_move and scene.fighting and not actor.move_left
        say:
          en: They have no move action left to guide the mount with.
          pt: Não lhe resta ação de movimento para guiar a montaria.
      spend: {give: moved, to: actor, when: costs_a_move and scene.fighting}
      note_it: {set: actor.reins_paid, to: true, when: spend and not no_move_left}
      count_it: {set: actor.guided_this_round, to: true, when: scene.fighting}
      total:
        when: not hands_free and not no_move_left
        roll: 1d20
        modifiers:
          ride: ride
          mod: mod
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
    examples:
      a_novice: {dice: [10], outcome: obeys, results: {costs_a_move: true}}
      a_trained_rider: {given: {trained: true}, dice: [9], outcome: balks, results: {costs_a_move: false}}
      no_hands: {given: {hands_free: true}, outcome: obeys}

  keep_saddle:
    about:
      en: The Ride check when rider or mount is hurt.
      pt: O teste de Cavalgar quando cavaleiro ou montaria sofre dano.
    source: Montaria, Lutar a cavalo
    reading:
      en: The unconscious just fall, and the fall's damage calls for no new check.
      pt: Inconscientes apenas caem, e o dano da queda não pede novo teste.
    roles: [actor]
    inputs:
      ride: {type: integer, default: 0, from: actor.ride}
      quick_mount: {type: flag, from: actor.quick_mount}
      unconscious: {type: flag, from: actor has unconscious or actor has dead}
      mod: *mod
    refuse:
      on_foot: {when: actor.mount == nothing, say: *on_foot}
    steps:
      total:
        when: not quick_mount and not unconscious
        roll: 1d20
        modifiers:
          ride: ride
          mod: mod
    outcomes:
      stays: not unconscious and (quick_mount or total >= to_pass(10))
      falls:
        when: otherwise
        steps:
          thrown: {set: actor.mount, to: nothing}
          damage:
            roll: 1d6
          wound: {do: hurt, with: {target: actor, amount: damage}}
    results: {total: total, damage: damage}
    examples:
      holds_on: {given: {ride: 2}, dice: [8], outcome: stays}
      thrown: {given: {ride: 2}, dice: [7, 5], outcome: falls, results: {damage: 5}}
      nimble: {given: {quick_mount: true}, outcome: stays}

  cast_mounted:
    about:
      en: The Will check to cast from a moving mount. The mana is spent either way.
      pt: O teste de Vontade para conjurar sobre montaria em movimento. Os PM são gastos de todo modo.
    source: Montaria, Lutar a cavalo
    reading:
      en: In a fight, a mount is moving if it moved this turn. The referee gives the cost.
      pt: Em combate, a montaria está em movimento se andou neste turno. O árbitro dá o custo.
    roles: [actor]
    phase: go
    uses: [able]
    inputs:
      spell_level: {type: integer, min: 0}
      will: {type: integer, default: 0, from: actor.will}
      cost: {type: integer, default: 0, min: 0}
      mount_still:
        about: {en: "The mount is not moving, so there is no check.", pt: "A montaria está parada, então não há teste."}
        type: flag
        from: actor.mount == nothing or (scene.fighting and not actor.mount has moved)
      mod: *mod
    refuse:
      no_mana:
        when: cost > actor.mana
        say: {en: They have too little mana., pt: Não tem PM suficientes.}
      already:
        when: actor.cast_this_round
        say: {en: They have already cast a spell this turn., pt: Já conjurou neste turno.}
    steps:
      count_it: {set: actor.cast_this_round, to: true, when: scene.fighting}
      pay: {set: actor.mana, to: actor.mana - cost}
      total:
        when: not mount_still
        roll: 1d20
        modifiers:
          will: will
          mod: mod
    outcomes:
      success: mount_still or total >= to_pass(15 + spell_level)
      failure: otherwise
    results: {total: total}
    examples:
      just_enough: {given: {spell_level: 3, will: 4}, dice: [14], outcome: success}
      one_short: {given: {spell_level: 3, will: 4}, dice: [13], outcome: failure}

  # -------------------------------------------------------------- Objects
  break_object:
    about:
      en: Attack an object, in melee or at range. A bigger one is harder to hit.
      pt: Ataca um objeto, de perto ou à distância. Quanto maior, mais difícil de acertar.
    source: Objetos
    reading:
      en: A held object is moving. The referee gives size and reduction.
      pt: Um objeto empunhado está em movimento. O árbitro dá o tamanho e a redução.
    roles: [actor]
    phase: go
    uses: [able, standard_action, at_range]
    inputs:
      hp: integer
      size:
        about: {en: The size modifier., pt: O modificador de tamanho.}
        type: integer
        default: 0
      reduction: {type: integer, default: 0, min: 0}
      moving: flag
      engaged: flag           # Its distance is to a thing, not to an enemy.
      str: {type: integer, default: 0, from: actor.str}
      ranged: flag
      dex: {type: integer, default: 0, from: actor.dex}
      weapon: {type: dice, default: 1d6, from: if ranged then actor.launcher.damage else actor.blow}
      unarmed: {type: flag, from: not ranged and actor.blow == nothing and not given(weapon)}
    refuse:
      spent: *no_attack_left
      too_far:
        when: ranged and range > 0 and distance > 4 * range and (given(range) or not given(weapon))
        say: {en: It is beyond four times the weapon's range., pt: Está além de quatro vezes o alcance da arma.}
      beyond_reach:
        when: not ranged and distance > max(actor.reach, actor.weapon.reach)
        say: {en: It is out of reach., pt: Está fora de alcance.}
    steps:
      count_it: *count_attack
      begin_attacks: *begin_attacks
      defence:
        value: if moving then 10 else 5
        modifiers:
          size: size
      total:
        roll: 1d20
        uses: [any_attack, at_range]
        modifiers:
          strength: str if not ranged
          dexterity: dex if ranged
          engaged: -4 if engaged and ranged
          moving_mount: -2 if moving_mount and ranged
      lands:
        value: connects(natural(total), total > defence)
      damage:
        when: lands
        roll: if unarmed then 1d4 else weapon
        uses: [damage]
      left:
        value: hp - max(0, damage - reduction)
    outcomes:
      miss: not lands
      destroyed: left <= 0
      hit: otherwise
    results: {hp: left, total: total}
    examples:
      a_tie_misses: {given: {hp: 4, size: 2}, dice: [7], outcome: miss, results: {hp: 4}}
      smashed: {given: {hp: 4, size: 2, reduction: 2}, dice: [8, 6], outcome: destroyed, results: {hp: 0}}
      an_arrow: {given: {hp: 4, ranged: true, str: 5, dex: 1, engaged: true}, dice: [8], outcome: miss, results: {total: 5}}
      not_a_dent: {given: {hp: 4, moving: true, reduction: 5}, dice: [11, 3], outcome: hit, results: {hp: 4}}

# ---------------------------------------------------------------- Rules of judgement
notes:
  not_in_the_text:
    source: Ações padrão
    about:
      en: Hit points, attack bonuses, speeds, spells, mana and weapons other than the sword are the referee's to supply. A round has no set length.
      pt: PV, bônus de ataque, deslocamentos, magias, PM e armas que não a espada ficam a cargo do árbitro. A rodada não tem duração definida.
  other_harm:
    source: Dano e cura
    about:
      en: Wounds do not hinder until 0 hit points. Knock-outs, poison and corrosion are ordinary damage, with any condition you name.
      pt: Ferimentos não atrapalham até 0 PV. Nocaute, veneno e corrosão são dano comum, com a condição que você quiser anotar.
  what_conceals:
    source: Camuflagem e cobertura, Camuflagem
    about:
      en: Darkness, fog or leaves, around the target or on the way to it, conceal. It is total when the target cannot be seen at all.
      pt: Escuro, névoa ou folhas, em volta do alvo ou no caminho, camuflam. É total quando não se vê o alvo de modo algum.
  what_covers:
    source: Camuflagem e cobertura, Cobertura
    about:
      en: >-
        A tree, a wall, a cart or a bigger creature in the way gives cover, and total cover if the target cannot be reached.
        A line that only skirts an obstacle or grazes its corner gives none.
      pt: >-
        Árvore, muro, carroça ou criatura maior no caminho dá cobertura, total se o alvo não puder ser alcançado.
        Uma linha que só ladeia o obstáculo ou roça sua quina não dá nenhuma.
  what_flanks:
    source: Ações padrão, Flanquear
    about:
      en: Two allies flank when both are in melee with a foe who stands right between them. Nobody flanks at range.
      pt: Dois aliados flanqueiam quando lutam corpo a corpo com um inimigo bem no meio deles. Ninguém flanqueia à distância.

# ---------------------------------------------------------------- What a campaign keeps
sheets:
  creature:
    card: [hp, ac, mount]
    known_as:             # The headings of people's spreadsheets.
      hp: [hit points, health, life, pontos de vida, vida, PVs]
      max_hp: [maximum HP, HP máximo, max hit points, maximum hit points, pontos de vida máximos, PV máx, vida máxima]
      ac: [armour class, armor class, ascending AC, AAC, defence, defense, classe de armadura, defesa]
      str: [strength]
      dex: [dexterity]
      con: [constitution]
      bonus: [attack bonus, to hit, bônus de ataque, base de ataque, BA, BBA]
      attacks: [number of attacks, no. of attacks, ataques, número de ataques, nº de ataques]
      damage: [dmg, damage dice, dado de dano]
      routine: [attack routine, rotina de ataques]
      xp: [experience, XP value, experiência, pontos de experiência]
      notes: [note, description, special, descrição, especial, observações, obs]
      gear: [equipment, items, inventory, itens, inventário]
      level: [lvl, nv]
      initiative: [init, inic]
      reflex: [ref, reflexes, reflexo]
      will: [von]
      mana: [MP, mana points, pontos de mana]
      speed: [movement, move, movimento, velocidade]
    fields:
      hp: {type: integer, least_rolled: 1}
      max_hp: {type: integer, from: hp, least_rolled: 1}
      level: {type: integer, default: 1, min: 0}
      str: &modifier
        type: integer
        default: 0
        doubt:
          above: 7
          say:
            en: this looks like an ability score, and the game wants its modifier
            pt: isto parece o valor do atributo, e o jogo pede o modificador
      dex: *modifier
      con: *modifier
      bonus: &bonus {type: integer, default: 0}
      other: *bonus
      initiative: *bonus
      reflex: *bonus
      will: *bonus
      deception: *bonus
      acrobatics: *bonus
      ride: *bonus
      medicine: *bonus
      mana: {type: integer, default: 0, min: 0}
      speed: {type: number, default: 0, min: 0}
      reach: {type: number, default: 1.5, min: 0}
      damage: {type: dice, about: {en: Its damage with no weapon in its gear., pt: Seu dano sem arma no equipamento.}}
      attacks: {type: integer, default: 1, min: 1}
      routine:
        about: {en: "Its attacks in their order, as in 1d3/1d3/1d6.", pt: "Seus ataques em ordem, como em 1d3/1d3/1d6."}
        type: list of dice
      xp: {type: integer, default: 0}
      notes: text
      known_spells: {any_of: {using: spell}}
      accelerated: flag
      trained_rider: flag
      hands_free: flag
      quick_mount: flag
      minion: flag
      mount: creature
      cover: {one_of: [none, partial, total]}
      concealment: {one_of: [none, partial, total]}
      severity: {one_of: [low, high], default: rulings.usual_severity}
      gear: list of item
      attacks_made: {type: integer, default: 0, until: end of round}
      walked_this_round: &this_round {type: flag, until: end of round, helper: true}
      guided_this_round: *this_round
      reins_paid: *this_round
      began_attacks: *this_round
      bled_this_round: *this_round
      cast_this_round: *this_round
    derived:
      armor: {sum: it.armor, over: gear, where: not it.not_worn}
      shield: {sum: it.shield, over: gear, where: it.held}
      ac: ac_formula(level, dex, armor, shield, other)
      weapon: {first: it.damage != nothing and not it.ranged, over: gear, where: it.held}
      launcher: {first: it.damage != nothing and it.ranged, over: gear, where: it.held}
      spare_weapon: {first: it.damage != nothing, over: gear}
      first_held: {first: it.held, over: gear}
      routine_size: size(routine)
      attacks_in_all: if routine_size > 0 then routine_size else attacks
      usual_blow: if weapon == nothing then damage else weapon.damage
      blow: if routine_size > 0 then routine.(clamp(attacks_made + 1, 1, max(1, routine_size))) else usual_blow
      rider: {first: it.mount == self, over: scene.creatures}
      two_actions: accelerated or (hands_free and mount != nothing) or rulings.action_economy == standard_and_move
      attacking: began_attacks or attacks_made > 0       # A house rule may give an attack back.
      standard_left: not self has acted and (two_actions or not self has moved)
      move_left: not self has moved and (two_actions or not self has acted)
  item:
    fields:
      held: flag
      damage: dice
      ranged: flag
      range: {type: number, default: 0, min: 0}
      reach: {type: number, default: 0, min: 0}
      armor: *bonus
      not_worn: flag
      shield: *bonus
    kinds:
      sword: {damage: 1d6, held: true}
      # Samples: the text has no figures for these.
      dagger: {damage: 1d4}
      mace: {damage: 1d6}
      axe: {damage: 1d8}
      spear: {damage: 1d6}
      greatsword: {damage: 2d6}
      bow: {damage: 1d6, ranged: true}
      crossbow: {damage: 1d8, ranged: true}
      leather: {armor: 2}
      mail: {armor: 4}
      plate: {armor: 6}
      buckler: {shield: 1, held: true}
      shield: {shield: 2, held: true}
    samples: [dagger, mace, axe, spear, greatsword, bow, crossbow, leather, mail, plate, buckler, shield]
    known_as:
      greatsword: [two-handed sword, great sword, espada de duas mãos, espadão]
      dagger: [knife, faca, punhal]
      axe: [battle axe, machado de batalha]
      bow: [shortbow, short bow, longbow, long bow, arco curto, arco longo]
      leather: [leather armour, leather armor, armadura de couro]
      mail: [chainmail, chain mail, armadura de malha]
      plate: [plate mail, plate armour, plate armor, full plate, armadura completa]

conditions:
  dead:
  unconscious:
  bleeding:
  prone: {about: {en: It has no modifier; standing up is a move action., pt: Não dá modificador; levantar-se é ação de movimento.}}
  feinted: {per: giver, until: end of next round}
  unexpected: {until: end of round}
  acted: {until: end of round}
  moved: {until: end of round}
  balking: {until: end of round}

events:
  blood_loss: {at: start of go, when: actor has bleeding, do: bleed}
  blood_loss_last: {at: end of fight, when: actor has bleeding, do: bleed}      # For those whose turn had not come.
  blood_loss_after: {every: round, when: actor has bleeding and not scene.fighting, do: bleed, stop_on: [stable, dead]}
  reins: {at: start of go, after: mount, when: scene.fighting and actor.mount != nothing and not actor.hands_free, do: guide_mount}
  rider_floored: {after: [trip.success, trip.long_fall, overrun.floored], when: target.mount != nothing, set: target.mount, to: nothing}
  mount_floored: {after: [trip.success, trip.long_fall, overrun.floored], when: target.rider != nothing, set: target.rider.mount, to: nothing}
  feint_spent: {after: [attack, shoot, touch, maneuver, overrun, trip, disarm], when: target has feinted, clear: feinted, from: target}
  rider_hurt: {after: hurt, when: damage > 0 and target.mount != nothing, do: keep_saddle, with: {actor: target}}
  mount_hurt: {after: hurt, when: damage > 0 and target.rider != nothing, do: keep_saddle, with: {actor: target.rider}}
  mount_down: {after: [hurt.bleeding, hurt.dead], when: target.rider != nothing, set: target.rider.mount, to: nothing}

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
  out: it has unconscious or it has dead
  dead: it has dead
  lingers: it has bleeding
  health: it.hp

tactics:
  aid:
    about:
      en: Anyone with a Heal bonus first helps a bleeding ally.
      pt: Quem tem bônus de Cura socorre antes um aliado que sangra.
    do: first_aid
    target: allies
    when: actor.medicine > 0
    where: it has bleeding
  volley:
    about:
      en: Whoever holds a ranged weapon shoots a foe at random.
      pt: Quem empunha arma de distância atira num inimigo ao acaso.
    do: shoot
    target: foes
    when: actor.launcher != nothing
    times: actor.attacks_in_all
    while: &attack_left scene.fighting and actor.attacks_made < actor.attacks_in_all
  strike:
    about: {en: Everyone else strikes a foe at random., pt: Os demais golpeiam um inimigo ao acaso.}
    do: attack
    target: foes
    times: actor.attacks_in_all
    while: *attack_left
  tend:
    about:
      en: With no foe left, anyone helps a bleeding ally.
      pt: Sem inimigos de pé, qualquer um socorre um aliado que sangra.
    do: first_aid
    target: allies
    where: it has bleeding

# ---------------------------------------------------------------- What matters on the referee's screen. No rule reads it.
screen:
  health: {field: hp, harm: hurt, heal: heal, correct: correct_hit_points}
  bars: {hp: max_hp}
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
      particulars: [damage, held, ranged, range, reach, armor, not_worn, shield]
  inventory:
    columns: [damage, armor, shield]
    load: [ac, speed]
    held: held
    weapons: damage != nothing
    draw: chore
  players:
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
      guide_mount: []
      cast_mounted: [spell_level, cost]
  quiet: [spare_weapon, first_held, routine_size, usual_blow, attacking, standard_left, move_left]
  words:
    en: {str: Strength, dex: Dexterity, con: Constitution, reflex: Reflex, will: Will, xp: XP, sheets.creature.fields.other: other AC bonuses,
         sheets.creature.fields.bonus: attack bonus, chore: move action, hurt: damage, moved: move spent, blood_loss: bleeding, weapon: weapon's dice,
         speed: speed (m), reach: reach (m), range: range (m), distance: distance (m), target_dex: target's Dexterity,
         actions.miss_chance.steps.face: concealment,
         ability_modifiers: modifiers and save bonuses, armor: armour, armor_class: armour class, maneuver: manoeuvre}
    pt: {sheets.creature.fields.other: outros bônus de CA, sheets.creature.fields.bonus: bônus de ataque,
         actions.miss_chance.steps.face: camuflagem,
         hurt: dano, weapon: dados da arma, bleed: sangramento, moved: gastou o movimento, will: Vontade, reflex: Reflexos,
         speed: deslocamento (m), reach: alcance natural (m), range: alcance (m), distance: distância (m),
         in_a_fight: em combate, ability_modifiers: modificadores e resistências, skill_bonuses: perícias,
         where_they_stand: posição, particulars: detalhes}

words:
  en:
    {ac: AC, hp: HP, max_hp: max HP, dc: DC, ledge_dc: ledge DC, veil: miss chance, mod: modifier,
     resistance: opponent, medicine: Heal skill, actions.bleed_out.steps.end: check, grab: acrobatics,
     actions.break_object.results.hp: HP left, standard_kept: standard action kept,
     stabilize_dc: stabilize DC, heal_dc: heal DC, feint_zeroes_ac: feint zeroes AC, target_dex: target Dex,
     blood_loss_last: bleeding as the fight ends, blood_loss_after: bleeding out of a fight,
     metres: {one: 1 metre}, rounds: {one: 1 round}, mount: {gained: rides X, lost: gets off X},
     held: {gained: in the hand, lost: put away}, minion: {said: is a minion}, two_actions: {said: has two actions},
     move_left: {said: has a move left}, standard_left: {said: has a standard action left},
     hands_free: {said: can ride with no hands}, quick_mount: {said: can mount quickly}, trained_rider: {said: is a trained rider},
     Classe de armadura: Armour class, Ordem de ataques: Order, Ações padrão: Standard actions, Manobras: Manoeuvres,
     Ações de movimento: Move actions, Dano e cura: Wounds and healing, Camuflagem e cobertura: Concealment and cover,
     Montaria: Riding, Objetos: Objects}
  pt:
    # Actions, rulings, functions and shared rules
    armor_class: classe de armadura
    initiative: iniciativa
    surprise: surpresa
    attack: {word: ataque, also: [atacar]}
    shoot: {word: ataque à distância, also: [disparo, disparar, atirar]}
    touch: {word: ataque de toque, also: [toque, tocar]}
    maneuver: {word: manobra, also: [manobrar]}
    overrun: atropelar
    trip: derrubar
    disarm: desarmar
    feint: fintar
    check: teste
    chore: {word: ação de movimento, also: [tarefa]}
    move: mover
    hurt: ferir
    bleed: sangrar
    bleed_out: sangrar até o fim
    first_aid: {word: estancar, also: [estabilizar, primeiros socorros]}
    heal: curar
    give_healing: dar cura
    still_bleeding: ainda sangra
    rest: {word: descansar, also: [cura natural]}
    miss_chance: chance de falha
    mount: {word: montaria, gained: monta em X, lost: desce de X}
    actions.mount: montar
    guide_mount: guiar montaria
    keep_saddle: ficar na sela
    cast_mounted: conjurar montado
    break_object: {word: quebrar objeto, also: [quebrar]}
    natural_20_hits: acerta com 20 natural
    action_economy: economia de ações
    one_action: uma ação
    standard_and_move: padrão e movimento
    free_walking: andar de graça
    ties_pass_checks: empate passa no teste
    stabilize_dc: CD para estabilizar
    heal_dc: CD de cura
    usual_severity: gravidade usual
    odd_half_rounds_up: metade ímpar arredonda para cima
    minions_bleed: lacaios sangram
    infirmary_only: só na enfermaria
    feint_zeroes_ac: finta zera a CA
    shoot_unseen: atirar sem ver
    ac_formula: fórmula da CA
    connects: acerta
    to_pass: para passar
    is_dead: está morto
    beats_defence: supera a defesa
    able: apto
    standard_action: ação padrão
    attack_action: ação de ataque
    move_action: ação de movimento
    any_attack: todo ataque
    obstacles: obstáculos
    against_ac: contra a CA
    in_reach: ao alcance
    at_range: de longe
    duel: duelo
    wounded: ferido
    bleeder: quem sangra
    # Roles, inputs and choices
    actor: {word: quem age, also: [ator]}
    target: alvo
    item: item
    side: lado
    scene: cena
    creature: criatura
    party: grupo
    foes: inimigos
    ac: CA
    hp: PV
    max_hp: PV máximo
    level: nível
    str: {word: Força, also: [for]}
    dex: {word: Destreza, also: [des]}
    con: {word: Constituição, also: [con]}
    armor: armadura
    shield: escudo
    other: outros
    bonus: bônus
    mod: modificador
    round: rodada
    cover: cobertura
    concealment: camuflagem
    none: nenhuma
    partial: parcial
    total: total
    feinted: {word: fintado, gained: cai na finta, lost: refaz a guarda}
    target_dex: {word: Destreza do alvo, also: [des do alvo]}
    distance: distância
    reach: alcance natural
    flanking: flanqueando
    range: alcance
    engaged: {word: em corpo a corpo, also: [engajado]}
    moving_mount: montaria em movimento
    defense: defesa
    severity: gravidade
    low: baixa
    high: alta
    weapon: arma
    unarmed: desarmado
    reflex: reflexos
    ranged: {word: à distância, said: ataca à distância}
    gives_way: dá espaço
    acrobatics: acrobacia
    only_pass: só passar
    ledge_dc: CD da queda
    deception: enganação
    dc: CD
    task: {word: o que faz, also: [qual]}
    reload: trocar munição
    change_weapon: trocar arma
    preparatory_spell: magia de preparação
    healing: cura
    telekinesis: telecinese
    invisibility: invisibilidade
    take_flight: levantar voo
    stand_up: levantar-se
    two_actions: {word: duas ações, said: tem duas ações}
    speed: deslocamento
    mounted: montado
    balking: {word: empacada, said: empacou}
    amount: quantidade
    minion: {word: lacaio, said: é lacaio}
    medicine: perícia de cura
    hours: horas
    infirmary: enfermaria
    interrupted: interrompido
    quick_mount: monta rápido
    ride: cavalgar
    trained: treinado
    hands_free: {word: sem as mãos, said: cavalga sem as mãos}
    spell_level: nível da magia
    will: vontade
    cost: custo
    size: tamanho
    reduction: redução
    moving: em movimento
    target_unconscious: alvo inconsciente
    has_target: montaria indicada
    mount_still: montaria parada
    # Steps, modifiers, outcomes and results
    damage: {word: dano, many: X de dano}
    defence: CA efetiva
    strength: força
    dexterity: destreza
    constitution: constituição
    minimum: mínimo
    maximum: máximo
    resistance: oponente
    lands: atinge
    wins: vence
    veil: chance de falha
    wound: ferimento
    grab: acrobacia
    grip: empunhado
    left: restante
    stops: estanca
    end: fim
    actions.bleed_out.steps.end: teste
    actions.break_object.results.hp: {word: PV restantes, many: restam X PV}
    rounds: {word: rodadas, many: X rodadas, one: 1 rodada}
    now: agora
    night: noite
    face: face
    metres: {word: metros, many: X metros, one: 1 metro}
    costs_a_move: gasta o movimento
    hit: {word: acertou, also: [acerto]}
    miss: {word: errou, also: [erro]}
    success: sucesso
    failure: falha
    goes_first: age primeiro
    floored: {word: derrubado, gained: derruba}
    passes: passa
    stopped: {word: detido, gained: não passa}
    long_fall: queda de altura
    standard_kept: ação padrão mantida
    turn_spent: turno gasto
    standing: de pé
    dead: {word: morto, agrees: true, gained: morre, lost: volta à vida}
    bleeding: {word: sangrando, lost: para de sangrar}
    stable: estável
    conscious: consciente
    no_recovery: sem recuperação
    healed: {word: recuperado, gained: a noite cura}
    at_once: na hora
    takes_a_move: gasta a ação de movimento
    obeys: obedece
    balks: empaca
    stays: fica na sela
    falls: cai
    destroyed: destruído
    again: de novo
    # Notes, sheets, conditions, events and tactics
    not_in_the_text: fora do texto
    other_harm: outros males
    what_conceals: o que camufla
    what_covers: o que cobre
    what_flanks: o que flanqueia
    name: nome
    owner: dono
    members: membros
    creatures: criaturas
    items: itens
    sides: lados
    fighting: {word: em combate, said: está em combate}
    mana: PM
    attacks: ataques
    accelerated: {word: aceleração, said: tem aceleração}
    trained_rider: {word: cavaleiro treinado, said: é treinado em Cavalgar}
    gear: equipamento
    attacks_made: ataques feitos
    began_attacks: começou a atacar
    attacking: {word: atacando, said: está atacando}
    walked_this_round: andou nesta rodada
    guided_this_round: guiou nesta rodada
    bled_this_round: testou sangramento nesta rodada
    instead: em vez disso
    reins_paid: gastou a ação nas rédeas
    cast_this_round: conjurou nesta rodada
    spare_weapon: arma fora da mão
    first_held: item na mão
    launcher: arma de disparo
    blow: golpe
    rider: cavaleiro
    standard_left: {word: resta ação padrão, said: tem ação padrão}
    move_left: {word: resta movimento, said: tem ação de movimento}
    held: {word: na mão, said: está na mão, gained: vai para a mão, lost: sai da mão}
    sword: espada
    unconscious: {word: inconsciente, gained: cai inconsciente, lost: recobra a consciência}
    prone: {word: caído, gained: cai, lost: levanta-se}
    unexpected: {word: de surpresa, said: age de surpresa}
    acted: {word: agiu, lost: pode agir de novo, said: já agiu}
    moved: {word: moveu-se, lost: pode se mover de novo, said: já se moveu}
    blood_loss: sangramento
    blood_loss_last: sangramento ao fim do combate
    blood_loss_after: sangramento fora do combate
    reins: rédeas
    rider_floored: cavaleiro derrubado
    mount_floored: montaria derrubada
    feint_spent: finta gasta
    not_worn: {word: não vestida, said: está fora de uso}
    rider_hurt: cavaleiro ferido
    mount_hurt: montaria ferida
    mount_down: montaria caída
    go: turno
    aid: socorrer
    volley: {word: atirar, also: [saraivada]}
    strike: golpear
    tend: cuidar
    routine: rotina
    routine_size: golpes da rotina
    attacks_in_all: ataques ao todo
    usual_blow: golpe de costume
    xp: XP
    notes: notas
    known_spells: magias conhecidas
    resist_spell: resistir à magia
    harm: dano sofrido
    words_spoken: conjuração
    targets: alvos
    unknown: desconhecida
    dagger: adaga
    mace: maça
    axe: machado
    greatsword: montante
    bow: arco
    crossbow: besta
    leather: couro
    mail: cota de malha
    plate: armadura de placas
    spell: magia
    spell_lost: magia perdida
    spell_cast: magia lançada
    dodge: esquiva
    spear: lança
    buckler: broquel
    correct_hit_points: corrigir PV
    touch_is_opposed: toque é rolagem oposta
    was_down: estava caído
    bandit: bandido
    archer: arqueiro
    horse: cavalo
    knife: faca
    sling: funda
    staff: cajado
    leathers: gibão de couro
    # Steps that keep the books
    mark: marcar
    spend: gastar a ação
    count_it: anotar
    begin_attacks: começar os ataques
    not_drawn: arma na bainha
    empty_handed: mãos vazias
    drop: cair
    named: item indicado
    nothing_drops: nada cai
    open_up: abrir a guarda
    end_attacks: encerrar os ataques
    put_away: guardar a outra
    draw: sacar
    rise: ficar de pé
    gallop: galopar
    walk: andar
    free_walk: andar sem gastar ação
    end_riders_attacks: encerrar os ataques do cavaleiro
    end_mounts_attacks: encerrar os ataques da montaria
    lose: perder PV
    die: morrer
    still: parar de sangrar
    gravity: anotar a gravidade
    staunch: estancar o sangue
    mend: recuperar PV
    wake: acordar
    wound_closes: a ferida fecha
    revive: reviver
    make_room: subir o máximo
    wrong_bed: fora da enfermaria
    short_night: noite curta
    climb_down: descer
    climb_up: subir
    no_move_left: sem ação de movimento
    note_it: anotar o teste
    calm: acalmar
    balk: empacar
    thrown: ir ao chão
    pay: gastar PM
