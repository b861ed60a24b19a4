"""Turns the tables and spreadsheets that people hold into YAML."""
