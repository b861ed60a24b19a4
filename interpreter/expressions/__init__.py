"""The expression language: grammar, syntax tree, types, operators and dice terms."""
