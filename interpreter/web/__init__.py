"""The referee's screen: a page made from the ruleset, and the JSON routes behind it."""
