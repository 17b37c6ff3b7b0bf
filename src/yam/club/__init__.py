"""A club's memory: its games, players, statistics and house rules. Only the housekeeper is async."""
