// Print n, and then a string of n letters a and b.
#include <bits/stdc++.h>
using namespace std;

int main(int, char **argv) {
    mt19937 dice(atoi(argv[1]));
    int n = dice() % 30 + 1;
    cout << n << "\n";
    while (n--) cout << char('a' + dice() % 2);
    cout << "\n";
}
