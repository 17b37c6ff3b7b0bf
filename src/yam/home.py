"""Where Yam keeps its files. `YAM_HOME` replaces both of the user's folders."""

import os
from pathlib import Path

import platformdirs


def data_folder() -> Path:
    """What must not be lost: the database and trained networks."""
    home = os.environ.get("YAM_HOME")
    return Path(home) if home else platformdirs.user_data_path("yam", appauthor=False)


def cache_folder() -> Path:
    """What can be rebuilt: solved tables."""
    home = os.environ.get("YAM_HOME")
    return Path(home, "cache") if home else platformdirs.user_cache_path("yam", appauthor=False)
