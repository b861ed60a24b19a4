# The Assassin, a specialisation of the Thief in the Old Dragon 2 SRD (CC BY-SA 4.0).
# The talents `traps` and `pilfering` stand for poison and disguise. Stalking is the attack's difficulty.
extends: old-dragon
add:
  tables.classes.rows.assassin after thief:
    hit_die: 1d6
    levels: thief_levels
    is_specialised: true
    largest_weapon: 2
    heaviest_armour: 1
    shields: false
    talents: true
    sneaks: true
    usual_weapon: dagger
    usual_tool: thieves_tools
    modifies:
      listen: 1 - milestones(level).listen if has_talents           # They listen no better than anyone.
      sneak_multiplier: -1 if level >= 6                            # So it is 2, and 3 at level 10.
  actions.assassinate:
    about:
      en: From level 6, kill outright, 2 times in 6, or 3 at level 10. Each hit die from their own level up is 1 less.
      pt: Do 6º nível em diante, mate de um golpe com 2 chances em 6, ou 3 no 10º. Cada DV do seu nível acima tira 1.
    uses: [one_attack]
    refuse:
      no_assassin:
        when: actor.class != assassin or actor.level < 6
        say: {en: That takes an assassin of level 6., pt: Isso exige um assassino de 6º nível.}
    steps:
      chance:
        value: if actor.level >= 10 then 3 else 2
        modifiers: {power: "-max(0, floor(target.power) - actor.level + 1)"}
      works: {roll: "(max(0, chance))-in-6"}
    outcomes:
      dead:
        when: works
        steps:
          die: {give: dead, to: target}
      failure: otherwise
  screen.offers.assassinate: class == assassin and level >= 6
words:
  pt: {assassin: assassino, assassinate: assassinar}
