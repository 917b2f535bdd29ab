#include <bits/stdc++.h>
using namespace std;

vector<int> Puzzle(vector<double> a) {
    vector<int> r;
    for (double x : a) {
        int n = 0;
        for (double y : a) n += y < x;
        r.push_back(n);
    }
    return r;
}
