# Strength is added to melee damage.
extends: hora-do-combate
edition: 2
add:
  actions.attack.outcomes.hit.steps.damage.modifiers.strength: str
