// This solves the problem of pair_brute.cpp with a map.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, x;
    cin >> n >> x;
    vector<int> a(n);
    map<int, int> at;
    for (int i = 0; i < n; i++) cin >> a[i], at[a[i]] = i;
    for (int i = n - 1; i >= 0; i--)
        if (at.count(x - a[i]) && at[x - a[i]] != i)
            return cout << i + 1 << " " << at[x - a[i]] + 1 << "\n", 0;
    cout << "-1\n";
}
