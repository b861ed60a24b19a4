"""The referee's table: the board, the forms, the dice and the log."""
