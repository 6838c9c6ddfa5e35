// Print any two positions whose values add up to x, or else -1.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, x;
    cin >> n >> x;
    vector<int> a(n);
    for (int &value : a) cin >> value;
    for (int i = 0; i < n; i++)
        for (int j = i + 1; j < n; j++)
            if (a[i] + a[j] == x) return cout << i + 1 << " " << j + 1 << "\n", 0;
    cout << "-1\n";
}
