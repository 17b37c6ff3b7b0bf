import re
import struct

import httpx
import pytest


def get(server, path, **options):
    """With no shared cookies, since the language switch sets one."""
    return httpx.get(server.url + path, trust_env=False, verify=False, timeout=60, **options)


@pytest.mark.parametrize(
    ("back", "location"),
    [
        ("/rules?rules=yatzy", "/rules?rules=yatzy"),
        ("//elsewhere.test", "/"),
        ("/\\elsewhere.test", "/"),
        ("/\t/elsewhere.test", "/"),
        ("http://elsewhere.test", "/"),
    ],
)
def test_the_language_switch_stays_on_this_site(server, back, location):
    answer = get(server, "/language/fr", params={"next": back})
    assert (answer.headers["location"], answer.cookies["yam_lang"]) == (location, "fr")


def test_the_manifest_has_what_installing_needs(server):
    manifest = get(server, "/manifest.webmanifest").json()
    assert (manifest["name"], manifest["start_url"], manifest["display"]) == ("Yam", "./", "standalone")
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    for icon in manifest["icons"]:
        width, height = struct.unpack(">II", get(server, icon["src"][1:]).content[16:24])
        assert f"{width}x{height}" == icon["sizes"]


@pytest.mark.parametrize("path", ["/g/nothing", "/w/nothing", "/nowhere"])
def test_what_does_not_exist_gets_a_page_that_says_so(server, path):
    answer = get(server, path, headers={"Accept-Language": "fr", "Accept": "text/html"})
    assert answer.status_code == 404
    assert re.search('data-refusal="Cette (partie|page) n’existe', answer.text)
