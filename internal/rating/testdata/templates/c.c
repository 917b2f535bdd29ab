#include <stdio.h>
#define DEBUG 0
#if DEBUG
#define say(x) puts("unused" #x)
#else
#define say(x) do {} while (0)
#endif
typedef struct unused_node { struct unused_node *next; } unused_list;
typedef struct { int a, b; } Pair;
static int unused_compare(const void *a, const void *b) { return *(int *)a - *(int *)b; }
char unused_text[] = "unused", *format = "%d %d";
struct unused_node *unused_head(void) { return 0; }
int main(void) {
    Pair p = {0, 0}; /* unused */
    scanf(format, &p.a, &p.b);
    say(unused);
    if (DEBUG) puts("unused");
    printf("%d\n", p.a/**/+/* unused */+p.b);
    return 0;
}
