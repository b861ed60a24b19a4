"""A checked ruleset is lowered to a few kinds of statement, folded, and made into Python functions."""
