# The choices of `boids`, applied to two sketches one at a time, and then all at once.
format: 1
model: boids-p5
seed: 1
steps: 1500
sweep:
  cases:
    none: {}
    priority: {allocation: priority, budget: 1.3}
    weights: {alignment.weight: 0.23, cohesion.weight: 0.3}
    radii: {separation.radius: 24}
    falloff: {separation.falloff: inverse-square}
    request: {steering: request}
    all:
      allocation: priority
      budget: 1.3
      alignment.weight: 0.23
      cohesion.weight: 0.3
      separation: {radius: 24, falloff: inverse-square}
      steering: request
  vary:
    model: [boids-p5, boids-clojure]
  repeats: 10
  window: 750:end
  every: 10
  measures: [crowded, nearest_distance, polarization, largest_cluster]
