fun main() {
    val n = readln().toInt()
    var count = 0
    val crossed = BooleanArray(n)
    for (i in 2 until n)
        if (!crossed[i]) {
            count++
            for (j in i until n step i) crossed[j] = true
        }
    println(count)
}
