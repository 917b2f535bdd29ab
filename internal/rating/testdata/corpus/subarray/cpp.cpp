#include <bits/stdc++.h>
using namespace std;

int Puzzle(vector<int> a) {
    int best = 0, run = 0;
    for (int x : a) {
        run = max(run + x, 0);
        best = max(best, run);
    }
    return best;
}
