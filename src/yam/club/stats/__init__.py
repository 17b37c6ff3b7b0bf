"""A club's figures, for the terminal and for programs. A page works out its own, in `ui/lib/board`."""
