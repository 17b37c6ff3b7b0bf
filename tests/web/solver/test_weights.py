import subprocess
import sys
import zlib

from tests.solver.plain_network import random_network
from yam.rules import BUILT_IN_RULES, load_rules, rules_from_dict
from yam.solver.networks.files import write_network
from yam.solver.networks.paths import trained_path
from yam.web.weights import solver_files


def test_every_built_in_rule_set_has_a_network_and_all_fit_a_phone():
    files = [file for name in BUILT_IN_RULES for file in solver_files(load_rules(name)).values()]
    assert len(set(files)) == len(BUILT_IN_RULES)
    assert sum(len(zlib.compress(file)) for file in files) < 1_300_000


def test_house_rules_have_no_file_until_a_network_is_trained(tmp_path, monkeypatch):
    monkeypatch.setenv("YAM_HOME", str(tmp_path))
    rules = rules_from_dict({"name": "house", "base": "reines", "bonus": {"points": 50, "threshold": 70}})
    assert solver_files(rules) == {}
    trained_path(rules).parent.mkdir()
    write_network(random_network(rules), trained_path(rules))
    assert solver_files(rules) == {f"networks/{rules.fingerprint}.bin": trained_path(rules).read_bytes()}


def test_no_numpy_is_loaded():
    program = """
import sys, yam.rules, yam.web.weights
assert yam.web.weights.solver_files(yam.rules.load_rules()) and "numpy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", program], check=True)
