# Advantage and disadvantage in melee: roll two d20s, and keep the better or the worse.
extends: resumao
edition: 2
add:
  actions.attack.inputs.edge: {one_of: [none, advantage, disadvantage]}
change:
  actions.attack.steps.total.roll: if edge == advantage then 2d20kh1 else if edge == disadvantage then 2d20kl1 else 1d20
words:
  pt: {edge: situação, advantage: vantagem, disadvantage: desvantagem}
