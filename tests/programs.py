"""The system's programs, which scripts/test may still be installing while the first tests run."""

import os
import shutil
import time
from glob import glob
from pathlib import Path

# Debian keeps these off an ordinary user's PATH.
_FOLDERS = ("/usr/sbin", "/usr/lib/postgresql/*/bin")


def find_program(*names):
    """The path of the first of these that is installed."""
    while (sign := os.getenv("YAM_INSTALLING")) and Path(sign).exists():
        time.sleep(0.2)
    others = [found for folder in _FOLDERS for found in sorted(glob(folder), reverse=True)]  # noqa: PTH207
    path = os.pathsep.join([*os.get_exec_path(), *others])
    found = next(filter(None, (shutil.which(name, path=path) for name in names)), None)
    assert found, f"{names[0]} is not installed; scripts/test installs it."
    return found
