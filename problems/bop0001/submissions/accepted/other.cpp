#include <bits/stdc++.h>
using namespace std;

vector<int> Puzzle(const vector<double> &a) {
    vector<double> sorted = a;
    sort(sorted.begin(), sorted.end());
    vector<int> result;
    for (double x : a) result.push_back(lower_bound(sorted.begin(), sorted.end(), x) - sorted.begin());
    return result;
}
