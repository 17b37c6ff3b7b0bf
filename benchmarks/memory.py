"""The memory of a server and its workers, with the best bot loaded: python -m benchmarks.memory

It is measured on a first run, when the workers have just compiled the solver, and on a later one.
"""

import tempfile

import psutil

from tests.serving import Server


def report(server, moment):
    process = psutil.Process(server.process.pid)
    sizes = [member.memory_full_info() for member in (process, *process.children())]
    parts = " + ".join(f"{size.rss / 1e6:.0f}" for size in sizes)
    resident, shared_once = (sum(getattr(size, kind) for size in sizes) / 1e6 for kind in ("rss", "pss"))
    print(f"{moment}: {parts} = {resident:.0f} MB resident, {shared_once:.0f} MB counting shared pages once")


def main():
    with tempfile.TemporaryDirectory() as home:
        for run in ("First run", "Later run"):
            server = Server(home, "--bot-pace", "0", env={"NUMBA_CACHE_DIR": f"{home}/compiled"})
            try:
                host = server.start().new_game(bots=["queen"])
                host.finish()
                report(server, f"{run}, after a game")
                server.client.get(f"{host.path}/review").raise_for_status()
                report(server, f"{run}, after its review")
            finally:
                server.close()


if __name__ == "__main__":
    main()
