#include <bits/stdc++.h>
using namespace std;

vector<int> Puzzle(vector<int> a) {
    for (int i = 1; i + 1 < a.size(); i++) {
        a[i] = (a[i - 1] + a[i] + a[i + 1]) / 3;
    }
    return a;
}
