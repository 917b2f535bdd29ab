fun Puzzle(a: String, b: String): Int {
    val t = Array(99) { IntArray(99) }
    for (i in a.indices)
        for (j in b.indices)
            t[i + 1][j + 1] = if (a[i] == b[j]) t[i][j] + 1 else maxOf(t[i][j + 1], t[i + 1][j])
    return t[a.length][b.length]
}
