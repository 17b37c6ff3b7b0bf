"""Where networks are. This loads no NumPy, so a server can hand their files to browsers."""

from functools import cache
from pathlib import Path

from yam.home import data_folder
from yam.rules import BUILT_IN_RULES, RuleSet, built_in_rules

SHIPPED = Path(__file__).with_name("shipped")


def trained_path(rules: RuleSet) -> Path:
    return data_folder() / "networks" / f"{rules.fingerprint}.network"


def network_path(rules: RuleSet) -> Path | None:
    """The network trained on this machine for these rules, or else the one that comes with Yam."""
    paths = trained_path(rules), _shipped_paths().get(rules.fingerprint)
    return next((path for path in paths if path and path.is_file()), None)


@cache
def _shipped_paths() -> dict[str, Path]:
    return {built_in_rules(name).fingerprint: SHIPPED / f"{name}.network" for name in BUILT_IN_RULES}
