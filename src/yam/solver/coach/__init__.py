"""What to play in one position, and why: advice, its reasons, and the bots' choices."""
