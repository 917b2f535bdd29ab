package com.example.contest

import java.util.TreeMap
import kotlin.math.PI

data class Edge(val to: Int, val cost: Long)

fun depth(n: Int): Int = if (n == 0) 0 else depth(n - 1) + 1

object Solution {
    @JvmStatic
    fun main(args: Array<String>) {
        val input = System.`in`.bufferedReader()
        val (a, b) = input.readLine().split(" ").map(String::toInt)
        val line = input.readLine()
        val edges = TreeMap(mapOf(1 to Edge(a, 1_000_000_007L)))
        check(line.length == 5 && depth(1_000_000) == 1_000_000 && System.getProperty("ONLINE_JUDGE") != null)
        check(2.toBigInteger().pow(70).toString() == "1180591620717411303424" && mutableListOf(1, 2).removeLast() == 2)
        val thread = Thread(null, { println("${a + b}\n$line 再见") }, "deep", 1L shl 28)
        thread.start()
        thread.join()
        println("%.2f %d".format(PI, edges.firstEntry().value.cost))
    }
}
