// Print the fewest steps from the first cell to the last, or -1. Those two are never walls.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int rows, columns;
    cin >> rows >> columns;
    vector<string> grid(rows);
    for (auto &row : grid) cin >> row;
    grid.back().back() = '.';
    vector<vector<int>> d(rows + 2, vector<int>(columns + 2, 1e9));
    d[1][1] = 0;
    for (int round = 0; round < rows * columns; round++)
        for (int r = 1; r <= rows; r++)
            for (int c = 1; c <= columns; c++)
                if (grid[r - 1][c - 1] == '.')
                    d[r][c] = min(d[r][c], 1 + min({d[r - 1][c], d[r + 1][c], d[r][c - 1], d[r][c + 1]}));
    cout << (d[rows][columns] < 1e9 ? d[rows][columns] : -1) << "\n";
}
