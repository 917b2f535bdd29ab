unit.bad_number: "{value} 不是 ±{limit} 之内的数"
unit.bad_score: "{value} 不是有效的分数"
