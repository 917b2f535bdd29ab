# The engine no longer says these, but what it has stored still does.
verify.validator_refusal: "{outcome}（合法输入应得到 {status}）\n{comment}"
