"""Turns each part of a game's YAML into its records, and reports its faults."""
