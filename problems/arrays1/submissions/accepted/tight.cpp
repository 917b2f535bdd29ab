#include <bits/stdc++.h>
using namespace std;

vector<int> Puzzle(vector<int> a) {
    vector<int> out;
    for (int i = 1; i < a.size(); i++) out.push_back(a[i] - a[i - 1]);
    return out;
}
