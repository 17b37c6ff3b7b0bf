"""Open a backup on a phone, save it again, restore it into a club through the import page, and send one more.

python -m benchmarks.backups [--games 500 5000] [--only phone|club|old]
"""

import argparse
import json
import random
import statistics
import subprocess
import sys
import tempfile
import threading
import time
import zipfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import sync_playwright

from tests.browser.launch import launch_chromium, new_page
from tests.browser.static_host import StaticHost
from tests.club.playing import REINES, start
from tests.programs import find_program
from tests.serving import Server
from yam.table import Command
from yam.web.kits import kit_of

HOUR_MS = 3600 * 1000
LONGEST_WAIT_MS = 3600 * 1000
MB = 1e6


def played_record(seed):
    """Three players, who mostly use their three throws."""
    game, chance = start(["Zoé", "Inès", "Maud"], REINES), random.Random(seed)
    while game.table.active:
        (seat,), at_ms = game.table.active, game.table.at_ms + chance.randrange(500, 3000)
        position = game.table.seats[seat].position
        if not position.throws:
            command = Command("throw", seat)
        elif position.can_hold and chance.random() < 0.85:
            command = Command(
                "throw", seat, hold=tuple(sorted(chance.sample(range(5), chance.randint(1, 4))))
            )
        else:
            command = Command("write", seat, box=chance.choice(list(position.legal)))
        game = game.play(command, at_ms=at_ms)
    return game.record.to_dict()


def games(numbers):
    """A few games, moved in time so as to be many. Gives each one's id and record."""
    records = [played_record(seed) for seed in range(20)]
    for number in numbers:
        record = records[number % len(records)]
        events = [{**event, "at": event["at"] - number * HOUR_MS} for event in record["events"]]
        yield f"{number:022}", {**record, "events": events}


def compact(data):
    return json.dumps(data, separators=(",", ":"))


def write_backup(path, count):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("yam-phone/rules/reines.json", compact(kit_of(REINES)))
        for game_id, record in games(range(count)):
            archive.writestr(f"games/{game_id}.json", compact({"id": game_id, **record}))


def write_old_backup(path, count):
    with path.open("w", encoding="utf-8") as file:
        file.write('{"yam_backup": 1, "games": [')
        for place, (game_id, record) in enumerate(games(range(count))):
            file.write(("," if place else "") + "\n" + compact({"id": game_id, "record": record}))
        file.write(f'\n], "rule_sets": [\n{compact(kit_of(REINES))}\n]}}\n')


@contextmanager
def measured(step, count, root):
    """The time, and the processor time and proportional memory of a process and its children."""
    cpu_s, samples, done = {}, [], threading.Event()

    def sample():
        sizes, pages = [], []
        for process in [root, *root.children(recursive=True)]:
            with suppress(psutil.Error):
                if process.name() != "node" and process != psutil.Process():
                    sizes.append(process.memory_full_info().pss)
                    pages += sizes[-1:] if "--type=renderer" in process.cmdline() else []
                    cpu_s[process.pid] = sum(process.cpu_times()[:2])
        samples.append((sum(sizes), max(pages, default=0)))

    def watch():
        while not done.wait(0.5):
            sample()

    sample()
    cpu_before, began = sum(cpu_s.values()), time.monotonic()
    (watcher := threading.Thread(target=watch)).start()
    try:
        yield
    finally:
        seconds = time.monotonic() - began
        done.set()
        watcher.join()
    sample()
    total, page = (max(sizes) / MB for sizes in zip(*samples, strict=True))
    print(
        f"  {step}: {seconds:.1f} s, {1000 * seconds / count:.1f} ms a game "
        f"({1000 * (sum(cpu_s.values()) - cpu_before) / count:.1f} of CPU). "
        f"Memory: {samples[0][0] / MB:.0f} MB before, {total:.0f} at most"
        + f", of which the page {page:.0f}"
        * bool(page),
        flush=True,
    )


def on_a_phone(playwright, folder, backup, count):
    """The browser has a profile on disk. Without one it would hold its whole database in memory."""
    host = StaticHost(folder / "www")
    host.publish()
    browser = playwright.chromium.launch_persistent_context(
        folder / f"profile-{backup.suffix[1:]}",
        executable_path=find_program("chromium-headless-shell", "chromium"),
        args=["--no-proxy-server", "--disable-gpu"],
        locale="en",
        service_workers="block",
    )
    try:
        page = browser.pages[0]
        page.set_default_timeout(LONGEST_WAIT_MS)
        page.goto(f"{host.start().url}history.html")
        with measured("Open", count, psutil.Process()):
            page.set_input_files("#load input", backup)
            page.wait_for_selector("#outcome.success, #outcome.error")
        assert page.inner_text("#outcome") == f"{count} games added.", page.inner_text("#outcome")
        page.reload()
        page.wait_for_selector("#games > li")
        with measured("Save", count, psutil.Process()), page.expect_download() as saving:
            page.click("#save")
        saved = Path(saving.value.path())
        with zipfile.ZipFile(saved) as archive:
            assert sum(name.startswith("games/") for name in archive.namelist()) == count
        size = saved.stat().st_size
        print(f"  The file: {size / MB:.1f} MB, {size / count / 1000:.1f} kB a game")
    finally:
        browser.close()
        host.stop()


def in_a_club(playwright, folder, backup, count):
    server, browser = Server(folder / "home").start(), launch_chromium(playwright)
    try:
        page = new_page(browser, server.port, (360, 720), "en")
        page.set_default_timeout(LONGEST_WAIT_MS)
        page.goto("/club/import")
        with measured("Restore, preview included", count, psutil.Process(server.process.pid)):
            page.set_input_files("[name=file]", backup)
            page.click("#confirm")
            page.wait_for_selector("#past li")
            page.wait_for_selector("#confirm", state="hidden")
        cookies = {"Cookie": "; ".join(f"{one['name']}={one['value']}" for one in page.context.cookies())}
        (past,) = server.client.get("/club/import/past", headers=cookies).json()
        assert past["games"] == count
        waits = []
        for game_id, record in games(range(count, count + 21)):
            body = {"yam_backup": 1, "games": [{"id": game_id, "record": record}]}
            answer = server.client.post("/club/import/phone", json=body, headers=cookies)
            assert answer.json() == {"games": {game_id: "added"}}
            waits.append(answer.elapsed.total_seconds())
        print(f"  Send one more: {1000 * statistics.median(waits):.0f} ms")
    finally:
        browser.close()
        server.close()


def by_command(folder, backup, count):
    command = [sys.executable, "-m", "yam", "import", backup, "--database", folder / "old.db", "--json"]
    with measured("yam import", count, psutil.Process()):
        assert json.loads(subprocess.check_output(command))["added"] == count


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, nargs="+", default=[500, 5000])
    parser.add_argument("--only", choices=["phone", "club", "old"])
    arguments = parser.parse_args()
    for count in arguments.games:
        with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
            folder = Path(name)
            if arguments.only != "old":
                write_backup(backup := folder / "yam.zip", count)
                print(f"{count} games", flush=True)
                for step in {"phone": [on_a_phone], "club": [in_a_club]}.get(
                    arguments.only, [on_a_phone, in_a_club]
                ):
                    step(playwright, folder, backup, count)
            else:
                write_old_backup(backup := folder / "yam.json", count)
                print(
                    f"{count} games in the JSON of version 1.1: {backup.stat().st_size / MB:.0f} MB",
                    flush=True,
                )
                by_command(folder, backup, count)
                on_a_phone(playwright, folder, backup, count)


if __name__ == "__main__":
    main()
