# yaml-language-server: $schema=../../schemas/ruleset.schema.json
# Resumão das Regras: what becomes of house rules and campaigns that were made for edition 1.
upgrade:
  overtaken:                  # A house rule that touches one of these, and names no edition, stays on edition 1.
    - actions.hurt
    - actions.heal.steps
    - actions.correct_hit_points
    - actions.camp.steps
    - actions.camp.outcomes
    - actions.eat.steps
    - actions.parry.steps
    - shared.one_attack.steps
  formerly:
    creature:
      attacks_made: [strikes_spent, routine_done]
      spells_cast_today: spells_spent
      moved_this_round: moves_spent
      cast_this_round: moves_spent
      ran_this_round: running_away
      unpacked_this_round: unpacking
      chilled_today: chilled
      owed_a_night: owed_a_night
      guard: nothing
    side:
      left_the_road: off_road
      lay_down_today: camped_today
      camp_fire: by_the_fire
      camp_meal: well_fed
      camp_cheer: cheered
      camp_unwatched: unwatched
      first_death: morale_checks_spent
      heavy_losses: morale_checks_spent
      fallen_this_fight: nothing
  filled: {creature: [shield_in_ac]}
