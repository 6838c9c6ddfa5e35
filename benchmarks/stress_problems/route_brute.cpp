// Print the length of the shortest route from 1 to n.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, m;
    cin >> n >> m;
    vector<array<long long, 3>> edges(m);
    for (auto &[u, v, w] : edges) cin >> u >> v >> w;
    vector<long long> d(n + 1, 1e18);
    d[1] = 0;
    for (int round = 0; round < n; round++)
        for (auto [u, v, w] : edges) d[v] = min(d[v], d[u] + w), d[u] = min(d[u], d[v] + w);
    cout << d[n] << "\n";
}
