extends: resumao
rulings:
  natural_20_hit: true                  # error: did you mean "natural_20_hits"?
  minimum_damage: lots                  # error: whole number
change:
  actions.attack.steps.total.modifiers.chrage: +3 if charge  # error: did you mean "actions.attack.steps.total.modifiers.charge"?
  actions.attack.modifiers.back_rank: -1  # error: did you mean "actions.attack.steps.total.modifiers.back_rank"?
add:
  actions.attack.inputs.spear: flag     # warning: already there
  actions.attack.outcomes.graze: total == ac - 1  # error: can never match
