#include <bits/stdc++.h>
using namespace std;

int main() {
    int n, count = 0;
    cin >> n;
    vector<bool> crossed(n);
    for (int i = 2; i < n; i++)
        if (!crossed[i]) {
            count++;
            for (int j = i; j < n; j += i) crossed[j] = true;
        }
    cout << count << endl;
}
