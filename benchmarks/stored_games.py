"""Start-up and a move, with few stored games and with many: python -m benchmarks.stored_games [COUNT]

The games are copies of one finished three-player game, each with its own random id, events and receipts.
20,000 of them take about 2 GB in the temporary folder.
"""

import os
import sqlite3
import statistics
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from benchmarks.load import stored_game
from benchmarks.phones import script
from tests.serving import Server, greedy_move
from yam.store import open_database

COPIES = """
PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;
CREATE TEMP TABLE model AS SELECT seq, data, hex(randomblob(11)) AS key FROM events;
WITH RECURSIVE numbers(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM numbers WHERE n < {count})
INSERT INTO games (id, watch_id, seq, status, created_ms, secret, rules)
SELECT hex(randomblob(11)), hex(randomblob(11)), seq, status, created_ms, secret, rules
FROM numbers, games WHERE games.id = '{model}';
CREATE TEMP TABLE copies AS SELECT id FROM games WHERE id != '{model}' ORDER BY id;
CREATE TEMP TABLE keys AS SELECT key FROM model ORDER BY key;
INSERT INTO events SELECT id, seq, data FROM copies CROSS JOIN model;
INSERT INTO receipts SELECT id, key, key FROM copies CROSS JOIN keys;
INSERT INTO grants SELECT id, player, token_hash FROM copies CROSS JOIN grants WHERE game_id = '{model}';
"""


def measure(count):
    with tempfile.TemporaryDirectory() as home:
        path = Path(home, "yam.db")
        with open_database(str(path)) as database:
            model, _ = stored_game(database, script()[1])
        with closing(sqlite3.connect(path)) as connection:
            connection.executescript(COPIES.format(count=count, model=model))
        with path.open("rb+") as file:
            os.fsync(file.fileno())
        server, starts_s, moves_s = Server(home), [], []
        for _ in range(5):
            began_s = time.perf_counter()
            server.start()
            starts_s.append(time.perf_counter() - began_s)
            host = server.new_game("ABC")
            state = host.state()
            while state["active"]:
                began_s = time.perf_counter()
                state = host.do(**greedy_move(state))
                moves_s.append(time.perf_counter() - began_s)
            server.stop()
        server.close()
        start_s, move_s = statistics.median(starts_s), statistics.median(moves_s)
        megabytes = path.stat().st_size / 1e6
        print(f"{count} games, {megabytes:.0f} MB: start {start_s:.2f} s, move {move_s * 1000:.2f} ms")
        return start_s, move_s


if __name__ == "__main__":
    few, many = measure(100), measure(int(sys.argv[1]) if sys.argv[1:] else 20_000)
    print(f"Ratios: start {many[0] / few[0]:.2f}, move {many[1] / few[1]:.2f}")
