"""Text, JSON and charts."""
