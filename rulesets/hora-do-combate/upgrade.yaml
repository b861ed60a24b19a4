# yaml-language-server: $schema=../../schemas/ruleset.schema.json
# Hora do Combate: what becomes of house rules and campaigns that were made for edition 1.
upgrade:
  overtaken:                  # A house rule that touches one of these, and names no edition, stays on edition 1.
    - actions.hurt
    - actions.bleed.steps
    - actions.bleed.outcomes
    - actions.correct_hit_points
    - shared.attack_action.steps
  formerly:
    creature:
      attacks_made: [strikes_spent, routine_done]
      began_attacks: attacking
      walked_this_round: walks_spent
      guided_this_round: ride_checks_spent
      bled_this_round: blood_checks_spent
      cast_this_round: castings_spent
      reins_paid: reins_paid
  filled: {creature: [shield_in_ac]}
