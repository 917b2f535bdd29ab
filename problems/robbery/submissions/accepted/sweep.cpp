// Sweeps forwards and then backwards in time, keeping the cells on a fitting walk.
#include <array>
#include <iostream>
#include <vector>
using namespace std;

using City = array<array<bool, 102>, 102>;
int w, h, t, n;

void paint(City &city, int left, int top, int right, int bottom, bool value) {
    for (int x = left; x <= right; x++)
        for (int y = top; y <= bottom; y++) city[x][y] = value;
}

void narrow(City &now, const City &other) {
    for (int x = 1; x <= w; x++)
        for (int y = 1; y <= h; y++)
            now[x][y] &= other[x][y] || other[x - 1][y] || other[x + 1][y] || other[x][y - 1] || other[x][y + 1];
}

int main() {
    for (int k = 1; cin >> w >> h >> t >> n && w; k++) {
        vector<City> possible(t + 1);
        for (City &city : possible) paint(city, 1, 1, w, h, true);
        while (n--) {
            int i, left, top, right, bottom;
            cin >> i >> left >> top >> right >> bottom;
            paint(possible[i], left, top, right, bottom, false);
        }
        for (int i = 2; i <= t; i++) narrow(possible[i], possible[i - 1]);
        for (int i = t - 1; i > 0; i--) narrow(possible[i], possible[i + 1]);

        cout << "Robbery #" << k << ":\n";
        const char *ending = "Nothing known.\n";
        for (int i = 1; i <= t; i++) {
            int count = 0, column = 0, row = 0;
            for (int x = 1; x <= w; x++)
                for (int y = 1; y <= h; y++)
                    if (possible[i][x][y]) count++, column = x, row = y;
            if (count == 0) ending = "The robber has escaped.\n";
            if (count == 1) {
                cout << "Time step " << i << ": The robber has been at " << column << ',' << row << ".\n";
                ending = "";
            }
        }
        cout << ending << '\n';
    }
}
