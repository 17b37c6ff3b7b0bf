"""The app as files that need no server. `yam site` writes them, and every server offers them."""

import hashlib
import json
import shutil
from pathlib import Path
from typing import Any

from yam.i18n import Language, language
from yam.rules import IllegalError
from yam.web.pages import Pages

_TEMPLATES = {
    "index": "home.html",
    "table": "table/page.html",
    "rules": "rules.html",
    "adviser": "adviser.html",
    "review": "review.html",
    "puzzles": "puzzles.html",
    "print": "print.html",
    "history": "history.html",
    "challenge": "challenge.html",
}
_WORKER = "service-worker.js"
_FELT = "#14573f"


def entry_files(pages: Pages) -> dict[str, bytes]:
    """The pages, and the service worker that keeps them and their assets on a phone.

    Each page is one file for both languages: it is in English, and translates itself.
    """
    files = {
        f"{name}.html": pages.render(template, language("en"), name, standalone=True).encode()
        for name, template in _TEMPLATES.items()
    }
    assets = pages.assets
    release = {
        "version": hashlib.sha256(b"".join(files.values())).hexdigest()[:12],
        "served": pages.served,
        "folder": assets.folder,
        "pages": list(files),
        "assets": list(assets.files),
    }
    code = Path(__file__).with_name(_WORKER).read_text("utf-8")
    return {**files, _WORKER: f"self.yamRelease = {json.dumps(release)};\n{code}".encode()}


def manifest(pages: Pages, lang: Language) -> dict[str, Any]:
    icons = [
        {"src": f"{pages.static}/icons/yam-{size}.png", "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    return {
        "name": "Yam",
        "short_name": "Yam",
        "description": lang.gettext("Five dice, four columns, and plenty of bad faith."),
        "lang": lang.code,
        "start_url": pages.root,
        "display": "standalone",
        "background_color": _FELT,
        "theme_color": _FELT,
        "icons": icons,
    }


def write_site(folder: Path, pages: Pages, lang: Language) -> None:
    """Write the app, in place of any earlier one. Other files in the folder are left alone."""
    files = {f"{pages.assets.folder}/{name}": content for name, content in pages.assets.files.items()}
    files["manifest.webmanifest"] = json.dumps(manifest(pages, lang), ensure_ascii=False).encode()
    files |= entry_files(pages)
    earlier = [kits.parent for kits in folder.glob("static/*/kits.json")]
    for name in () if earlier else files:
        if (folder / name).exists():
            raise IllegalError("file_exists", path=str(folder / name))
    # The worker comes last, so that no phone hears of a version that is not all there.
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    for assets in earlier:
        if assets.name != pages.assets.version:
            shutil.rmtree(assets)
