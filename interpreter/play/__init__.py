"""Creatures, gear, the clock, events and fights, as state and transitions. There is no input or output here."""
