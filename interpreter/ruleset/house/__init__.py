"""For writing house rules: a game's parts and spellings, edits to them, and what those change."""
