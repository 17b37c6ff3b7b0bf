import re
import struct

import httpx
import pytest

from yam.i18n import language
from yam.web.assets import Assets
from yam.web.site import write_site


def get(server, path, **options):
    return httpx.get(server.url + path, trust_env=False, verify=False, timeout=60, **options)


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


def test_a_server_gives_the_same_pages_as_a_static_host(server, tmp_path):
    write_site(tmp_path, Assets(), language("fr"))
    pages = list(tmp_path.glob("*.html"))
    assert {"index", "table", "history", "challenge"} < {page.stem for page in pages}
    for page in pages:
        assert get(server, f"/{page.name}").content == page.read_bytes()


def test_a_page_gets_its_own_messages_alone_in_one_language(server):
    french, english = (get(server, f"/static/words/print.{code}.js").text for code in ("fr", "en"))
    assert "Nombre de pages" in french and "Revanche" not in french
    assert "Nombre de pages" not in english and "storage is full" in english
