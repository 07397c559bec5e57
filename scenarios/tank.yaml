# Fish in a round tank. Nothing tells them to circle: they align, the glass turns them, and a mill forms.
#   drove run scenarios/tank.yaml --out tank.html
format: 1
model: boids
seed: 2
agents: 650
steps: 2000
parameters:
  avoidance: {weight: 0.8, lookahead: 35, clearance: 2}
  separation: {radius: 3}
  alignment: {weight: 0.3, view: 300}
  cohesion: {weight: 0.12, radius: 8, view: 300}
  wander: {weight: 0.2}
  obstacles:
    tank: {shape: cylinder, container: true, x: 60, y: 60, radius: 50}
    stone: {shape: circle, x: 60, y: 60, radius: 8}
