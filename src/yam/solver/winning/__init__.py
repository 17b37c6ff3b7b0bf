"""Playing to win: the chance of reaching a target or of beating rivals, in place of the mean."""
