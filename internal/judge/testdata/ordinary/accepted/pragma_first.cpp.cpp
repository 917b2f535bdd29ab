#pragma GCC optimize("O3,unroll-loops")
#include <bits/stdc++.h>
using namespace std;
int main() {
#ifdef ONLINE_JUDGE
    vector<int> v(2);
    cin >> v[0] >> v[1];
    ranges::sort(v);
    cout << v[0] + v[1] << endl;
#endif
}
