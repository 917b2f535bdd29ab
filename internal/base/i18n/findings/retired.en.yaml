# The engine no longer says these, but what it has stored still does.
verify.validator_refusal: "{outcome:message} (a valid input gets {status:%d})\n{comment}"
problem.bad_score_aggregation: "score_aggregation must be pass-fail, sum or min, got {value:%.40q}"
reference.not_go: "is not a Go program"
