fun walk(s: String, left: Int, right: Int): List<String> = when {
    left < 0 || right < left -> listOf()
    right == 0 -> listOf(s)
    else -> walk(s + "(", left - 1, right) + walk(s + ")", left, right - 1)
}

fun Puzzle(n: Int): List<String> = walk("", n, n)
