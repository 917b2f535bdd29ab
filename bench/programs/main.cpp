#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<int> values(n);
    for (int &v : values) cin >> v;
    sort(values.begin(), values.end());
    for (int v : values) cout << v << '\n';
}
