// Right, and too slow: a bubble sort for each subject.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<array<int, 5>> students(n);
    for (auto& student : students)
        for (int& value : student) cin >> value;
    for (int subject = 1; subject <= 4; subject++) {
        for (size_t pass = 1; pass < students.size(); pass++)
            for (size_t at = 0; at + pass < students.size(); at++) {
                auto &one = students[at], &next = students[at + 1];
                if (pair(one[subject], -one[0]) > pair(next[subject], -next[0])) swap(one, next);
            }
        cout << students.back()[0] << " \n"[subject == 4];
        students.pop_back();
    }
}
