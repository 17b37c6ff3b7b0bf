"""The pages' coach under Node, in one language."""

import json
import subprocess
from contextlib import contextmanager

from tests.bundling import bundle
from yam.i18n.catalogue import translations
from yam.solver.networks.paths import network_path
from yam.web.kits import kit_of


@contextmanager
def coach_in(code, folder):
    page = {"document": {"documentElement": {"lang": code}}, "yamWords": {"messages": translations(code)}}
    answers = bundle('import "./tests/web/coach/answers.js"', "--platform=node")
    (script := folder / f"{code}.mjs").write_text(
        f"Object.assign(globalThis, {json.dumps(page)});{answers}", "utf-8"
    )
    with subprocess.Popen(
        ["node", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE, encoding="utf-8"
    ) as node:
        known = set()

        def ask(rules, task, *arguments):
            setup = None if rules.fingerprint in known else [kit_of(rules), network_path(rules)]
            known.add(rules.fingerprint)
            print(
                json.dumps([rules.fingerprint, setup, task, arguments], default=str),
                file=node.stdin,
                flush=True,
            )
            return json.loads(node.stdout.readline())

        yield ask
