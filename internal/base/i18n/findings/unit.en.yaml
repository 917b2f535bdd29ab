unit.bad_number: "{value:%.40q} is not a number within ±{limit}"
unit.bad_score: "{value:%.40q} is not a score"
