// This solves the problem of period_brute.cpp with the prefix function.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    string s;
    cin >> n >> s;
    vector<int> border(n);
    for (int i = 1, k = 0; i < n; i++) {
        while (k && s[i] != s[k]) k = border[k - 1];
        border[i] = k += s[i] == s[k];
    }
    cout << n - border[n - 1] << "\n";
}
