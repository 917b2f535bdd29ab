weight: 3
time_factors: {python: 4}
generators:
  - {name: 10-tiny, run: generators/random.go, args: ["30", "1", "4"], seeds: 2}
  - {name: 11-medium, run: generators/random.go, args: ["30", "3", "12"], seeds: 2}
  - {name: 12-uneven, run: generators/random.go, args: ["30", "1", "30"], seeds: 1}
  - {name: 13-large, run: generators/random.go, args: ["4", "30", "30"], seeds: 1}
  - {name: 14-corridor, run: generators/corridor.go, args: ["2"], seeds: 1}
  - {name: 15-full, run: generators/open.go, args: ["30"], seeds: 1}
stress: generators/small.go
