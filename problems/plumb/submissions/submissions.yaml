wrong_answer/guesses.py: {message: the depth is}
wrong_answer/metre_by_metre.py: {message: lowered too often}
wrong_answer/walks_away.py: {message: the output ends}
