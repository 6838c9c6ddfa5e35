// For each array, print the greatest sum of a block whose neighbours differ in parity.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int t, n;
    for (cin >> t; t-- && cin >> n;) {
        vector<long long> a(n);
        for (auto &x : a) cin >> x;
        long long best = LLONG_MIN;
        for (int i = 0; i < n; i++) {
            long long sum = 0;
            for (int j = i; j < n && (j == i || (a[j] + a[j - 1]) % 2); j++)
                best = max(best, sum += a[j]);
        }
        cout << best << "\n";
    }
}
