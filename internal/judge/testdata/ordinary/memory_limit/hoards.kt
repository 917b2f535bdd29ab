fun main() = println(generateSequence { LongArray(1 shl 16) }.toList().size)
