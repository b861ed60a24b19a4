"""From files to a checked ruleset: gathering, merging, checking and caching."""
