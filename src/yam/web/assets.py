"""The styles, modules and data that pages load."""

import hashlib
import json
import posixpath
import re
from collections.abc import Sequence
from pathlib import Path

from yam.i18n.catalogue import translations
from yam.i18n.refusals import SENTENCES
from yam.rules import BUILT_IN_RULES, RuleSet, built_in_rules
from yam.web.kits import kit_of
from yam.web.weights import solver_files

_STATIC = Path(__file__).with_name("static")
_IMPORT = re.compile(r'^(?:import [^;]*?|export [^;(]*?) from "(\.[^"]+)";', re.MULTILINE)


class Assets:
    """Their folder is named after their contents, so that a browser never mixes two versions."""

    def __init__(self, house_rules: Sequence[RuleSet] = ()) -> None:
        self.rule_sets = tuple(map(built_in_rules, BUILT_IN_RULES))
        paths = sorted(path for path in _STATIC.rglob("*") if path.is_file())
        self.files = {path.relative_to(_STATIC).as_posix(): path.read_bytes() for path in paths}
        kits = {"built_in": list(map(kit_of, self.rule_sets)), "house": list(map(kit_of, house_rules))}
        self.files["kits.json"] = _json(kits)
        networks = {rules.fingerprint: solver_files(rules) for rules in (*self.rule_sets, *house_rules)}
        self.files["networks.json"] = _json({rules: list(files) for rules, files in networks.items()})
        for files in networks.values():
            self.files |= files
        # A script, so that modules can translate from their first line.
        words = {"french": translations("fr"), "refusals": SENTENCES}
        self.files["words.js"] = b"globalThis.yamWords = %b;\n" % _json(words)
        self.version = hashlib.sha256(b"".join(self.files.values())).hexdigest()[:12]
        self.folder = f"static/{self.version}"
        self._imported = {
            path: [posixpath.normpath(f"{path}/../{name}") for name in _IMPORT.findall(content.decode())]
            for path, content in self.files.items()
            if path.startswith("js/")
        }

    def imports(self, *modules: str) -> list[str]:
        """These modules, then all that they need before they can run."""
        found = list(modules)
        for path in found:
            found += [other for other in dict.fromkeys(self._imported[path]) if other not in found]
        return found


def _json(value: object) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode()
