# Who is left of 100 animals, and where. All cases have the script's world.
format: 1
model: zoo-2015
seed: 1
steps: 3000
parameters: {width: 1536, height: 400}
sweep:
  cases:
    script: {}
    exact bearing: {bearing: exact}
    described: {model: zoo}
  repeats: 100
  measures: [alive, happy, near_edge, largest_cluster]
