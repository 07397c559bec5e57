"""Runs clang-tidy over several builds, without looking at the same code again for each."""

import argparse
import json
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

Entry = dict[str, str]  # one compilation, as compile_commands.json has it

# The macros that choose between versions of a file.
VARIANT = re.compile(r"-D(LANES_\w+|DIMS=\d)")
FINDING = re.compile(r"^(?=\S.*: error: )", re.MULTILINE)


def distinct_entries(builds: list[Path]) -> list[Entry]:
    """The compilations that show a file, or one of its variants, for the first time."""
    seen: set[tuple[str, str]] = set()
    entries = []
    for build in builds:
        for entry in json.loads((build / "compile_commands.json").read_text()):
            shown = {(entry["file"], variant) for variant in ["", *VARIANT.findall(entry["command"])]}
            if not shown <= seen:
                seen |= shown
                entries.append(entry)
    return entries


def complaints(entry: Entry) -> list[str]:
    """Each finding, with the lines and notes that follow it."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "compile_commands.json").write_text(json.dumps([entry]))
        command = ["clang-tidy", "--quiet", "-p", folder, "--extra-arg=-Wno-unknown-warning-option", entry["file"]]
        result = subprocess.run(command, capture_output=True, text=True, check=False)
    if result.returncode == 0:
        return []
    return FINDING.split(result.stdout or f"clang-tidy failed on {entry['file']}\n{result.stderr}")


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("builds", nargs="+", type=Path, help="folders with a compile_commands.json")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--only", default="", help="only the files whose path matches this regular expression")
    arguments = parser.parse_args()
    entries = [entry for entry in distinct_entries(arguments.builds) if re.search(arguments.only, entry["file"])]
    with ThreadPoolExecutor(arguments.jobs) as pool:
        results = list(pool.map(complaints, entries))
    findings = {text.partition("\n")[0]: text for result in results for text in result}  # a header's only once
    print(*findings.values(), sep="", end="")
    print(f"clang-tidy: {results.count([])} of {len(results)} compilations are clean")
    return 0 if results and not any(results) else 1


if __name__ == "__main__":
    sys.exit(main())
