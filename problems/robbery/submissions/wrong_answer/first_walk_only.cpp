// Stops trying moves once one fits, so it misses the other places he could be.
#include <cstdio>
#include <cstring>
#include <utility>
#include <vector>
using namespace std;

enum State : char { UNSEEN, DEAD_END, ON_A_WALK };

const int dx[] = {0, 1, -1, 0, 0}, dy[] = {0, 0, 0, 1, -1};
State state[101][101][101];
vector<pair<int, int>> places[101];
int w, h, t, n;

bool walk(int i, int x, int y) {
    if (x < 1 || x > w || y < 1 || y > h) return false;
    if (state[i][x][y] != UNSEEN) return state[i][x][y] == ON_A_WALK;
    bool fits = i == t;
    if (i < t)
        for (int d = 0; d < 5 && !fits; d++)
            if (walk(i + 1, x + dx[d], y + dy[d])) fits = true;
    state[i][x][y] = fits ? ON_A_WALK : DEAD_END;
    if (fits) places[i].push_back({x, y});
    return fits;
}

int main() {
    for (int k = 1; scanf("%d %d %d %d", &w, &h, &t, &n) == 4 && w; k++) {
        memset(state, UNSEEN, sizeof state);
        for (int i = 1; i <= t; i++) places[i].clear();
        while (n--) {
            int i, left, top, right, bottom;
            scanf("%d %d %d %d %d", &i, &left, &top, &right, &bottom);
            for (int x = left; x <= right; x++)
                for (int y = top; y <= bottom; y++) state[i][x][y] = DEAD_END;
        }
        for (int x = 1; x <= w; x++)
            for (int y = 1; y <= h; y++) walk(1, x, y);

        printf("Robbery #%d:\n", k);
        bool known = false;
        for (int i = 1; i <= t; i++)
            if (places[i].size() == 1) {
                printf("Time step %d: The robber has been at %d,%d.\n", i, places[i][0].first, places[i][0].second);
                known = true;
            }
        if (places[1].empty()) puts("The robber has escaped.");
        else if (!known) puts("Nothing known.");
        puts("");
    }
}
