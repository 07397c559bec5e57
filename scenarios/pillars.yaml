# A flock heading east parts around pillars and rejoins behind them.
#   drove run scenarios/pillars.yaml --out pillars.html
format: 1
model: boids
seed: 1
steps: 1500
parameters:
  width: 300
  height: 140
  avoidance: {weight: 1}
  separation: {radius: 4}
  cohesion: {radius: 45, weight: 0.3}
  migration: {weight: 0.3, toward: direction, x: 1, y: 0}
  wander: {weight: 0.1}
  groups:
    flock: {count: 400, start: {x: 35, y: 70, radius: 28}}
  obstacles:
    first: {shape: cylinder, x: 105, y: 70, radius: 11}
    north: {shape: cylinder, x: 165, y: 45, radius: 7}
    south: {shape: cylinder, x: 170, y: 95, radius: 7}
    last: {shape: box, x: 225, y: 70, width: 10, height: 10}
