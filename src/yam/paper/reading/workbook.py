"""XLSX, XLS and ODS. A few bytes can ask calamine for gigabytes, so it runs in a process that may die."""

import marshal
import re
import subprocess
import sys
from pathlib import Path

from yam.paper.reading.tabs import Budget, Tab
from yam.rules import MalformedError

_DEFAULT_NAME = re.compile(r"(Feuil|Feuille|Sheet) ?\d*")


def read_workbook(content: bytes, budget: Budget) -> list[Tab]:
    command = [sys.executable, "-P", str(Path(__file__).with_name("unpacking.py")), str(budget.max_bytes)]
    try:
        child = subprocess.run(command, input=content, capture_output=True, timeout=300, check=True)
    except subprocess.SubprocessError:
        raise MalformedError("workbook_too_heavy") from None
    refusal, limit, sheets = marshal.loads(child.stdout)
    if refusal:
        raise MalformedError(refusal, limit=limit)
    tabs: dict[str, Tab] = {}
    for name, hidden, lines in sheets:
        budget.spend("tabs")
        name = title = budget.text(name)
        if name in tabs:  # They differed by a space, and each cell needs a place of its own.
            name = f"{title} [{len(tabs) + 1}]"
        tabs[name] = tab = Tab(name, "" if _DEFAULT_NAME.fullmatch(title) else title, {}, len(tabs), hidden)
        for number, cells in sorted(lines.items()):
            budget.keep(tab, number, dict(sorted(cells.items())))
    return list(tabs.values())
