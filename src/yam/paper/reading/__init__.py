"""The score files that people have typed.

A file is cut into blocks, which are grids or lists (`*_finder`). Each line and column takes the role that its
heading gives it (`*_roles`), and games are read from the roles (`*_games`). A guess never adds, drops or
changes anything: it only proposes the answer to a question (`choices`).
"""
