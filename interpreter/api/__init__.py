"""The library. `arbitro` exports its public names."""
