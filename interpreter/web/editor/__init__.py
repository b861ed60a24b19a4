"""The pages and forms that change a rule."""
