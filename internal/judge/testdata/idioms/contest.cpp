#pragma GCC optimize("O3,unroll-loops")
#ifdef __x86_64__
#pragma GCC target("sse4.2,popcnt")
#endif
#pragma comment(linker, "/STACK:102400000,102400000")
#include <bits/stdc++.h>
#include <ext/pb_ds/assoc_container.hpp>
#include <ext/pb_ds/tree_policy.hpp>
#include <ext/rope>
using namespace std;
using namespace __gnu_pbds;
#define int long long

int depth(int n) {
    volatile char frame[64] = {1};
    return n ? depth(n - 1) + frame[0] : 0;
}

signed main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    int a, b, big;
    string line;
    getline(cin >> a >> b >> ws, line);
    tree<int, null_type, less<int>, rb_tree_tag, tree_order_statistics_node_update> ranks;
    for (register int i = 0; i < 9; i++) ranks.insert(i * i);
    gp_hash_table<int, int> table;
    __gnu_cxx::crope rope("ab");
    vector<int> v(9);
    iota(v.begin(), v.end(), 0);
    random_shuffle(v.begin(), v.end());
    shuffle(v.begin(), v.end(), mt19937_64(random_device()() ^ chrono::steady_clock::now().time_since_epoch().count()));
    assert(ranks.order_of_key(10) == 4 && !table[1] && rope.size() == 2 && __gcd(4, 6) == 2 && __lg(9) == 3);
    assert(depth(1'000'000) == 1'000'000 && bitset<99>(8)._Find_first() == 3 && __builtin_popcountll(7) == 3);
    sscanf("1000000007000000000", "%I64d", &big);
    __int128 wide = (__int128) big * big;
    cout << async(launch::async, [&] { return a + b; }).get() << '\n' << line << " 再见\n";
    cout << fixed << setprecision(2) << M_PI << ' ' << (int) (wide / big / 1000000000) << endl;
}
