import java.util.*

const val DEBUG = false
const val UNUSED_MOD = 1_000_000_007
private val unusedSteps = intArrayOf(1, -1)
typealias UnusedGrid = List<IntArray>

/* This remark /* is */ unused. */
private fun unusedInts() = readln()
    .split(" ")
    .map { it.toInt() }

@Suppress("unused")
tailrec fun unusedGcd(a: Int, b: Int): Int =
    if (b == 0) a
    else unusedGcd(b, a % b)

fun <T> List<T>.unusedSecond(): T? = getOrNull(1)
fun String.numbers() = split(" ").map(String::toInt)

data class UnusedEdge(val to: Int)

class Total(var value: Int) {
    operator fun plusAssign(x: Int) { value += x }
    fun unusedHalf() = value / 2
    override fun toString() = "$value"
}

object Solution {
    @JvmStatic
    fun main(args: Array<String>) {
        val total = Total(0)
        for (x in readln().numbers()) total += x
        if (DEBUG) println("unused")
        println(total) // unused
    }
}
