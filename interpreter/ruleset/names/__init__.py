"""Names and values as people type them, in either language."""
