import kotlin.math.max

fun Puzzle(a: IntArray): Int {
    var best = 0
    var run = 0
    for (x in a) {
        run = max(run + x, 0)
        best = max(best, run)
    }
    return best
}
