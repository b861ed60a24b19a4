"""Bytes to YAML with positions, and the check of its shape. Nothing here knows any rules."""
