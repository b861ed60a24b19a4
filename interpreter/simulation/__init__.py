"""The fights of `play`, run many times with tactics in place of a referee."""
