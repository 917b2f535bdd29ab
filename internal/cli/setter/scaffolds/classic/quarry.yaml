weight: 1 # points per star
generators: # what each prints becomes a secret test; the seed is its last argument
  - {name: small, run: generators/random.go, args: ["5"], seeds: 3}
  - {name: large, run: generators/random.go, args: ["100000"], seeds: 2}
stress: generators/random.go
