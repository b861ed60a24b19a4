"""What came of a roll, a command, a question of odds or a simulation."""
