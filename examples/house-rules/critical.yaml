# A natural 20 doubles the damage of every attack.
extends: resumao
add:
  shared.damage.then.critical before minimum: it * 2 if natural(total) == 20
