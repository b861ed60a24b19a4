"""Resolves an action: inputs, state and dice in; outcome, results, changes and trace out."""
