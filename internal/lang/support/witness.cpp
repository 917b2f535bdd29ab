// What follows an opening to prove its header. The header is used only if this compiles to the same
// bytes with it as without. Each part shows some state of the compiler that a pragma changes.
#define QUOTE(text) #text
#define SHOW(...) QUOTE((__VA_ARGS__))
const char *macros = SHOW(
    __OPTIMIZE__, __OPTIMIZE_SIZE__, __NO_INLINE__, __FAST_MATH__, __FINITE_MATH_ONLY__, __NO_MATH_ERRNO__,
    __SUPPORT_SNAN__, __RECIPROCAL_MATH__, __NO_SIGNED_ZEROS__, __NO_TRAPPING_MATH__, __ASSOCIATIVE_MATH__,
    __ROUNDING_MATH__, __SSE3__, __SSE4_2__, __AVX__, __AVX2__, __AVX512F__, __FMA__, __BMI__, __BMI2__, __POPCNT__,
    __LZCNT__, __k8__, __BIGGEST_ALIGNMENT__, __ARM_FEATURE_SVE, __COUNTER__, __LINE__, __INCLUDE_LEVEL__);

// The order of globals, and how their values are folded before any function has been seen.
int first[100], second = 2, third[3];
double real = 3, folded = real / 3 + 0.1 - real;

struct Member {
    int value = first[1];
    ~Member() { second += value; }
};
struct Implicit {
    Member a, b;
};

inline int twice(int x) { return 2 * x; }

template <class T> T sum(const T *items, int count) {
    T total = 0;
    for (int i = 0; i < count; i++) total += items[i] * items[i] / 3;
    return total;
}

int inlined(int x) {
    Implicit a, b = a;
    return [&] { return twice(x) + __builtin_popcount(x) + sum(first, x) + b.b.value; }();
}

#pragma GCC optimize("unroll-loops")
double afterAnotherPragma(const double *items, int count) {
    double total = sum(items, count);
    for (int i = 0; i < count; i++) total += __builtin_sqrt(items[i]);
    return total;
}

int main() {}
