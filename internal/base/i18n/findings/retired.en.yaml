# The engine no longer says these, but what it has stored still does.
verify.validator_refusal: "{outcome:message} (a valid input gets {status:%d})\n{comment}"
