"""The commands, and `execute`, which is the only way to change a campaign."""
