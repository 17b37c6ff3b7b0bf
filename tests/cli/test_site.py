import gzip
import json
import re

import pytest

from tests.cli.in_process import refusal, yam
from yam.rules import BUILT_IN_RULES


def rule_file(folder, name, points=35):
    path = folder / f"{points}.toml"
    path.write_text(
        f'name = "{name}"\nbase = "reines"\nbonus = {{ points = {points}, threshold = 63 }}', "utf-8"
    )
    return path


def offered(site):
    (kits,) = site.glob("static/*/kits.json")
    return {
        kind: [kit["layout"]["name"] for kit in found]
        for kind, found in json.loads(kits.read_bytes()).items()
    }


def test_the_site_is_whole_small_and_works_under_any_path(tmp_path):
    assert yam("site", tmp_path / "site", "--rules", rule_file(tmp_path, "Mamie")).status == 0
    site = tmp_path / "site"
    assert offered(site) == {"built_in": list(BUILT_IN_RULES), "house": ["Mamie"]}
    for page in site.glob("*.html"):
        for address in re.findall(r'(?:href|src)="([^"#]+)', page.read_text("utf-8")):
            assert address.startswith("./") and (site / address).exists(), address
    files = [path for path in site.rglob("*") if path.is_file()]
    assert sum(len(gzip.compress(path.read_bytes(), 1)) for path in files) < 2_500_000


@pytest.mark.slow
def test_a_new_version_replaces_the_old_and_spares_other_files(tmp_path):
    yam("site", tmp_path, "--rules", rule_file(tmp_path, "Mamie"))
    (tmp_path / "CNAME").write_text("yam.example")
    assert yam("site", tmp_path).status == 0
    assert offered(tmp_path)["house"] == []
    assert (tmp_path / "CNAME").exists()


def test_another_site_is_not_overwritten(tmp_path):
    (tmp_path / "index.html").write_text("mine")
    assert "index.html already exists" in refusal("site", tmp_path)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize("names", [["Mamie", "MAMIE"], ["Reines"]])
def test_rules_that_players_could_not_tell_apart_are_refused(tmp_path, names):
    flags = [f"--rules={rule_file(tmp_path, name, 35 + place)}" for place, name in enumerate(names)]
    assert names[-1] in refusal("site", tmp_path / "site", *flags)
    assert not (tmp_path / "site").exists()
