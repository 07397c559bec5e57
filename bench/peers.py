"""How to run each peer once. Each takes its sizes from the run of Drove that it is compared with."""

import os
from dataclasses import dataclass
from pathlib import Path

from machine import BENCH, processor_fact
from runners import Drove, Sample, UnavailableError, in_node, needs, timed


@dataclass(frozen=True)
class Yardstick:
    agents: int = 100_000
    steps: int = 20

    def run(self, build: Path, steps: int | None) -> Sample:
        program = build / "bench/yardstick"
        if not program.exists() or "avx2" not in processor_fact("flags").split():
            raise UnavailableError("needs Linux on a processor with AVX2")
        return timed([program, self.agents, steps or self.steps], {**os.environ, "OMP_NUM_THREADS": "1"})


@dataclass(frozen=True)
class Nanoflann:
    like: Drove
    search: str  # "radius" or "nearest"
    radius: float

    def run(self, build: Path, steps: int | None) -> Sample:
        program = needs(build / "bench/kd_tree", "nanoflann")
        return timed([program, self.search, self.like.agents, steps or self.like.steps, self.like.side, self.radius])


@dataclass(frozen=True)
class Mesa:
    like: Drove

    def run(self, build: Path, steps: int | None) -> Sample:
        python = needs(build / "tools/mesa/bin/python", "Mesa")
        sizes = [self.like.agents, steps or self.like.steps, self.like.side, self.like.parameters["vision"]]
        return timed([python, "-I", BENCH / "mesa_flock.py", *sizes], {**os.environ, "OMP_NUM_THREADS": "1"})


@dataclass(frozen=True)
class Yuka:
    like: Drove

    def run(self, build: Path, steps: int | None) -> Sample:
        needs(BENCH / "node_modules/yuka", "yuka")
        return in_node("yuka", self.like, steps, repeats=1)
