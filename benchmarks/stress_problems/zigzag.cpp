// This solves the problem of zigzag_brute.cpp in one pass.
#include <bits/stdc++.h>
using namespace std;

long long a[200005];
int main() {
    int t, n;
    for (cin >> t; t-- && cin >> n;) {
        for (int k = 0; k < n; k++) cin >> a[k];
        long long best = a[0], current = a[0];
        for (int i = 1; i < n; i++) {
            bool alternates = (a[i] ^ a[i - 1]) & 1;
            current = alternates && current > 0 ? current + a[i] : a[i];
            best = max(best, current);
        }
        cout << best << "\n";
    }
}
