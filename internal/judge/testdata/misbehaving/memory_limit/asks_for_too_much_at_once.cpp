#include <vector>
int main() { std::vector<char> all(1LL << 50); return *(volatile char *)all.data(); }
