"""Time and memory of `check`, `advise` and `arena`, for some work and for ten times as much."""

import gzip
import os
import subprocess
import tempfile
import time
from pathlib import Path

from cardtable.games import make_game
from tests.support import COMMAND, random_match


def measure(*arguments):
    start = time.perf_counter()
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    _, status, usage = os.wait4(subprocess.Popen([*COMMAND, *map(str, arguments)], **quiet).pid, 0)
    assert status == 0
    return f"{time.perf_counter() - start:.1f} s, {usage.ru_maxrss / 1024:.0f} MB"


if __name__ == "__main__":
    log = (Path(os.environ["CARDTABLE_CORPUS"]) / "jass-kit-log.txt").read_bytes().strip() + b"\n"
    with tempfile.TemporaryDirectory() as folder:
        for hands in (20_000, 200_000):
            with gzip.open(path := Path(folder) / "log.gz", "wb", 1) as file:
                for _ in range(hands // len(log.splitlines())):
                    file.write(log)
            print(f"check, {hands} hands of a jass-kit log:", measure("check", path, "--json"))
        matches = (random_match(make_game("jass"), seed=seed) for seed in range(200))
        lines = [each.rewound(n % 36).record.to_json() + "\n" for n, each in enumerate(matches)]
        for count in (2_000, 20_000):
            (path := Path(folder) / "positions").write_text("".join(lines) * (count // len(lines)))
            print(f"advise, {count} Jass positions:", measure("advise", path, "--json", "--seed=1"))
    for deals, jobs in ((1000, 1), (10_000, 1), (10_000, 2)):
        took = measure("arena", "jass", "hard", "hard", "--deals", deals, "--jobs", jobs)
        print(f"arena jass hard hard, {2 * deals} hands, {jobs} jobs:", took)
