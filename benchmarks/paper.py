"""Writing a large club as CSV and XLSX and reading it back, and printing the sheet, in CPU time."""

import argparse
import datetime
import os
import random

from yam.i18n import language
from yam.paper import MAX_FILE_BYTES, PaperGame, PaperPlayer, blank_pdf, read_games, write_csv, write_xlsx
from yam.rules import Sheet, built_in_rules


def club(count):
    dice, rules = random.Random(1), built_in_rules("reines")

    def player(name):
        sheet = Sheet(rules, {box.name: dice.choice(box.row.possible_points) for box in rules.boxes})
        return PaperPlayer(name, sheet, sheet.total)

    days = (datetime.date(1990, 1, 1) + datetime.timedelta(number) for number in range(count))
    return tuple(PaperGame(rules, tuple(map(player, ("Zoé", "Hélène", "Inès"))), date=day) for day in days)


def timed(action, *arguments, **options):
    start = sum(os.times()[:4])  # With the process that opens a workbook.
    return action(*arguments, **options), sum(os.times()[:4]) - start


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    games, french = club(parser.parse_args().games), language("fr")
    for write in (write_csv, write_xlsx):
        content, writing = timed(write, games, french)
        reading, seconds = timed(read_games, content, "club", max_bytes=MAX_FILE_BYTES)
        if reading.games != games:
            raise SystemExit(f"{write.__name__}: the games did not read back")
        print(f"{write.__name__}: {len(content) / 1e6:.1f} MB, write {writing:.1f} s, read {seconds:.1f} s")
    blank_pdf(games[0].rules, french)  # loads reportlab
    pdf, seconds = timed(blank_pdf, games[0].rules, french)
    print(f"blank_pdf: {len(pdf) / 1e3:.0f} kB in {seconds * 1000:.0f} ms")


if __name__ == "__main__":
    main()
