// Breadth-first search in a flat array of side 32, whose border is blocked.
#include <iostream>
#include <string>
#include <vector>
using namespace std;

string search(string &grid) {
    vector<size_t> frontier{grid.find('S')};
    for (int seconds = 1; !frontier.empty(); seconds++) {
        vector<size_t> next;
        for (int cell : frontier)
            for (int step : {1, -1, 32, -32, 1024, -1024, 32768, -32768}) {
                int to = cell + step;
                if (grid[to] == 'E') return to_string(seconds);
                if (grid[to] == '.') {
                    grid[to] = '#';
                    next.push_back(to);
                }
            }
        frontier.swap(next);
    }
    return "WTF";
}

int main() {
    ios::sync_with_stdio(false);
    int x, y, z, w;
    while (cin >> x >> y >> z >> w) {
        string grid(1 << 20, '#'), line;
        for (int a = 1; a <= x; a++)
            for (int b = 1; b <= y; b++)
                for (int c = 1; c <= z; c++) {
                    cin >> line;
                    grid.replace(a * 32768 + b * 1024 + c * 32 + 1, w, line);
                }
        cout << search(grid) << '\n';
    }
}
