"""A file's cells as text, whatever its format, and the limits on their number."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple

from yam.rules import MalformedError
from yam.rules.text import tidy

MAX_UPLOAD_BYTES = 5 * 1024 * 1024
MAX_FILE_BYTES = 64 * 1024 * 1024
MAX_CELL_LENGTH = 32_767  # Excel's own limit

Cells = dict[int, str]
"""The cells that hold something, by column from left to right."""


class Cell(NamedTuple):
    tab: str
    row: int
    column: int
    text: str

    @property
    def letters(self) -> str:
        letters, rest = "", self.column
        while rest:
            rest, letter = divmod(rest - 1, 26)
            letters = chr(ord("A") + letter) + letters
        return letters

    @property
    def address(self) -> str:
        return f"{self.letters}{self.row}"

    @property
    def place(self) -> str:
        return f"{self.tab}!{self.address}"

    def problem(self, code: str, **details: object) -> MalformedError:
        """A refusal or a warning that names this cell."""
        return MalformedError(code, tab=self.tab, cell=self.address, value=self.text, **details)


def column_number(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


@dataclass
class Tab:
    """Only cells that hold something are kept, so that a far-off cell costs no more than a near one."""

    name: str
    """The tab's name in a workbook, else the file's."""
    title: str = ""
    """The tab's name alone: renaming a file must not change its games."""
    lines: dict[int, Cells] = field(default_factory=dict)
    position: int = 0
    hidden: bool = False
    separator: str = ""
    """Empty in a workbook."""
    turned: bool = False

    def cell(self, line: int, column: int) -> Cell:
        """The cell with its place in the file, however the tab was turned or mirrored since."""
        text = self.lines[line].get(column, "") if line in self.lines else ""
        return (
            Cell(self.name, abs(column), line, text)
            if self.turned
            else Cell(self.name, line, abs(column), text)
        )

    @cached_property
    def turned_over(self) -> "Tab":
        lines: dict[int, Cells] = {}
        for number, line in self.lines.items():
            for column, text in line.items():
                lines.setdefault(column, {})[number] = text
        return replace(self, lines=dict(sorted(lines.items())), turned=not self.turned)

    def mirrored(self) -> "Tab":
        lines = {n: {-at: line[at] for at in reversed(line)} for n, line in self.lines.items()}
        return replace(self, lines=lines)


def in_bands(lines: dict[int, Cells], edges: Sequence[int]) -> list[dict[int, Cells]]:
    """Cut these lines from top to bottom, before each of these columns."""
    bands: list[dict[int, Cells]] = [{} for _ in range(len(edges) + 1)]
    for number, cells in lines.items():
        for at, text in cells.items():
            bands[bisect_right(edges, at)].setdefault(number, {})[at] = text
    return bands


class Budget:
    """What one file may cost. Every limit follows from the size that the caller allows."""

    def __init__(self, max_bytes: int = MAX_UPLOAD_BYTES) -> None:
        self.max_bytes = max_bytes
        self._limits = {
            "cells": max_bytes // 3,
            "lines": max_bytes // 100,
            "players": max_bytes // 160,
            "texts": max_bytes // 250,
            "tabs": max_bytes // 2500,
        }
        self._left = dict(self._limits)
        self._texts: dict[str, str] = {}

    def spend(self, kind: str, amount: int = 1) -> None:
        self._left[kind] -= amount
        if self._left[kind] < 0:
            raise MalformedError(f"too_many_{kind}", limit=self._limits[kind])

    def text(self, typed: str) -> str:
        """A cell's text on one printable line. Sheets repeat few texts, so each is cleaned and kept once."""
        if typed not in self._texts:
            if len(typed) > MAX_CELL_LENGTH:
                raise MalformedError("cell_too_long", limit=MAX_CELL_LENGTH)
            self.spend("texts")
            self._texts[typed] = tidy(typed)
        return self._texts[typed]

    def keep(self, tab: Tab, number: int, line: Cells) -> None:
        if line := {at: text for at, typed in line.items() if (text := self.text(typed))}:
            self.spend("lines")
            self.spend("cells", len(line))
            tab.lines[number] = line
