"""Feed each reader spoilt files, then files built to be costly, under a cap on memory.

python -m benchmarks.fuzz [--rounds 2000] [--seed 1] [--only rules]
"""

import argparse
import multiprocessing
import os
import random
import resource
import tempfile
import traceback
from collections import Counter
from functools import partial

from tests.fuzz import costly, mutants, readers
from yam.store import open_database

CAP_BYTES = 1024**3


def cpu_s():
    return sum(os.times()[:4])


def peak_mb(whose=resource.RUSAGE_SELF):
    return resource.getrusage(whose).ru_maxrss // 1024


def fuzz(name, make, read, seeds):
    outcomes, slowest_s, inputs = Counter(), 0, []
    for seed in seeds:
        inputs.append(given := make(random.Random(seed)))
        before_s = cpu_s()
        try:
            outcomes[read(given)] += 1
        except Exception as error:
            where = traceback.extract_tb(error.__traceback__)[-1]
            fault = f"FAULT {type(error).__name__} in {where.name}:{where.lineno}"
            if not outcomes[fault]:
                print(f"{name}, seed {seed}:", *traceback.format_exception(error, limit=-3), flush=True)
            outcomes[fault] += 1
        slowest_s = max(slowest_s, cpu_s() - before_s)
    print(f"{name}: {len(seeds)} inputs, slowest {slowest_s:.2f} s of CPU, {dict(outcomes.most_common())}")
    return inputs


def read_costly(kind, name, content):
    with tempfile.TemporaryDirectory() as folder, open_database(f"{folder}/yam.db") as database:
        read = {
            "backup": partial(readers.read_backup, database),
            "backup on a phone": lambda content: readers.read_on_a_phone([content])[0][0],
            "rule file": readers.read_rule_file,
            "link": readers.read_link,
            "link on a phone": lambda text: readers.read_on_a_phone(links=[text])[1][0],
            "workbook": readers.read_workbook,
        }[kind]
        before_s, before_mb = cpu_s(), peak_mb()
        outcome = read(content)
        more_mb = max(peak_mb() - before_mb, peak_mb(resource.RUSAGE_CHILDREN) - before_mb, 0)
        print(
            f"{kind}, {name}: {outcome} in {cpu_s() - before_s:.2f} s of CPU, {more_mb} MB more", flush=True
        )


def try_costly():
    """Each in a process of its own, which tells its peak."""
    kinds = {"backup": costly.BACKUPS, "rule file": costly.RULE_FILES, "link": costly.LINKS}
    kinds |= {
        "backup on a phone": costly.BACKUPS,
        "link on a phone": costly.LINKS,
        "workbook": costly.WORKBOOKS,
    }
    for kind, files in kinds.items():
        for name, make in files.items():
            process = multiprocessing.get_context("fork").Process(
                target=read_costly, args=(kind, name, make())
            )
            process.start()
            process.join()


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", nargs="+", default=["rules", "links", "backups", "workbooks", "costly"])
    options = parser.parse_args()
    seeds = range(options.seed, options.seed + options.rounds)
    os.environ["NODE_OPTIONS"] = "--max-old-space-size=256"
    resource.setrlimit(resource.RLIMIT_DATA, (CAP_BYTES, CAP_BYTES))
    if "rules" in options.only:
        fuzz("rules", mutants.rule_file, readers.read_rules, seeds)
    if "links" in options.only:
        links = fuzz("links", mutants.link, readers.read_link, seeds)
        on_phone = readers.read_on_a_phone(links=links)[1]
        differing = [
            text for text, code in zip(links, on_phone, strict=True) if readers.read_link(text) != code
        ]
        print(f"links on a phone: {len(differing)} outcomes differ", differing[:3])
    if "backups" in options.only:
        with tempfile.TemporaryDirectory() as folder, open_database(f"{folder}/yam.db") as database:
            backups = fuzz("backups", mutants.backup_file, partial(readers.read_backup, database), seeds)
        print("backups on a phone:", dict(Counter(readers.read_on_a_phone(backups)[0]).most_common()))
    if "workbooks" in options.only:
        fuzz("workbooks", mutants.workbook, readers.read_workbook, seeds[: options.rounds // 4])
    print(f"Peak memory: {peak_mb()} MB", flush=True)
    if "costly" in options.only:
        try_costly()


if __name__ == "__main__":
    main()
