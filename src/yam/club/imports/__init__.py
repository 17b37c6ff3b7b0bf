"""Games that come to a club from files and phones."""
