// Print the least shift after which a string agrees with itself.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, shift = 1;
    string s;
    cin >> n >> s;
    while (s.substr(shift) != s.substr(0, n - shift)) shift++;
    cout << shift << "\n";
}
