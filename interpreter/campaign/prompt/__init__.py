"""The prompt's language: a line becomes a command or a question, and a command becomes a line for the log."""
