"""The scripts, styles and data that pages load."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypedDict

from yam.i18n.catalogue import LANGUAGES, translations
from yam.i18n.refusals import SENTENCES
from yam.rules import BUILT_IN_RULES, IllegalError, RuleSet, built_in_rules
from yam.web.addresses import needs_server
from yam.web.kits import kit_of
from yam.web.weights import solver_files

_BUILT = Path(__file__).with_name("dist")


class Page(TypedDict):
    """What `ui/build.js` found that a page can say."""

    messages: list[str]
    refusals: list[str]


class Assets:
    """Their folder is named after their contents, so that a browser never mixes two versions."""

    def __init__(self, house_rules: Sequence[RuleSet] = ()) -> None:
        paths = sorted(path for path in _BUILT.rglob("*") if path.is_file())
        self.files = {path.relative_to(_BUILT).as_posix(): path.read_bytes() for path in paths}
        if "pages.json" not in self.files:
            raise IllegalError("app_not_built")
        self.pages: dict[str, Page] = json.loads(self.files.pop("pages.json"))
        # These two stand beside the pages, outside the folder.
        self.first_script, self.service_worker = map(self.files.pop, ("start.js", "service-worker.js"))
        self.rule_sets = tuple(map(built_in_rules, BUILT_IN_RULES))
        kits = {"built_in": list(map(kit_of, self.rule_sets)), "house": list(map(kit_of, house_rules))}
        self.files["kits.json"] = compact_json(kits)
        networks = {rules.fingerprint: solver_files(rules) for rules in (*self.rule_sets, *house_rules)}
        self.files["networks.json"] = compact_json({rules: list(files) for rules, files in networks.items()})
        for files in networks.values():
            self.files |= files
        for code in LANGUAGES:
            catalogue = translations(code)
            for name, page in self.pages.items():
                # A script, so that modules can translate from their first line.
                words = compact_json(_words(page, catalogue))
                self.files[f"words/{name}.{code}.js"] = b"globalThis.yamWords=%b;\n" % words
        self.version = hashlib.sha256(b"".join(self.files.values())).hexdigest()[:12]
        self.folder = f"static/{self.version}"

    def files_for_phone(self) -> dict[str, bytes]:
        """All but those of the pages that need a server."""
        pages = set(filter(needs_server, self.pages))
        return {path: file for path, file in self.files.items() if Path(path).name.split(".")[0] not in pages}


def _words(page: Page, catalogue: dict[str, tuple[str, ...]]) -> dict[str, Any]:
    """Only what this page can say. English needs no catalogue."""
    sentences = {code: SENTENCES[code] for code in page["refusals"] if code in SENTENCES}
    return {
        "messages": {message: catalogue[message] for message in page["messages"] if message in catalogue},
        "refusals": {code: catalogue.get(sentence, (sentence,))[0] for code, sentence in sentences.items()},
    }


def compact_json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
