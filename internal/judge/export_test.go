package judge

var BuildUntilWanted = (*Engine).buildUntilWanted
