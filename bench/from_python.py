"""usage: from_python.py MODEL AGENTS STEPS THREADS [KEY=VALUE]...   prints agent-steps a second, as timer.c does."""

import sys
import time

import drove


def main(model: str, agents: str, steps: str, threads: str, *settings: str) -> None:
    parameters = dict(setting.split("=") for setting in settings)
    world = drove.World(model, parameters, seed=1, agents=int(agents), threads=int(threads))
    start = time.perf_counter()
    world.step(int(steps))
    print(int(steps) * len(world) / (time.perf_counter() - start))


if __name__ == "__main__":
    main(*sys.argv[1:])
