# Three very similar animals under the rules of the 2015 script. Compare with --set bearing=exact.
#   drove run scenarios/zoo-trio.yaml --out trio.csv
format: 1
model: zoo-2015
seed: 1
steps: 600
init:
  - {x: 750, y: 190, r: 200, g: 120, b: 40}
  - {x: 780, y: 185, r: 205, g: 115, b: 45}
  - {x: 765, y: 215, r: 198, g: 122, b: 48}
