# The Barbarian, a specialisation of the Fighter in the Old Dragon 2 SRD (CC BY-SA 4.0).
# The referee sees to leather armour only, no magic items, surprise from level 6, and the totem of level 10.
extends: old-dragon
add:
  tables.classes.rows.barbarian after fighter:
    hit_die: 1d10
    levels: fighter_levels
    is_specialised: true
    parries: true
    mastery_up_to: 1
    usual_weapon: axe
    modifies: {hp_bonus: +2, con_save: +2}
  actions.use_wild_talent:
    about:
      en: From level 3, a barbarian climbs 3 times in 6, and hides in the wild 2 times in 6.
      pt: A partir do 3º nível, o bárbaro escala com 3 chances em 6, e se camufla nos ermos com 2.
    roles: [actor]
    inputs:
      feat: {one_of: [climbing, camouflage]}
    refuse:
      no_barbarian:
        when: actor.class != barbarian or actor.level < 3
        say: {en: That takes a barbarian of level 3., pt: Isso exige um bárbaro de 3º nível.}
    steps:
      works: {roll: (if feat == climbing then 3 else 2)-in-6}
    outcomes:
      success: works
      failure: otherwise
  screen.offers.use_wild_talent: class == barbarian and level >= 3
words:
  pt: {barbarian: bárbaro, use_wild_talent: usar talento selvagem, feat: façanha, camouflage: camuflagem}
