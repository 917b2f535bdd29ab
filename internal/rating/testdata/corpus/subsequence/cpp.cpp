#include <bits/stdc++.h>
using namespace std;

int Puzzle(string a, string b) {
    int t[99][99]{};
    for (int i = 0; a[i]; i++)
        for (int j = 0; b[j]; j++)
            t[i + 1][j + 1] = a[i] == b[j] ? t[i][j] + 1 : max(t[i][j + 1], t[i + 1][j]);
    return t[a.size()][b.size()];
}
