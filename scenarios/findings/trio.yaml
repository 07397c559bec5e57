# Three very similar animals, close together. Clusters are linked by sight, so more than one means that someone has left.
format: 1
model: zoo-2015
seed: 1
steps: 600
parameters: {width: 1536, height: 400, cluster_distance: 100}
init:
  - {x: 750, y: 190, r: 200, g: 120, b: 40}
  - {x: 780, y: 185, r: 205, g: 115, b: 45}
  - {x: 765, y: 215, r: 198, g: 122, b: 48}
sweep:
  cases:
    script: {}
    exact bearing: {bearing: exact}
    nearest target: {target: nearest}
    together: {update: together}
    described: {model: zoo}
  repeats: 300
  series: true
  every: 2
  measures: [clusters]
