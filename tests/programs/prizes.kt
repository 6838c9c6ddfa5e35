// Right for prizes.
package school.homework

fun main(args: Array<String>) {
    val numbers = System.`in`.bufferedReader().readText().trim().split(Regex("\\s+"))
    val students = numbers.drop(1).map { it.toInt() }.chunked(5).sortedBy { it[0] }.toMutableList()
    val winners = (1..4).map { subject ->
        var best = 0
        for (at in students.indices) if (students[at][subject] > students[best][subject]) best = at
        students.removeAt(best)[0]
    }
    println(winners.joinToString(" "))
}
