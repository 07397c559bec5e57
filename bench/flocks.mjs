// Times Drove's WebAssembly build, or yuka, and prints agent-steps a second.
//
//   node flocks.mjs yuka|DROVE.mjs MODEL AGENTS STEPS SIDE REPEATS
//
// An untimed run comes first, so that both are timed as optimized code.
import { pathToFileURL } from "node:url";

const [engine, model] = process.argv.slice(2);
const [agents, steps, side, repeats] = process.argv.slice(4).map(Number);

/** @typedef {(seed: number) => {count: number, step(steps: number): void, destroy(): void}} Starter */

/** @returns {Promise<Starter>} */
async function loadDrove() {
  const { loadEngine } = await import(pathToFileURL(engine).href);
  const drove = await loadEngine();
  return (seed) => drove.start({ model, seed, agents, parameters: { width: side, height: side } });
}

/**
 * yuka's own three flocking behaviors, with the radius and limits of `boids`, on its ground plane.
 * @returns {Promise<Starter>}
 */
async function loadYuka() {
  const yuka = await import("yuka");
  const cells = Math.ceil(side / 10);
  const wrap = (/** @type {number} */ x) => x - side * Math.round(x / side);
  return (seed) => {
    let state = seed;
    const random = () => {
      state = (state * 48271) % 2147483647; // Park and Miller's minimal standard
      return state / 2147483647 - 0.5;
    };
    const manager = new yuka.EntityManager();
    manager.spatialIndex = new yuka.CellSpacePartitioning(side, 1, side, cells, 1, cells);
    for (let i = 0; i < agents; i++) {
      const boid = new yuka.Vehicle();
      Object.assign(boid, { maxSpeed: 0.5, maxForce: 0.05, neighborhoodRadius: 5, updateNeighborhood: true });
      boid.position.set(side * random(), 0, side * random());
      boid.velocity.set(random(), 0, random()).normalize().multiplyScalar(0.4);
      boid.steering.add(new yuka.SeparationBehavior());
      boid.steering.add(Object.assign(new yuka.AlignmentBehavior(), { weight: 0.23 }));
      boid.steering.add(Object.assign(new yuka.CohesionBehavior(), { weight: 0.3 }));
      manager.add(boid);
    }
    const step = () => {
      manager.update(1);
      for (const { position } of manager.entities) position.set(wrap(position.x), 0, wrap(position.z));
    };
    return { count: agents, step, destroy: () => manager.clear() };
  };
}

const start = await (engine === "yuka" ? loadYuka() : loadDrove());
let agentSteps = 0;
let milliseconds = 0;
for (let repeat = 0; repeat <= repeats; repeat++) {
  const run = start(Math.max(repeat, 1));
  for (let step = 0; step < steps; step++) {
    const alive = run.count;
    const before = performance.now();
    run.step(1);
    if (repeat === 0) continue;
    milliseconds += performance.now() - before;
    agentSteps += alive;
  }
  run.destroy();
}
console.log((1000 * agentSteps) / milliseconds);
