"""The app as files that need no server. `yam site` writes them, and every server offers them."""

import hashlib
import re
import shutil
from pathlib import Path
from typing import Any

from yam.i18n import Language
from yam.rules import IllegalError
from yam.web.addresses import ADDRESSES, needs_server
from yam.web.assets import Assets, compact_json

_FELT = "#14573f"
# A static host sends no security policy, and neither does the phone's own cache.
_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy"
  content="default-src 'self'; img-src 'self' data:; connect-src 'self' ws: wss:; base-uri 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1, viewport-fit=cover">
<meta name="color-scheme" content="light dark">
<meta name="theme-color" content="{felt}" media="(prefers-color-scheme: light)">
<meta name="theme-color" content="#0b1f1a" media="(prefers-color-scheme: dark)">
<title>Yam</title>
<link rel="icon" href="{folder}/icons/yam.svg" type="image/svg+xml">
<link rel="apple-touch-icon" href="{folder}/icons/yam-192.png">
<link rel="manifest" href="{root}manifest.webmanifest">
{links}
</head>
<body>
<noscript><p class="notice error">
<span lang="fr">Yam a besoin de JavaScript.</span> <span lang="en">Yam needs JavaScript.</span>
</p></noscript>
<div id="app"></div>
<script src="{root}start.js" data-page="{name}" data-assets="{folder}"></script>
</body>
</html>
"""


def page_html(assets: Assets, name: str, root: str = "./") -> str:
    """A page's file. It holds no game, reader or language: its script draws it."""
    folder, styles = (
        root + assets.folder,
        [file for file in ("base.css", f"{name}.css") if file in assets.files],
    )
    links = [f'<link rel="stylesheet" href="{folder}/{file}">' for file in styles]
    links.append(f'<link rel="preload" as="script" href="{folder}/{name}.js">')
    return _PAGE.format(name=name, root=root, folder=folder, felt=_FELT, links="\n".join(links))


def entry_files(assets: Assets, *, served: bool) -> dict[str, bytes]:
    """The pages, their first script, and the service worker that keeps them and their assets on a phone."""
    files = {
        f"{name}.html": page_html(assets, name).encode() for name in assets.pages if not needs_server(name)
    }
    files["start.js"] = b"globalThis.yamServed=%b;\n%b" % (compact_json(served), assets.first_script)
    stand_ins = [
        (f"^{re.sub('{.*?}', '[^/]+', address[1:])}$", f"{name}.html")
        for address, name in ADDRESSES.items()
        if not needs_server(name)
    ]
    release = {
        "version": hashlib.sha256(b"".join(files[name] for name in sorted(files))).hexdigest()[:12],
        "served": served,
        "folder": assets.folder,
        "entries": sorted(files),
        "assets": list(assets.files_for_phone()),
        "standIns": [*stand_ins, ("^club/challenges", "challenge.html"), ("^club", "history.html")],
    }
    worker = b"const yamRelease=%b;\n%b" % (compact_json(release), assets.service_worker)
    return {**files, "service-worker.js": worker}


def manifest(assets: Assets, lang: Language) -> dict[str, Any]:
    icons = [
        {"src": f"./{assets.folder}/icons/yam-{size}.png", "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    return {
        "name": "Yam",
        "short_name": "Yam",
        "description": lang.gettext("Five dice, four columns, and plenty of bad faith."),
        "lang": lang.code,
        "start_url": "./",
        "display": "standalone",
        "background_color": _FELT,
        "theme_color": _FELT,
        "icons": icons,
    }


def write_site(folder: Path, assets: Assets, lang: Language) -> None:
    """Write the app, in place of any earlier one. Other files in the folder are left alone."""
    files = {f"{assets.folder}/{name}": content for name, content in assets.files_for_phone().items()}
    files["manifest.webmanifest"] = compact_json(manifest(assets, lang))
    files |= entry_files(assets, served=False)
    earlier = [kits.parent for kits in folder.glob("static/*/kits.json")]
    for name in () if earlier else files:
        if (folder / name).exists():
            raise IllegalError("file_exists", path=str(folder / name))
    # The worker comes last, so that no phone hears of a version that is not all there.
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    for version in earlier:
        if version.name != assets.version:
            shutil.rmtree(version)
