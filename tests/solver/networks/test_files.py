import struct
import zlib
from pathlib import Path

import numpy as np
import pytest

from tests.solver.plain_network import random_network
from tests.solver.samples import house
from yam.i18n import language
from yam.rules import MalformedError, load_rules
from yam.solver.networks.files import check_writable, find_network, write_network
from yam.solver.networks.paths import trained_path
from yam.solver.simulation.solo import measure

pytestmark = pytest.mark.slow

FORMATS = Path(__file__).parents[2] / "formats"
RULES = house(bonus={"points": 35, "threshold": 63})


@pytest.fixture(autouse=True)
def _own_home(tmp_path, monkeypatch):
    monkeypatch.setenv("YAM_HOME", str(tmp_path))


def install(network):
    path = trained_path(network.rules)
    check_writable(path)
    write_network(network, path)
    return path


def resealed(body):
    return body + struct.pack("<I", zlib.crc32(body))


def test_a_network_comes_back_as_it_was_written():
    assert find_network(RULES) is None
    written = random_network(RULES, seed=2**64 - 1)
    path, read = install(written), find_network(RULES)
    assert (read.games, read.seed) == (123, 2**64 - 1)
    assert all(map(np.array_equal, read.weights, written.weights))
    assert list(path.parent.iterdir()) == [path]


def test_it_is_read_once_until_it_is_replaced():
    install(random_network(RULES, seed=1))
    assert find_network(RULES) is find_network(RULES)
    install(random_network(RULES, seed=2))
    assert find_network(RULES).seed == 2


def test_networks_follow_how_rules_play_and_not_their_name():
    assert find_network(house("sommes")).games == find_network(load_rules("sommes")).games
    assert find_network(house("sommes", name="sommes", sec="first_throw")) is None


def test_a_trained_network_comes_before_the_shipped_one():
    install(random_network(load_rules("reines")))
    assert find_network(load_rules("reines")).games == 123


@pytest.mark.parametrize(
    ("release", "rules", "mean"),
    [
        ("1", house("simple", bonus={"points": 35, "threshold": 63}), 185.236),
        ("2", load_rules(FORMATS / "2/rules.toml"), 269.964),
        ("2", load_rules(FORMATS / "2/joker.toml"), 260.605),
    ],
)
def test_a_released_network_plays_as_it_did_and_is_written_back_alike(release, rules, mean):
    path = trained_path(rules)
    content = (FORMATS / release / path.name).read_bytes()
    check_writable(path)
    path.write_bytes(content)
    network = find_network(rules)
    assert (network.games, network.seed) == (3000, 5)
    assert measure(rules, network, 128, seed=0).adjusted_mean == pytest.approx(mean, abs=0.05)
    assert install(network).read_bytes() == content


DAMAGES = {
    "empty": lambda content: b"",
    "cut": lambda content: content[:-100],
    "longer": lambda content: content + b"\n",
    "one bit": lambda content: content[:5000] + bytes([content[5000] ^ 1]) + content[5001:],
    "other rules": lambda content: resealed(content[:8] + b"0" * 16 + content[24:-4]),
    "other format": lambda content: resealed(content[:6] + struct.pack("<H", 2) + content[8:-4]),
    "short header": lambda content: resealed(content[:10]),
}
FORGERIES = {
    "header alone": lambda content: resealed(content[:44]),
    "odd width": lambda content: resealed(content[:40] + struct.pack("<HH", 65, 32) + content[44:-4]),
    "huge width": lambda content: resealed(content[:40] + struct.pack("<HH", 65504, 65504) + content[44:-4]),
    "not a number": lambda content: resealed(content[:-8] + struct.pack("<f", float("nan"))),
}


@pytest.mark.parametrize("damage", DAMAGES.values(), ids=DAMAGES)
def test_a_damaged_file_is_named_and_passed_over(damage, caplog):
    for rules, games in ((RULES, None), (load_rules("reines"), 200_000)):
        path = install(random_network(rules))
        path.write_bytes(damage(path.read_bytes()))
        assert getattr(find_network(rules), "games", None) == games
        assert path.name in caplog.text


@pytest.mark.parametrize("damage", FORGERIES.values(), ids=FORGERIES)
def test_a_file_that_a_kernel_cannot_take_is_refused_and_left_alone(damage):
    path = install(random_network(RULES))
    path.write_bytes(content := damage(path.read_bytes()))
    with pytest.raises(MalformedError) as refusal:
        find_network(RULES)
    assert refusal.value.code == "damaged_network"
    assert path.name in language("fr").explain(refusal.value)
    assert path.read_bytes() == content
