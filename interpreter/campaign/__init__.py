"""Play that is saved, one command at a time, with undo."""
