#include <bits/stdc++.h>
using namespace std;
static_assert(__cplusplus == 201703L);
char s[99];
int lerp, midpoint;

int main() {
    auto [a, b] = pair(0, 0);
    cin >> a >> b >> s + 1;
    cout << a + b << '\n' << s + 1;
    cin >> s + 1;
    cout << ' ' << s + 1 << " 再见\n3.14 " << 1000000000 + gcd(14, 21);
}
