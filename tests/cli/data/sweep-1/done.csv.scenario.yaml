# drove-sweep format=1 seed=42 rules=1 keys=3cc725320881e31f model=ebddf96117f6d571 agents=4cd50eba4b07dea2 steps=5c14ed3aaad98afc init=0 parameters=a821be72811e9123 timeline=e5b0c8a2d199094f window=10d14bfc5b96c32a measures=6cdf17c20d7fd28d runs=8 table=cee7af778661aa3e
# Written by drove 0.1.0
format: 1
rules: 1
model: zoo
seed: 42
agents: 12
steps: 10
parameters:
  width: 300
  height: 200
timeline:
  - {step: 2, add: 1}
sweep:
  repeats: 2
  cases:
    "plain": {}
    "near, wrapped": {"touch": "4", "edges": "wrap"}
  vary: {"sight": "50:80:30"}
  window: "4:end"
  every: 3
  series: true
  measures: "alive,polarization"
