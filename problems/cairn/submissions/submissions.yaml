wrong_answer/empty.py: {message: want a positive count}
wrong_answer/same_stone.py: {message: is taken twice}
wrong_answer/takes_all.py: {message: is not a multiple}
