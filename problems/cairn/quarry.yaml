weight: 2
time_factors: {python: 2}
generators:
  - {name: 10-small, run: generators/random.go, args: ["8"], seeds: 3}
  - {name: 11-large, run: generators/random.go, args: ["100000"], seeds: 1}
stress: generators/random.go
