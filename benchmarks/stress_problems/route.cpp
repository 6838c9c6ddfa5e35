// This solves the problem of route_brute.cpp by Dijkstra's method.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, m;
    cin >> n >> m;
    vector<vector<pair<int, int>>> g(n + 1);
    for (int u, v, w; m-- && cin >> u >> v >> w;) g[u].push_back({v, w}), g[v].push_back({u, w});
    const long long INF = 1e18;
    vector<long long> d(n + 1, INF);
    priority_queue<pair<long long, int>> heap;
    d[1] = 0;
    heap.push({0, 1});
    while (!heap.empty()) {
        auto [x, u] = heap.top();
        heap.pop();
        if (-x > d[u]) continue;
        for (auto [v, w] : g[u])
            if (d[u] + w < d[v]) d[v] = d[u] + w, heap.push({-d[v], v});
    }
    cout << d[n] << "\n";
}
