// Breadth-first search in a flat array of side 32, whose border is blocked.
val steps = intArrayOf(1, -1, 32, -32, 1024, -1024, 32768, -32768)

fun search(grid: CharArray): String {
    var frontier = listOf(grid.indexOf('S'))
    var seconds = 0
    while (frontier.isNotEmpty()) {
        seconds++
        val next = ArrayList<Int>()
        for (cell in frontier) for (step in steps) {
            if (grid[cell + step] == 'E') return "$seconds"
            if (grid[cell + step] == '.') {
                grid[cell + step] = '#'
                next += cell + step
            }
        }
        frontier = next
    }
    return "WTF"
}

fun main() {
    val input = System.`in`.bufferedReader()
    while (true) {
        val (x, y, z) = (input.readLine() ?: break).split(" ").map { it.toInt() }
        val grid = CharArray(1 shl 20)
        for (a in 1..x) for (b in 1..y) for (c in 1..z) input.readLine().toCharArray(grid, a * 32768 + b * 1024 + c * 32 + 1)
        println(search(grid))
    }
}
