// Right for prizes.
package main

import (
	"bufio"
	"fmt"
	"os"
	"sort"
)

func main() {
	in := bufio.NewReader(os.Stdin)
	var count int
	fmt.Fscan(in, &count)
	students := make([][5]int, count)
	for at := range students {
		for k := range students[at] {
			fmt.Fscan(in, &students[at][k])
		}
	}
	sort.Slice(students, func(a, b int) bool { return students[a][0] < students[b][0] })
	winners := []interface{}{}
	for subject := 1; subject < 5; subject++ {
		best := 0
		for at := range students {
			if students[at][subject] > students[best][subject] {
				best = at
			}
		}
		winners = append(winners, students[best][0])
		students = append(students[:best], students[best+1:]...)
	}
	fmt.Println(winners...)
}
