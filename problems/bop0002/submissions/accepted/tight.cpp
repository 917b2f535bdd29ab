#include <bits/stdc++.h>
using namespace std;

int Puzzle(vector<int> a) {
    for (int root = 100;; root--) {
        long long p = 1;
        for (int x : a) p *= x;
        for (int x : a) p /= root;
        if (p) return root;
    }
}
