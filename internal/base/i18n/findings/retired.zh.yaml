# The engine no longer says these, but what it has stored still does.
verify.validator_refusal: "{outcome}（合法输入应得到 {status}）\n{comment}"
problem.bad_score_aggregation: "score_aggregation 必须是 pass-fail、sum 或 min，实际是 {value}"
reference.not_go: "不是 Go 程序"
