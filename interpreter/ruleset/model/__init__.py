"""A checked ruleset's records, and the walks over them."""
