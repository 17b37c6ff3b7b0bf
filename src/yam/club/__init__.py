"""A club's memory: its games, players, statistics and house rules. Every call blocks."""
