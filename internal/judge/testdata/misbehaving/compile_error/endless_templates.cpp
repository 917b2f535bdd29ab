template <class T, int N> struct Tree : Tree<T *, N - 1>, Tree<T const *, N - 1> {};
template <class T> struct Tree<T, 0> {};
Tree<int, 60> tree;
int main() {}
