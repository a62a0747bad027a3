"""From bytes to text and tables, and the one rule for writing outputs."""
