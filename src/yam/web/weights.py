"""The files that the browser's solver needs. The server calls this, so it loads no NumPy."""

from yam.rules import RuleSet
from yam.solver.networks.paths import network_path


def solver_files(rules: RuleSet) -> dict[str, bytes]:
    """The rules' network, if they have one, under the path that `thinker.js` looks for."""
    path = network_path(rules)
    return {f"networks/{rules.fingerprint}.bin": path.read_bytes()} if path else {}
