# A natural 20 doubles the damage of every attack.
extends: resumao
edition: 2
add:
  shared.damage.then.critical before minimum: it * 2 if natural(total) == 20
