// Wrong for prizes: students are numbered from 1, and the vector from 0.
#include <cstdio>
#include <vector>

int main() {
    int count, number;
    std::scanf("%d", &count);
    std::vector<std::vector<int>> scores(count, std::vector<int>(4));
    for (int row = 0; row < count; row++) {
        std::scanf("%d", &number);
        for (int& score : scores[number]) std::scanf("%d", &score);
    }
    std::vector<bool> has_won(count + 1);
    for (int subject = 0; subject < 4; subject++) {
        int best = 0;
        for (number = 1; number <= count; number++)
            if (!has_won[number] && (!best || scores[number][subject] > scores[best][subject]))
                best = number;
        has_won[best] = true;
        std::printf(subject < 3 ? "%d " : "%d\n", best);
    }
}
