"""What each mechanism makes a column remember, and what it adds to a write's own points."""
