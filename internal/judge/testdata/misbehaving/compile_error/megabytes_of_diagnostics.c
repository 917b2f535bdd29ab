#define A _Pragma("GCC warning \"this line is repeated sixteen thousand times, which makes several megabytes\"")
#define B A A A A A A A A
#define C B B B B B B B B
#define D C C C C C C C C
#define E D D D D D D D D
E E E E
int main(void) { return undeclared; }
