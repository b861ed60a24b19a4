"""From the bytes of rule files to one checked, immutable ruleset."""
