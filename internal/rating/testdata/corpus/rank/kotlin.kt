fun Puzzle(a: DoubleArray): List<Int> = a.map { x -> a.count { it < x } }
