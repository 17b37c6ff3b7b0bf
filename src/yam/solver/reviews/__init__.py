"""Where the points of a game came from, and where they went."""
