int Puzzle(int *a, int n) {
    for (int root = 100;; root--) {
        long long p = 1;
        for (int i = 0; i < n; i++) p *= a[i];
        for (int i = 0; i < n; i++) p /= root;
        if (p) return root;
    }
}
