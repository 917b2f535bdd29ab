#include <bits/stdc++.h>
using namespace std;

int Puzzle(vector<int> a) {
    long long product = 1;
    for (int x : a) product *= x;
    int root = llround(pow(product, 1.0 / a.size()));
    for (size_t i = 0; i < a.size(); i++) product /= root;
    return product ? root : root - 1;
}
