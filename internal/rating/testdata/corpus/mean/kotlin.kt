fun Puzzle(a: IntArray): Int {
    val p = a.fold(1L) { p, x -> p * x }
    return (100 downTo 1).first { root -> a.fold(p) { q, _ -> q / root } > 0 }
}
