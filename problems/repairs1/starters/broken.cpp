#include <bits/stdc++.h>
using namespace std;

int Puzzle(vector<int> a) {
    int best = 0;
    for (int i = 1; i < a.size(); i++) {
        best = max(best, a[i - 1] + a[i]);
    }
    return best;
}
