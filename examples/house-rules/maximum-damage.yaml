# On a natural 20, the damage dice of any attack count as their highest faces. It suits dice that are added up.
extends: resumao
add:
  shared.damage.then.best_blow before minimum: it - natural(it) + maximum(it) if natural(total) == 20
