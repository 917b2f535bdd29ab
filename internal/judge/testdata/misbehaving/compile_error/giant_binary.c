char giant[1 << 30] = {1};
int main(int n, char **_) { return giant[n]; }
