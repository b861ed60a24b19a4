"""The rules themselves, as pages to read."""
