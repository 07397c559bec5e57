model: boids
init: [{x: 1, y: 2, id: 4}, {x: 3, y: 4, id: 5}]
parameters: &first {"order": [alignment, cohesion], obstacles: {a: {x: 1, y: 2}}}
timeline:
  - {step: 1, add: [{x: 5, vx: 0.5}]}
  - {every: 1, until: 2, set: *first}
  - {step: 2, remove: [4]}
  - {step: 3, population: 3}
