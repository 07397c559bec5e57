# How many boids are crowded over time: in the two sketches, in boids-p5 with one thing changed, and in `boids`.
format: 1
model: boids-p5
seed: 1
steps: 3000
sweep:
  cases:
    boids-p5: {}
    wrap: {edges: wrap}
    together: {update: together}
    clipped: {allocation: clipped-sum, budget: 1}
    center: {separation.falloff: center}
    boids-clojure: {model: boids-clojure}
    boids: {model: boids}
  repeats: 10
  series: true
  every: 5
  measures: [crowded]
