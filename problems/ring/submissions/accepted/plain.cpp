// The textbook search, with scanf, std::queue and bounds checks. Its global named
// map compiles only if the judge adds no header of its own.
#include <cstdio>
#include <iostream>
#include <queue>
using namespace std;

struct Node {
    int a, b, c, d, seconds;
};

const int moves[8][4] = {{1, 0, 0, 0}, {-1, 0, 0, 0}, {0, 1, 0, 0}, {0, -1, 0, 0},
                         {0, 0, 1, 0}, {0, 0, -1, 0}, {0, 0, 0, 1}, {0, 0, 0, -1}};
char map[35][35][35][35];
bool seen[35][35][35][35];
int x, y, z, w;

int search(Node ship) {
    queue<Node> waiting;
    waiting.push(ship);
    seen[ship.a][ship.b][ship.c][ship.d] = true;
    while (!waiting.empty()) {
        Node now = waiting.front();
        waiting.pop();
        if (map[now.a][now.b][now.c][now.d] == 'E') return now.seconds;
        for (int i = 0; i < 8; i++) {
            int a = now.a + moves[i][0], b = now.b + moves[i][1];
            int c = now.c + moves[i][2], d = now.d + moves[i][3];
            if (a < 0 || a >= x || b < 0 || b >= y || c < 0 || c >= z || d < 0 || d >= w) continue;
            if (map[a][b][c][d] == '#' || seen[a][b][c][d]) continue;
            seen[a][b][c][d] = true;
            waiting.push({a, b, c, d, now.seconds + 1});
        }
    }
    return -1;
}

int main() {
    while (scanf("%d %d %d %d", &x, &y, &z, &w) == 4) {
        Node ship = {};
        for (int a = 0; a < x; a++)
            for (int b = 0; b < y; b++)
                for (int c = 0; c < z; c++) {
                    scanf("%s", map[a][b][c]);
                    for (int d = 0; d < w; d++) {
                        seen[a][b][c][d] = false;
                        if (map[a][b][c][d] == 'S') ship = {a, b, c, d, 0};
                    }
                }
        int best = search(ship);
        if (best < 0) cout << "WTF" << endl;
        else cout << best << endl;
    }
    return 0;
}
