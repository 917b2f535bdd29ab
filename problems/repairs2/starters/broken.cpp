#include <bits/stdc++.h>
using namespace std;

int Puzzle(int n) {
    int count = 0;
    for (int d = 1; d * d <= n; d++) {
        if (n % d == 0) {
            count += 2;
        }
    }
    return count;
}
