"""The campaign's file: its state, log and rules, and its exports and backups."""
