fun Puzzle(r1: Int, c1: Int, r2: Int, c2: Int, g: Array<CharArray>): String {
    val q = mutableListOf(Triple(r1, c1, 0))
    while (q.any()) {
        var (r, c, d) = q.removeAt(0)
        if (r == r2 && c == c2) return d.toString()
        if (g.getOrNull(r)?.getOrNull(c) == '.') {
            g[r][c] = '#'
            q += listOf(Triple(r + 1, c, ++d), Triple(r - 1, c, d), Triple(r, c + 1, d), Triple(r, c - 1, d))
        }
    }
    return "No path found!"
}
