"""The styles, modules and data that pages load."""

import hashlib
import json
from collections.abc import Sequence
from pathlib import Path

from yam.i18n.catalogue import translations
from yam.i18n.refusals import SENTENCES
from yam.rules import BUILT_IN_RULES, RuleSet, built_in_rules
from yam.web.kits import kit_of

_STATIC = Path(__file__).with_name("static")


class Assets:
    """Their folder is named after their contents, so that a browser never mixes two versions."""

    def __init__(self, house_rules: Sequence[RuleSet] = ()) -> None:
        self.rule_sets = tuple(map(built_in_rules, BUILT_IN_RULES))
        paths = sorted(path for path in _STATIC.rglob("*") if path.is_file())
        self.files = {path.relative_to(_STATIC).as_posix(): path.read_bytes() for path in paths}
        kits = {"built_in": list(map(kit_of, self.rule_sets)), "house": list(map(kit_of, house_rules))}
        self.files["kits.json"] = _json(kits)
        # A script, so that modules can translate from their first line.
        words = {"french": translations("fr"), "refusals": SENTENCES}
        self.files["words.js"] = b"globalThis.yamWords = %b;\n" % _json(words)
        self.version = hashlib.sha256(b"".join(self.files.values())).hexdigest()[:12]
        self.folder = f"static/{self.version}"


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
