# Every animal has the same tolerance.
format: 1
model: zoo
seed: 1
steps: 3000
sweep:
  vary:
    min_tolerance+max_tolerance: 0:300:25
  repeats: 40
  measures: [deaths, segregation]
