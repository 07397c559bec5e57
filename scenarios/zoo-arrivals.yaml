# An empty zoo fills up, one animal a step. Halfway through, everyone becomes short-sighted.
#   drove run scenarios/zoo-arrivals.yaml --metrics moods.csv --events deaths.csv --out zoo.svg
format: 1
model: zoo
seed: 7
agents: 0
steps: 1000
timeline:
  - {every: 1, until: 200, add: 1}
  - {step: 500, set: {sight: 40}}
