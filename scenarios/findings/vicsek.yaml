# Order against noise, at a density of 4 and two sizes.
format: 1
model: vicsek
seed: 1
steps: 6000
sweep:
  cases:
    100 agents: {agents: 100, width: 5, height: 5}
    400 agents: {agents: 400, width: 10, height: 10}
  vary:
    noise: 0:6:0.5
  repeats: 5
  window: 3000:end
  every: 10
  measures: [polarization]
