// Uses what contest programs use, so that compiling and running it names the classes to archive.
import java.io.*
import java.util.*
import kotlin.math.*

data class Edge(val to: Int, var cost: Long) : Comparable<Edge> {
    override fun compareTo(other: Edge) = compareValuesBy(this, other, { it.cost }, { it.to })
}

enum class Colour { RED, BLACK }

object Memo {
    const val MOD = 1_000_000_007L
    val seen by lazy { HashMap<Pair<Int, Int>, Long>() }
}

tailrec fun gcd(a: Long, b: Long): Long = if (b == 0L) a else gcd(b, a % b)

private inline fun <T> timed(block: () -> T): T = block()

fun solve() {
    val line = readln()
    val (n, m) = line.trim().split(" ").map { it.toInt() }
    val words = StringTokenizer(BufferedReader(StringReader(line)).readLine())
    val scanner = Scanner("$line 1.5")
    var sum = words.nextToken().toLong() + scanner.nextInt() + StreamTokenizer(StringReader(line)).nextToken()
    val graph = Array(m + 1) { mutableListOf<Edge>() }
    val distance = LongArray(m + 1) { Long.MAX_VALUE }
    val queue = PriorityQueue<Edge>(compareBy { it.cost })
    for (i in m downTo n step 1) graph[i] += Edge(i - 1, abs(sum))
    queue.addAll(graph.flatMap { it })
    while (queue.isNotEmpty()) {
        val (to, cost) = queue.poll()
        distance[to] = min(distance[to], Memo.seen.getOrPut(to to m) { gcd(cost, Memo.MOD) })
    }
    fun depth(v: Int): Int = if (v == 0) 0 else 1 + (graph[v].maxOfOrNull { depth(it.to) } ?: 0)
    val counts = (0 until m).groupBy { it % 2 }.mapValues { it.value.size }.toSortedMap()
    val deque = kotlin.collections.ArrayDeque(distance.sorted().withIndex().filter { it.index > 0 })
    repeat(m) { sum += when (Colour.values()[it and 1]) { Colour.RED -> depth(it) else -> deque.size } }
    sum += try { line.toInt() } catch (e: NumberFormatException) { line.split(Regex("\\s+")).toSet().count() }
    PrintWriter(System.out).use { out ->
        out.println(buildString { append(counts.entries.joinToString(" ") { (k, v) -> "$k:$v" }).appendLine() })
        out.println("%.3f".format(sqrt(timed { sum.toDouble() })) + sum.toBigInteger().pow(30))
    }
    println(generateSequence(1) { it * 2 }.take(3).toList().toIntArray().apply { sort() }.sum())
}

fun main() = Thread(null, ::solve, "deep", 1L shl 26).apply { start() }.join()
