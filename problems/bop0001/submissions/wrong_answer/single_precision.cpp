#include <bits/stdc++.h>
using namespace std;

vector<int> Puzzle(vector<double> a) {
    vector<int> r;
    for (float x : a) r.push_back(count_if(a.begin(), a.end(), [x](float y) { return y < x; }));
    return r;
}
