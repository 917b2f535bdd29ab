#include <bits/stdc++.h>
using namespace std;

int Puzzle(vector<int> a) {
    double s = 0;
    for (int x : a) s += log(x);
    return exp(s / a.size()) + 1e-12;
}
