# Strength is added to melee damage.
extends: hora-do-combate
add:
  actions.attack.outcomes.hit.steps.damage.modifiers.strength: str
