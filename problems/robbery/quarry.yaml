weight: 5
time_factors: {python: 4}
generators:
  - {name: 10-tiny, run: generators/chase.go, args: ["100", "1", "5"], seeds: 2}
  - {name: 11-medium, run: generators/chase.go, args: ["100", "5", "20"], seeds: 1}
  - {name: 12-uneven, run: generators/chase.go, args: ["10", "1", "100"], seeds: 1}
  - {name: 13-full, run: generators/chase.go, args: ["10", "100", "100"], seeds: 1}
  - {name: 14-open, run: generators/open.go, args: ["10"], seeds: 1}
stress: generators/small.go
