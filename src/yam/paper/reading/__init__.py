"""The score files that people have typed.

A file is cut into blocks, which are grids or lists (`*_finder`). Each line and column is given a role, which
the user may change (`*_roles`). Games are read from the roles (`*_games`), and every cell that they did not
use is reported (`leftovers`).
"""
