"""How long the chores of a club of 10,000 games take, and whether they delay a table.

Run: python -m benchmarks.club [--games N] [--database URL]
"""

import argparse
import datetime
import random
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from tests.serving import Server, greedy_move
from yam.club.house_rules import save_rules
from yam.club.imports import importing
from yam.club.imports.sources import Upload
from yam.club.members.devices import Device, found
from yam.i18n import language
from yam.live.times import wall_ms
from yam.paper import MAX_FILE_BYTES, PaperGame, PaperPlayer, write_csv
from yam.rules import Sheet, built_in_rules, rules_from_dict
from yam.store import open_database

NAMES = [
    "Hélène",
    "Helene",
    "Zoé",
    "Zozo",
    "Inès",
    "Odile",
    "Margot",
    "Maggie",
    "Léa",
    "Chloé",
    "Anne",
    "Lou",
]
HOUSE_RULES = [
    rules_from_dict(
        {"name": f"Bonus {points}", "base": "reines", "bonus": {"points": points, "threshold": 60}}
    )
    for points in (35, 40, 50)
]
KEY = "benchmark"


def spreadsheet(games, seed):
    """Whole four-column sheets of three players, 85 % of them under the same rules."""
    chance, papers = random.Random(seed), []
    for number in range(games):
        rules = chance.choices([built_in_rules("reines"), *HOUSE_RULES], [17, 1, 1, 1])[0]
        sheets = [
            Sheet(rules, {box.name: chance.choice(box.row.possible_points) for box in rules.boxes})
            for _ in range(3)
        ]
        names = chance.sample(NAMES[chance.randrange(2) :: 2], 3)
        players = tuple(
            PaperPlayer(name, sheet, sheet.total) for name, sheet in zip(names, sheets, strict=True)
        )
        papers.append(
            PaperGame(rules, players, date=datetime.date(2010, 1, 1) + datetime.timedelta(number // 3))
        )
    return write_csv(papers, language("fr"))


def fill(address, games):
    upload = Upload(spreadsheet(games, seed=1), "club.csv", MAX_FILE_BYTES, language("fr"), wall_ms())
    with open_database(address) as database:
        club_id, started = found(database, Device(KEY), 0).club_id, time.perf_counter()
        for rules in HOUSE_RULES:
            save_rules(database, club_id, rules)
        report = importing.import_games(database, club_id, importing.read_upload(database, club_id, upload))
    print(f"Importing {len(report.outcomes)} games: {time.perf_counter() - started:.1f} s")


def timed_ms(send, *arguments, **options):
    started = time.perf_counter()
    send(*arguments, **options).raise_for_status()
    return 1000 * (time.perf_counter() - started)


def time_moves(server, title, chore):
    """Play at another table for as long as the chore lasts."""
    state, moves = {"active": []}, []
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(timed_ms, chore)
        while not running.done():
            if not state["active"]:
                game = server.new_game(dice="real")
                state = game.state()
            started = time.perf_counter()
            state = game.do(**greedy_move(state))
            moves.append(1000 * (time.perf_counter() - started))
            time.sleep(0.02)
    moves.sort()
    figures = (running.result() / 1000, statistics.median(moves), moves[len(moves) * 99 // 100])
    print("{:24}{:10.1f}{:14.0f}{:12.0f}".format(title, *figures))


def time_chores(server):
    client, file = server.client, {"file": ("more.csv", spreadsheet(1000, seed=2))}
    chores = {
        "No chore": lambda: time.sleep(3) or client.get("/healthz"),
        "Open the board": lambda: client.get("/club/results"),
        "Merge two players": lambda: client.post("/club/player/merge", json={"name": "Lou", "to": "Léa"}),
        "Upload 1,000 games": lambda: client.post("/club/import", files=file),
        **{
            f"Export {kind}": lambda kind=kind: client.get(f"/club/export.{kind}")
            for kind in ("csv", "xlsx", "zip")
        },
    }
    print(f"\n{'Chore':24}{'Seconds':>10}{'Move p50, ms':>14}{'p99, ms':>12}")
    for title, chore in chores.items():
        time_moves(server, title, chore)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--database", help="An empty one. By default, a temporary SQLite file.")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        address = arguments.database or str(Path(home, "yam.db"))
        fill(address, arguments.games)
        server = Server(home, "--database", address)
        try:
            client = server.start().client
            client.timeout = 240
            client.headers["Cookie"] = f"yam_club={KEY}"
            for name, kept in (("Zozo", "Zoé"), ("Maggie", "Margot")):
                client.post("/club/player/merge", json={"name": name, "to": kept}).raise_for_status()
            time_chores(server)
        finally:
            server.close()


if __name__ == "__main__":
    main()
