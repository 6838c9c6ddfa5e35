// This solves the problem of diameter_brute.cpp with two searches.
#include <bits/stdc++.h>
using namespace std;

vector<vector<int>> g;
pair<int, int> farthest(int v, int parent = 0, int depth = 0) {
    pair<int, int> best{depth, v};
    for (int next : g[v])
        if (next != parent) best = max(best, farthest(next, v, depth + 1));
    return best;
}
int main() {
    int n;
    cin >> n;
    g.resize(n + 1);
    for (int u, v; cin >> u >> v;) {
        g[u].push_back(v);
        g[v].push_back(u);
    }
    cout << farthest(farthest(1).second).first << "\n";
}
