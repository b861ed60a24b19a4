"""Reads the words of a line of play."""
