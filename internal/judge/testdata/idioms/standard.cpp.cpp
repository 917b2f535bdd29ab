#include <bits/stdc++.h>
using namespace std;
static_assert(__cplusplus == 202002L);

int main() {
    vector<int> v(2);
    string line;
    getline(cin >> v[0] >> v[1] >> ws, line);
    ranges::sort(v, greater{});
    cout << v[0] + v[1] << '\n' << line << " 再见\n" << setprecision(3) << numbers::pi << ' ' << 1000000000 + popcount(127u);
}
