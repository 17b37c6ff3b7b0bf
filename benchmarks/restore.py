"""Restore a club of played games through the import page, while another club prints and reads its history.

python -m benchmarks.restore [--games 700]
"""

import argparse
import io
import statistics
import tempfile
import time
import zipfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.launch import launch_chromium, new_page
from tests.club.playing import REINES, play, start
from tests.serving import Server
from yam.club.imports.archive import write_archive
from yam.store.clubs import Belongings

HOUR_MS = 3600 * 1000


def archive(games):
    """A few games, moved in time so as to be many."""
    records = [play(start(["Zoé", "Inès", "Maud"], REINES)).record.to_dict() for _ in range(5)]

    def moved(number):
        record = records[number % len(records)]
        events = [{**event, "at": event["at"] - number * HOUR_MS} for event in record["events"]]
        return None, {**record, "events": events}

    return write_archive(Belongings("Les reines"), map(moved, range(games)))


def watch(page, server, step):
    """Until the page has done, time what the other club asks for."""
    began, waits = time.monotonic(), []
    while not waits or page.inner_text("#working"):
        for path in ("/print/sheet.pdf", "/club/results"):
            waits.append(server.client.get(path).raise_for_status().elapsed.total_seconds())
        page.wait_for_timeout(4000)
    said = page.inner_text("#importing > [role=alert]") or page.inner_text("#outcome")
    print(f"{step}: {time.monotonic() - began:.0f} s. {said}")
    print(
        f"  The other club waited {statistics.median(waits):.2f} s at the median, {max(waits):.2f} s at most."
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=700)
    games = parser.parse_args().games
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        (file := Path(folder, "club.zip")).write_bytes(archive(games))
        print(f"{games} games, {file.stat().st_size / 2**20:.1f} MB", flush=True)
        server, browser = Server(Path(folder, "home")).start(), launch_chromium(playwright)
        try:
            server.new_game(rules="simple", dice="real").finish()
            server.client.get("/print/sheet.pdf")  # Its worker starts.
            page = new_page(browser, server.port, (360, 720), "en")
            page.goto("/club/import")
            page.set_input_files("[name=file]", file)
            watch(page, server, "Preview")
            page.click("#confirm")
            watch(page, server, "Import")
            cookies = "; ".join(f"{one['name']}={one['value']}" for one in page.context.cookies())
            answer = server.client.get("/club/export.zip", headers={"Cookie": cookies}, timeout=200)
            exported = len(zipfile.ZipFile(io.BytesIO(answer.raise_for_status().content)).namelist()) - 1
            print(f"Export: {answer.elapsed.total_seconds():.0f} s, {exported} games")
        finally:
            browser.close()
            server.close()


if __name__ == "__main__":
    main()
