"""The solver: exact tables, bots, advice and reviews."""
