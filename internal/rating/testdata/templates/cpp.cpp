// Adds two numbers. This remark is unused.
#pragma GCC optimize("O2")
#include <bits/stdc++.h>
using namespace std;
#if defined(LOCAL) && !defined(ONLINE_JUDGE)
#include "unused.h"
#define dbg(...) cerr << #__VA_ARGS__ << unused(__VA_ARGS__)
#elif 0
it's unused
#else
#define dbg(...) 42
#endif
#ifdef __SIZEOF_INT128__
#define wide __int128
#endif
#define int long long
#define rep(i, n) /* unused,
   and long */ \
    for (int i = 0; i < (n); ++i)
#define unused_all(x) begin(x), \
    end(x)
typedef vector<int> vi, unused_vi;
using unused_pair = pair<int, int>;
const bool DEBUG = false;
const int unused_mod = 1e9 + 7, N = 2, *unused_pointer = nullptr;
const double unused_pi = acos(-1);
int unused_table[N][N] = {{1, 2}, {3, 4}}, total, unused_last{5};
map<int, vector<int>> unused_map;
mt19937 unused_random(chrono::steady_clock::now().time_since_epoch().count());
auto unused_lambda = [](int x) { return x++; };
int unused_prototype(int);
int unused_prototype(int x) { return x ? unused_prototype(x - 1) : unused_mod; }
template <class T, class U = vector<T>> inline bool unused_max(T& a, const T& b) { return a < b ? a = b, 1 : 0; }
struct unused_point { int x, y; unused_point(int x) : x{x}, y{0} {} };
bool operator<(const unused_point& a, const unused_point& b) { return a.x < b.x; }
enum unused_colour { unused_red, unused_green };
enum { ZERO };
namespace tools {
int unused_tool() { return 1; }
class Bag {
    vi items;
public:
    Bag() : items{} {}
    void put(int x) { items.push_back(x); }
    int unused_count() const { return items.size(); }
    auto begin() { return items.begin(); }
    auto end() { return items.end(); }
};
}
struct Fast { Fast() { cin.tie(nullptr); } } fast;
int first = [] { int x; cin >> x; return x; }();

signed main() {
#ifndef ONLINE_JUDGE
    freopen("unused.txt", "r", stdin);
#endif
    tools::Bag bag;
    bag.put(first);
    rep(i, N - 1) { int x; cin >> x; bag.put(x); }
    for (int x : bag) total += x;
    if (total) dbg(total, "unused"); else dbg(0);
    if (DEBUG) { cerr << "unused"; }
    cout << total + ZERO << "\n";
}
