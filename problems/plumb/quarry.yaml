weight: 2
time_factors: {python: 2}
