# Every key of scenario format 1. All later versions must read this file; do not edit it.
format: 1
rules: 1
model: boids
seed: 7
agents: 2
steps: 40
init:
  - {id: 5, x: 10, y: 20}
  - {y: 21, x: 11, id: 4}
parameters:
  width: 200
  cohesion: {weight: 0.5}
  separation.falloff: inverse
timeline:
  - {step: 10, set: {max_speed: 2, min_speed: 1}}
  - {every: 2, until: 6, add: 1}
  - {step: 20, add: [{x: 1, y: 2}]}
  - {step: 30, remove: [4, 5]}
