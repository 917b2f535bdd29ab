max_score: 20
input_validator_args: ["100", "2", "1000"]
