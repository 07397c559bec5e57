"""The numbers in docs/findings.md that are not means of a measure. They come from the table of a sweep.

usage: analyze.py trio|survivors|bursts TABLE.csv
"""

import csv
import math
import os
import subprocess
import sys
from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from itertools import groupby
from pathlib import Path
from statistics import fmean, stdev

Row = dict[str, str]
Figures = dict[str, float]

DROVE = os.environ.get("DROVE", "drove")
Z = 1.96
FALL_STEPS = 100  # the longest that a fall of `crowded` may take


def trio(_table: Path, rows: list[Row]) -> Figures:
    return {"lost a member": any(int(row["clusters"]) > 1 for row in rows)}


def drove(*words: str, given: str = "") -> str:
    return subprocess.run([DROVE, *words], input=given, stdout=subprocess.PIPE, text=True, check=True).stdout


def survivors(table: Path, rows: list[Row]) -> Figures:
    """Plays the run again, for its last state."""
    scenario = drove("sweep", f"{table}.scenario.yaml", "--show-run", rows[0]["run"])
    animals = list(csv.DictReader(drove("run", "/dev/stdin", "--final", "-", "--quiet", given=scenario).splitlines()))
    figures = {channel: fmean(float(animal[channel]) for animal in animals) for channel in "rgb"}
    figures["near the left"] = fmean(float(animal["x"]) <= 100 for animal in animals)
    figures["near the right"] = fmean(float(animal["x"]) >= 1536 - 100 for animal in animals)
    return figures


def fall_rate(rows: list[Row], is_fall: Callable[[float, float], bool]) -> float:
    """In 1,000 steps. `is_fall` gets the recent peak and the present share; after a fall, the search starts afresh."""
    recent: deque[tuple[int, float]] = deque()
    count = 0
    for row in rows:
        step, crowded = int(row["step"]), float(row["crowded"])
        recent.append((step, crowded))
        while recent[0][0] < step - FALL_STEPS:
            recent.popleft()
        if is_fall(max(share for _, share in recent), crowded):
            count += 1
            recent.clear()
    return 1000 * count / int(rows[-1]["step"])


def bursts(_table: Path, rows: list[Row]) -> Figures:
    return {
        "crowded": fmean(float(row["crowded"]) for row in rows[len(rows) // 2 :]),
        "bursts": fall_rate(rows, lambda peak, now: peak >= max(0.2, 2 * now)),
        "dips": fall_rate(rows, lambda peak, now: round(peak - now, 9) >= 0.1),
    }


def interval(values: list[float]) -> str:
    """95%: Wilson's for a share of runs, and otherwise Student's, with t from a series that is good from 5 runs up."""
    count, mean = len(values), fmean(values)
    if isinstance(values[0], bool):
        middle, spread = mean + Z * Z / (2 * count), Z * math.sqrt((mean * (1 - mean) + Z * Z / (4 * count)) / count)
        low, high = (abs(middle + sign * spread) / (1 + Z * Z / count) for sign in (-1, 1))
        return f"{sum(values)} of {count} ({low:.1%} to {high:.1%})"
    if count < 5:
        return f"{mean:.3f}"
    student = Z + (2.372 + (2.822 + 2.556 / (count - 1)) / (count - 1)) / (count - 1)
    return f"{mean:.3f} ± {student * stdev(values) / math.sqrt(count):.3f}"


def report(table: Path, rows: Iterable[Row], analysis: Callable[[Path, list[Row]], Figures]) -> None:
    for case, case_rows in groupby(rows, lambda row: row["case"]):
        columns = defaultdict(list)
        for _, run_rows in groupby(case_rows, lambda row: row["run"]):
            for name, value in analysis(table, list(run_rows)).items():
                columns[name].append(value)
        print(f"{case}: " + "; ".join(f"{name} {interval(values)}" for name, values in columns.items()))


def main() -> None:
    analyses = {"trio": trio, "survivors": survivors, "bursts": bursts}
    if len(sys.argv) != 3 or sys.argv[1] not in analyses:
        sys.exit(__doc__)
    table = Path(sys.argv[2])
    with table.open(newline="") as file:
        report(table, csv.DictReader(file), analyses[sys.argv[1]])


if __name__ == "__main__":
    main()
