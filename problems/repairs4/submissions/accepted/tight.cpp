#include <bits/stdc++.h>
using namespace std;

vector<int> Puzzle(vector<int> a) {
    auto b = a;
    for (int i = 1; i + 1 < a.size(); i++) {
        a[i] = (b[i - 1] + b[i] + b[i + 1]) / 3;
    }
    return a;
}
