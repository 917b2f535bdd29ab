#define _GLIBCXX_DEBUG
#include <bits/stdc++.h>
#include <bits/stdc++.h>
#include <ext/pb_ds/assoc_container.hpp>
#define int long long
static_assert(std::is_same_v<std::vector<int>, __gnu_debug::vector<int>>);
signed main() { int a, b; std::cin >> a >> b; std::cout << a + b; }
