// Print the number of edges on a tree's longest path.
#include <bits/stdc++.h>
using namespace std;

vector<vector<int>> g;
int height(int v, int parent) {
    int most = 0;
    for (int next : g[v])
        if (next != parent) most = max(most, 1 + height(next, v));
    return most;
}
int main() {
    int n, longest = 0;
    cin >> n;
    g.resize(n + 1);
    for (int u, v; cin >> u >> v;) g[u].push_back(v), g[v].push_back(u);
    for (int v = 1; v <= n; v++) longest = max(longest, height(v, 0));
    cout << longest << "\n";
}
