// This solves the problem of maze_brute.cpp by a breadth-first search.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int rows, columns, down[] = {0, 1, 0, -1}, right[] = {1, 0, -1, 0};
    cin >> rows >> columns;
    vector<string> grid(rows);
    for (auto &row : grid) cin >> row;
    grid.back().back() = '.';
    vector<vector<int>> d(rows, vector<int>(columns, -1));
    deque<pair<int, int>> todo{{0, 0}};
    d[0][0] = 0;
    while (!todo.empty()) {
        auto [row, column] = todo.front();
        todo.pop_front();
        for (int way = 0; way < 4; way++) {
            int r = row + down[way], c = column + right[way];
            if (r < 0 || c < 0 || r >= rows || c >= columns || grid[r][c] == '#' || d[r][c] >= 0) continue;
            d[r][c] = d[row][column] + 1;
            todo.push_back({r, c});
        }
    }
    cout << d.back().back() << "\n";
}
