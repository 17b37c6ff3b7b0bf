"""Damaged and oversized files get a refusal, in little memory, and nothing else."""

import io
import random
import sys
import tracemalloc
import zipfile

import pytest

from tests.paper.samples import CASES, ENGLISH, FRENCH, as_csv, as_xlsx, game, grid, house, player, refusal
from tests.paper.test_layouts import LAYOUTS
from tests.paper.test_totals import LONG, WIDE
from yam.paper import MAX_UPLOAD_BYTES, read_games, write_csv
from yam.rules import YamError

A = player("Zoé")
WORKBOOK = as_xlsx({"Yam": grid(A)})
TAB = "xl/worksheets/sheet1.xml"


def edited(edit, part=TAB, workbook=WORKBOOK):
    file = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(workbook)) as old,
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in old.namelist():
            new.writestr(name, edit(old.read(name)) if name == part else old.read(name), compresslevel=1)
    return file.getvalue()


def with_rows(rows):
    return edited(lambda xml: xml.replace(b"</sheetData>", rows + b"</sheetData>"))


FAR = b'<row r="1048576"><c r="CC1048576"><v>1</v></c></row>'
REFUSED = {
    "file_too_large": lambda: b"1" * (MAX_UPLOAD_BYTES + 1),
    "too_many_unpacked_bytes": lambda: with_rows(b" " * 53_000_000),
    "damaged_workbook": lambda: WORKBOOK[:2000],
    "workbook_too_wide": lambda: with_rows(FAR),
    "line_too_long": lambda: b";" * 1_000_000,
    "cell_too_long": lambda: b"a" * 100_000,
    "open_quote": lambda: as_csv(grid(A)) + b'"Revanche\n' + as_csv(grid(A)),
    "too_many_sums": lambda: as_csv(grid(A) + [["Total", 1]] * 200),
    "other_format": lambda: b"%PDF-1.7",
    "no_games": lambda: b"",
}


@pytest.mark.slow
@pytest.mark.parametrize("code", REFUSED)
def test_a_file_past_a_limit_is_refused_in_little_memory(code):
    content = REFUSED[code]()
    read_games(WORKBOOK, "warm-up.xlsx")
    tracemalloc.start()
    try:
        error, peak = refusal(content), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert error.code == code
    assert peak < 16_000_000


@pytest.mark.parametrize(
    ("code", "content"),
    [
        ("too_many_cells", (b"1;" * 40 + b"\n") * 900),
        ("too_many_texts", b"".join(b"a%d\n" % n for n in range(500))),
        ("too_many_lines", b"1\n" * 2000),
        ("too_many_players", b"Nom;Total\n" + b"Zoe;600\n" * 700),
        ("too_many_tabs", as_xlsx({f"t{n}": [] for n in range(41)})),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_limits_follow_the_size_allowed(code, content):
    assert refusal(content, max_bytes=100_000).code == code


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux bounds a process's memory.")
def test_a_workbook_that_asks_for_gigabytes_in_a_way_that_we_do_not_check_is_stopped():
    assert refusal(with_rows(FAR.replace(b"<c r", b"<c  r"))).code == "workbook_too_heavy"


def test_a_huge_declared_size_and_far_off_empty_cells_cost_nothing():
    far = b'<row r="1048576"><c r="XFD1048576" s="0"/></row>'
    content = edited(lambda xml: xml.replace(b"A1:E13", b"A1:XFD1048576"), workbook=with_rows(far))
    assert read_games(content, "yam.xlsx").games[0].players == (A,)


@pytest.mark.parametrize(("typed", "code"), [("=H1*6", "unsaved_formula"), ("#REF!", "not_a_score")])
def test_an_error_or_a_formula_with_no_saved_value_does_not_pass_for_a_struck_box(typed, code):
    rows = grid(A)
    rows[6][1] = typed
    error = refusal(as_xlsx({"Yam": rows}))
    assert (error.code, error.details["cell"], error.details["value"]) == (code, "B7", typed)


def test_a_formula_is_read_by_its_saved_value():
    rows = grid(A)
    rows[6][1] = "=H1*6"
    saved = b"<f>H1*6</f><v>%d</v>" % A.sheet["libre.6"]
    content = edited(
        lambda xml: xml.replace(b"<f>H1*6</f><v></v>", saved).replace(b"<f>H1*6</f><v />", saved),
        workbook=as_xlsx({"Yam": rows}),
    )
    assert read_games(content, "yam.xlsx").games[0].players == (A,)


def survives(content, **options):
    """Whether the file reads. Either way, all that is said of it has its sentence."""
    try:
        said, games = (reading := read_games(content, "fuzz", **options)).warnings, reading.games
    except YamError as error:
        said, games = [error], ()
    assert all(not ENGLISH.explain(error).startswith(error.code) for error in said)
    assert all(one.total == one.sheet.total for found in games for one in found.players if one.sheet)
    return bool(games)


def shuffled(rows, dice, texts):
    rows = [list(row) or [""] for row in rows]
    for _ in range(dice.randint(1, 6)):
        row, action = dice.choice(rows), dice.randrange(6)
        at = dice.randrange(len(row))
        if action < 3:
            row[at] = dice.choice(texts)
        elif action == 3:
            rows.insert(dice.randrange(len(rows)), list(row))
        elif action == 4 and len(rows) > 1:
            rows.remove(row)
        else:
            for line in dice.choice([rows, [row]]):
                line.insert(at, dice.choice(["", *line]))
    return rows


@pytest.mark.slow
def test_sheets_with_cells_changed_at_random(rounds=120):
    dice = random.Random(1)
    export = write_csv([game("Zoé", "Léa"), game("Zoé", rules=house())], FRENCH).decode().splitlines()
    samples = [rows for rows, _ in LAYOUTS.values()] + [WIDE, LONG, [line.split(";") for line in export]] * 4
    words = sorted({cell for rows in samples for row in rows for cell in row if isinstance(cell, str)})
    texts = words + ["", 0, 3, 600, "X", "\u200b", "é" * 50, "99/99/99", "Règles"] * 10
    read = [
        survives(as_csv(shuffled(dice.choice(samples), dice, texts)), unfinished=n % 2) for n in range(rounds)
    ]
    assert 0.05 < sum(read) / rounds < 0.95


@pytest.mark.slow
def test_files_with_bytes_changed_at_random(rounds=24):
    dice = random.Random(2)
    workbook = (CASES / "family-workbook.xlsx").read_bytes()
    parts = zipfile.ZipFile(io.BytesIO(workbook)).namelist()

    def damaged(content):
        content = bytearray(content)
        for _ in range(dice.randint(1, 3)):
            content[dice.randrange(len(content))] = dice.choice([dice.randrange(256), *b'019-"e'])
        return bytes(content)

    files = [path.read_bytes() for path in sorted(CASES.iterdir())]
    read = [survives(damaged(dice.choice(files))) for _ in range(rounds)]
    read += [survives(edited(damaged, dice.choice(parts), workbook)) for _ in range(rounds // 2)]
    assert 0.05 < sum(read) / len(read) < 0.95
