"""The mesa-flocking rule at its defaults, over Mesa's continuous space. Prints agent-steps a second.

usage: mesa_flock.py AGENTS STEPS SIDE VISION
"""

# Mesa lives in an environment of its own, which the type checker does not see.
# mypy: disable-error-code="import, misc"

import sys
import time

import numpy as np
from mesa import Model
from mesa.experimental.continuous_space import ContinuousSpace, ContinuousSpaceAgent

COHERE, SEPARATE, MATCH, SEPARATION = 0.03, 0.015, 0.05, 1.0


class Bird(ContinuousSpaceAgent):
    def __init__(self, space: ContinuousSpace, model: Model) -> None:
        super().__init__(space, model)
        self.position = model.rng.random(2) * space.size
        angle = model.rng.uniform(0, 2 * np.pi)
        self.heading = self.next_heading = np.array([np.cos(angle), np.sin(angle)])

    def decide(self, vision: float) -> None:
        neighbors, distances = self.get_neighbors_in_radius(vision)
        if not neighbors:
            return
        offsets = self.space.calculate_difference_vector(self.position, agents=neighbors)
        pull = COHERE * offsets.sum(axis=0) - SEPARATE * offsets[distances <= SEPARATION].sum(axis=0)
        pull += MATCH * np.array([bird.heading for bird in neighbors]).sum(axis=0)
        wanted = self.heading + pull / len(neighbors)
        self.next_heading = wanted / np.hypot(*wanted)

    def move(self) -> None:
        self.heading = self.next_heading
        self.position = self.position + self.heading


def main() -> None:
    agents, steps = map(int, sys.argv[1:3])
    side, vision = map(float, sys.argv[3:5])
    model = Model(rng=1)
    space = ContinuousSpace([[0, side], [0, side]], torus=True, random=model.random, n_agents=agents)
    for _ in range(agents):
        Bird(space, model)
    start = time.perf_counter()
    for _ in range(steps):
        model.agents.do("decide", vision)
        model.agents.do("move")
    print(agents * steps / (time.perf_counter() - start))


if __name__ == "__main__":
    main()
