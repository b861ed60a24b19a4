"""Exact distributions of the same expressions and actions that are rolled."""
