# On a natural 20, the damage dice of any attack give the most that they can.
extends: resumao
edition: 2
add:
  shared.damage.dice.best_blow: maximum(it) if natural(total) == 20
