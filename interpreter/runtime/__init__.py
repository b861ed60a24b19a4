"""What compiled rules call: dice, budgets, the state, and the records of a trace."""
