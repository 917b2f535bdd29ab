wrong_answer/overloads.c: {score: 20}
wrong_answer/small_cart.c: {score: 50}
wrong_answer/two_trips.py: {score: 20}
