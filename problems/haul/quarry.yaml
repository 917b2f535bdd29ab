weight: 3
time_factors: {python: 4}
generators:
  - {name: group1/random, run: generators/random.go, args: ["100", "2", "1000"], seeds: 2}
  - {name: group2/random, run: generators/random.go, args: ["100", "17", "1000"], seeds: 2}
  - {name: group3/few, run: generators/random.go, args: ["50000", "3", "1000000000"], seeds: 1}
  - {name: group3/many, run: generators/random.go, args: ["50000", "9000", "1000000000"], seeds: 1}
