#include <bits/stdc++.h>
using namespace std;
static_assert(__cplusplus == 201402L, "");
// Later standards take these names.
char data[99];
int size, byte, gcd = 7;

int main() throw(int) {
    cin >> size >> byte >> data + 1;
    cout << size + byte << '\n' << data + 1;
    cin >> data + 1;
    cout << ' ' << data + 1 << " 再见\n3.14 " << 1000000000 + gcd;
}
