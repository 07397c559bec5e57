"""What the benchmark ran on."""

import json
import os
import platform
import shutil
import subprocess
from pathlib import Path

BENCH = Path(__file__).resolve().parent


def processor_fact(name: str) -> str:
    """A line of Linux's description of the processor, or nothing."""
    path = Path("/proc/cpuinfo")
    lines = path.read_text().splitlines() if path.exists() else []
    return next((line.partition(":")[2].strip() for line in lines if line.startswith(name)), "")


def processors() -> list[int]:
    """Those that this process may run on."""
    return sorted(os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else range(os.cpu_count() or 1))


def memory_bytes() -> int:
    return os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")


def output_of(*command: str | Path) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()


def hardware() -> str:
    facts = [processor_fact("model name") or platform.machine(), f"{len(processors())} processors"]
    facts += [f"{memory_bytes() / 2**30:.0f} GiB", platform.system()]
    if siblings := processor_fact("siblings"):
        shared = int(siblings) > int(processor_fact("cpu cores") or siblings)
        facts[1] += " (hardware threads that share cores)" if shared else ""
    return ", ".join(facts)


def versions(build: Path) -> str:
    """Of Drove, the compiler, and the peers that are installed."""
    run = json.loads(output_of(build / "drove", "run", "zoo", "--seed", "1", "--steps", "0", "--json", "--quiet"))
    found = [f"{output_of(build / 'drove', '--version').splitlines()[0]} with the {run['kernel']} kernel"]
    found += (build / "bench/versions.txt").read_text().splitlines()
    for name in "mesa", "numpy", "python":
        for record in (build / "tools/mesa/conda-meta").glob(f"{name}-[0-9]*.json"):
            found += [f"{name} {json.loads(record.read_text())['version']}"]
    if shutil.which("node"):
        found += [f"node {output_of('node', '--version').lstrip('v')}"]
    if (yuka := BENCH / "node_modules/yuka/package.json").exists():
        found += [f"yuka {json.loads(yuka.read_text())['version']}"]
    return ", ".join(found)
