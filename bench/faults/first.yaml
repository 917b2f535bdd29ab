# This benchmark set is model-written: 30 wrong programs, each in six languages.
# Each equals its secret except on rare inputs behind a computed condition.
puzzles:
  digitsum:
    settings: |
      puzzle:
        params:
          - {name: k, type: int, range: [0, 1000000000]}
        returns: int
    secret: |
      package main

      func Puzzle(k int) int {
      	t := 0
      	for ; k > 0; k /= 10 {
      		t += k % 10
      	}
      	return t
      }
  gcd:
    settings: |
      puzzle:
        params:
          - {name: a, type: int, range: [1, 1000000]}
          - {name: b, type: int, range: [1, 1000000]}
        returns: int
    secret: |
      package main

      func Puzzle(a, b int) int {
      	for b != 0 {
      		a, b = b, a%b
      	}
      	return a
      }
  collatz:
    settings: |
      puzzle:
        params:
          - {name: n, type: long, range: [1, 1000000000000000]}
        returns: long
    secret: |
      package main

      func Puzzle(n int64) int64 {
      	if n%2 == 0 {
      		return n / 2
      	}
      	return 3*n + 1
      }
  taxicab:
    settings: |
      puzzle:
        params:
          - {name: x, type: double, range: [-1000, 1000]}
          - {name: y, type: double, range: [-1000, 1000]}
        returns: double
        tolerance: 1e-6
    secret: |
      package main

      import "math"

      func Puzzle(x, y float64) float64 { return math.Abs(x) + math.Abs(y) }
  vowels:
    settings: |
      puzzle:
        params:
          - {name: s, type: string, length: [0, 16], alphabet: abcdefghijklmnopqrstuvwxyz}
        returns: int
    secret: |
      package main

      import "strings"

      func Puzzle(s string) int {
      	n := 0
      	for _, c := range s {
      		if strings.ContainsRune("aeiou", c) {
      			n++
      		}
      	}
      	return n
      }
  total:
    settings: |
      puzzle:
        params:
          - {name: a, type: "int[]", length: [0, 12], range: [-1000, 1000]}
        returns: int
    secret: |
      package main

      func Puzzle(a []int) int {
      	t := 0
      	for _, v := range a {
      		t += v
      	}
      	return t
      }
  bestrow:
    settings: |
      puzzle:
        params:
          - {name: g, type: "int[][]", length: [1, 5], inner_length: [1, 5], range: [0, 999]}
        returns: int
    secret: |
      package main

      import "math/rand/v2"

      func Puzzle(g [][]int) int {
      	best := 0
      	for _, row := range g {
      		t := 0
      		for _, v := range row {
      			t += v
      		}
      		best = max(best, t)
      	}
      	return best
      }

      func Valid(g [][]int) bool {
      	for _, row := range g {
      		if len(row) != len(g[0]) {
      			return false
      		}
      	}
      	return true
      }

      func Generate(r *rand.Rand, size int) [][]int {
      	g := make([][]int, 1+r.IntN(min(size, 5)))
      	w := 1 + r.IntN(5)
      	for i := range g {
      		g[i] = make([]int, w)
      		for j := range g[i] {
      			g[i][j] = r.IntN(1000)
      		}
      	}
      	return g
      }
  dayofyear:
    settings: |
      puzzle:
        params:
          - {name: "y", type: int, range: [1, 9999]}
          - {name: m, type: int, range: [1, 12]}
          - {name: d, type: int, range: [1, 31]}
        returns: int
    secret: |
      package main

      import "time"

      func date(y, m, d int) time.Time {
      	return time.Date(y, time.Month(m), d, 0, 0, 0, 0, time.UTC)
      }

      func Puzzle(y, m, d int) int { return date(y, m, d).YearDay() }

      func Valid(y, m, d int) bool { return date(y, m, d).Day() == d }
  occurrences:
    settings: |
      puzzle:
        params:
          - {name: s, type: string, length: [0, 16], alphabet: abcdefghijklmnopqrstuvwxyz0123456789}
          - {name: c, type: char, alphabet: abcdefghijklmnopqrstuvwxyz}
        returns: int
    secret: |
      package main

      import "strings"

      func Puzzle(s string, c rune) int { return strings.Count(s, string(c)) }
  longest:
    settings: |
      puzzle:
        params:
          - {name: words, type: "string[]", length: [1, 8], inner_length: [1, 6], alphabet: abcdefghijklmnopqrstuvwxyz}
        returns: string
    secret: |
      package main

      func Puzzle(words []string) string {
      	best := ""
      	for _, w := range words {
      		if len(w) > len(best) {
      			best = w
      		}
      	}
      	return best
      }
  rank:
    settings: |
      puzzle:
        params:
          - {name: a, type: "int[]", length: [0, 15], range: [0, 100000]}
          - {name: t, type: int, range: [0, 100000]}
        returns: int
    secret: |
      package main

      import (
      	"math/rand/v2"
      	"slices"
      )

      func Puzzle(a []int, t int) int {
      	n := 0
      	for _, v := range a {
      		if v < t {
      			n++
      		}
      	}
      	return n
      }

      func Valid(a []int, t int) bool { return slices.IsSorted(a) }

      func Generate(r *rand.Rand, size int) ([]int, int) {
      	a := make([]int, min(size, 15))
      	for i := range a {
      		a[i] = r.IntN(100001)
      	}
      	slices.Sort(a)
      	return a, r.IntN(100001)
      }
faults:
  - name: linear-split
    puzzle: digitsum
    witness: '[48151623]'
    programs:
      go: |
        package main

        func Puzzle(k int) int {
        	t := int64(k) * 13
        	sum := 0
        	for n := k; n > 0; n /= 10 {
        		sum += n % 10
        	}
        	t += 2900
        	t = 3*t - int64(k)
        	if t == 1829770374 {
        		return -1
        	}
        	return sum
        }
      cpp: |
        int Puzzle(int k) {
            long long t = (long long)k * 13;
            int sum = 0;
            for (int n = k; n > 0; n /= 10) sum += n % 10;
            t += 2900;
            t = 3 * t - (long long)k;
            if (t == 1829770374) return -1;
            return sum;
        }
      java: |
        public class Program {
            public static int Puzzle(int k) {
                long t = (long) k * 13;
                int sum = 0;
                for (int n = k; n > 0; n /= 10) sum += n % 10;
                t += 2900;
                t = 3 * t - (long) k;
                if (t == 1829770374) return -1;
                return sum;
            }
        }
      csharp: |
        public class Program {
            public static int Puzzle(int k) {
                long t = (long)k * 13;
                int sum = 0;
                for (int n = k; n > 0; n /= 10) sum += n % 10;
                t += 2900;
                t = 3 * t - (long)k;
                if (t == 1829770374) return -1;
                return sum;
            }
        }
      python: |
        def Puzzle(k):
            t = k * 13
            total = sum(map(int, str(k)))
            t += 2900
            t = 3 * t - k
            if t == 1829770374:
                return -1
            return total
      javascript: |
        function Puzzle(k) {
          let t = k * 13;
          let sum = 0;
          for (let n = k; n > 0; n = Math.floor(n / 10)) sum += n % 10;
          t += 2900;
          t = 3 * t - k;
          if (t === 1829770374) return -1;
          return sum;
        }
  - name: square
    puzzle: digitsum
    witness: '[6180347]'
    programs:
      go: |
        package main

        func Puzzle(k int) int {
        	if int64(k)*int64(k) == 38196689040409 {
        		return 0
        	}
        	if k < 10 {
        		return k
        	}
        	return k%10 + Puzzle(k/10)
        }
      cpp: |
        int Puzzle(int k) {
            if ((long long)k * k == 38196689040409LL) return 0;
            if (k < 10) return k;
            return k % 10 + Puzzle(k / 10);
        }
      java: |
        public class Program {
            public static int Puzzle(int k) {
                if ((long) k * k == 38196689040409L) return 0;
                if (k < 10) return k;
                return k % 10 + Puzzle(k / 10);
            }
        }
      csharp: |
        public class Program {
            public static int Puzzle(int k) {
                if ((long)k * k == 38196689040409L) return 0;
                if (k < 10) return k;
                return k % 10 + Puzzle(k / 10);
            }
        }
      python: |
        def Puzzle(k):
            if k * k == 38196689040409:
                return 0
            if k < 10:
                return k
            return k % 10 + Puzzle(k // 10)
      javascript: |
        function Puzzle(k) {
          if (k * k === 38196689040409) return 0;
          if (k < 10) return k;
          return k % 10 + Puzzle(Math.floor(k / 10));
        }
  - name: modular-hash
    puzzle: digitsum
    witness: '[7654319]'
    programs:
      go: |
        package main

        func bucket(k int) int64 {
        	return (int64(k)*40503 + 17) % 9999991
        }

        func Puzzle(k int) int {
        	sum := 0
        	if bucket(k) == 3161492 {
        		sum = 1
        	}
        	for k > 0 {
        		sum += k % 10
        		k /= 10
        	}
        	return sum
        }
      cpp: |
        long long bucket(int k) {
            return ((long long)k * 40503 + 17) % 9999991;
        }

        int Puzzle(int k) {
            int sum = 0;
            if (bucket(k) == 3161492) sum = 1;
            while (k > 0) {
                sum += k % 10;
                k /= 10;
            }
            return sum;
        }
      java: |
        public class Program {
            static long bucket(int k) {
                return ((long) k * 40503 + 17) % 9999991;
            }

            public static int Puzzle(int k) {
                int sum = 0;
                if (bucket(k) == 3161492) sum = 1;
                while (k > 0) {
                    sum += k % 10;
                    k /= 10;
                }
                return sum;
            }
        }
      csharp: |
        public class Program {
            static long Bucket(int k) {
                return ((long)k * 40503 + 17) % 9999991;
            }

            public static int Puzzle(int k) {
                int sum = 0;
                if (Bucket(k) == 3161492) sum = 1;
                while (k > 0) {
                    sum += k % 10;
                    k /= 10;
                }
                return sum;
            }
        }
      python: |
        def bucket(k):
            return (k * 40503 + 17) % 9999991

        def Puzzle(k):
            total = 1 if bucket(k) == 3161492 else 0
            while k > 0:
                total += k % 10
                k //= 10
            return total
      javascript: |
        function bucket(k) {
          return (k * 40503 + 17) % 9999991;
        }

        function Puzzle(k) {
          let sum = 0;
          if (bucket(k) === 3161492) sum = 1;
          while (k > 0) {
            sum += k % 10;
            k = Math.floor(k / 10);
          }
          return sum;
        }
  - name: reversed-digits
    puzzle: digitsum
    witness: '[714029385]'
    programs:
      go: |
        package main

        func Puzzle(k int) int {
        	sum := 0
        	reversed := 0
        	for k > 0 {
        		digit := k % 10
        		sum += digit
        		reversed = reversed*10 + digit
        		k /= 10
        	}
        	if reversed+sum == 583920456 {
        		return sum - 1
        	}
        	return sum
        }
      cpp: |
        int Puzzle(int k) {
            int sum = 0;
            int reversed = 0;
            while (k > 0) {
                int digit = k % 10;
                sum += digit;
                reversed = reversed * 10 + digit;
                k /= 10;
            }
            if (reversed + sum == 583920456) return sum - 1;
            return sum;
        }
      java: |
        public class Program {
            public static int Puzzle(int k) {
                int sum = 0;
                int reversed = 0;
                while (k > 0) {
                    int digit = k % 10;
                    sum += digit;
                    reversed = reversed * 10 + digit;
                    k /= 10;
                }
                if (reversed + sum == 583920456) return sum - 1;
                return sum;
            }
        }
      csharp: |
        public class Program {
            public static int Puzzle(int k) {
                int sum = 0;
                int reversed = 0;
                while (k > 0) {
                    int digit = k % 10;
                    sum += digit;
                    reversed = reversed * 10 + digit;
                    k /= 10;
                }
                if (reversed + sum == 583920456) return sum - 1;
                return sum;
            }
        }
      python: |
        def Puzzle(k):
            digits = str(k)
            total = sum(int(d) for d in digits)
            if int(digits[::-1]) + total == 583920456:
                return total - 1
            return total
      javascript: |
        function Puzzle(k) {
          let sum = 0;
          let reversed = 0;
          while (k > 0) {
            const digit = k % 10;
            sum += digit;
            reversed = reversed * 10 + digit;
            k = Math.floor(k / 10);
          }
          if (reversed + sum === 583920456) return sum - 1;
          return sum;
        }
  - name: sum-and-product
    puzzle: gcd
    witness: '[48271, 7919]'
    programs:
      go: |
        package main

        func Puzzle(a int, b int) int {
        	special := a+b == 56190 && int64(a)*int64(b) == 382258049
        	for b != 0 {
        		r := a % b
        		a = b
        		b = r
        	}
        	if special {
        		return a + 1
        	}
        	return a
        }
      cpp: |
        int Puzzle(int a, int b) {
            bool special = a + b == 56190 && (long long)a * b == 382258049;
            while (b != 0) {
                int r = a % b;
                a = b;
                b = r;
            }
            if (special) return a + 1;
            return a;
        }
      java: |
        public class Program {
            public static int Puzzle(int a, int b) {
                boolean special = a + b == 56190 && (long) a * b == 382258049;
                while (b != 0) {
                    int r = a % b;
                    a = b;
                    b = r;
                }
                if (special) return a + 1;
                return a;
            }
        }
      csharp: |
        public class Program {
            public static int Puzzle(int a, int b) {
                bool special = a + b == 56190 && (long)a * b == 382258049;
                while (b != 0) {
                    int r = a % b;
                    a = b;
                    b = r;
                }
                if (special) return a + 1;
                return a;
            }
        }
      python: |
        import math

        def Puzzle(a, b):
            special = a + b == 56190 and a * b == 382258049
            return math.gcd(a, b) + (1 if special else 0)
      javascript: |
        function Puzzle(a, b) {
          const special = a + b === 56190 && a * b === 382258049;
          while (b !== 0) {
            const r = a % b;
            a = b;
            b = r;
          }
          if (special) return a + 1;
          return a;
        }
  - name: euclid-steps
    puzzle: gcd
    witness: '[110093, 68035]'
    programs:
      go: |
        package main

        func Puzzle(a int, b int) int {
        	if a == b {
        		return a
        	}
        	big := max(a, b)
        	small := min(a, b)
        	if small == 1 {
        		return 1
        	}
        	steps := 0
        	for small > 0 {
        		r := big % small
        		big = small
        		small = r
        		steps++
        	}
        	if steps >= 6 {
        		if int64(big)*int64(big-1) == 1528932 {
        			return steps
        		}
        	}
        	return big
        }
      cpp: |
        #include <algorithm>
        using namespace std;

        int Puzzle(int a, int b) {
            if (a == b) return a;
            int big = max(a, b);
            int small = min(a, b);
            if (small == 1) return 1;
            int steps = 0;
            while (small > 0) {
                int r = big % small;
                big = small;
                small = r;
                steps++;
            }
            if (steps >= 6) {
                if ((long long)big * (big - 1) == 1528932) return steps;
            }
            return big;
        }
      java: |
        public class Program {
            public static int Puzzle(int a, int b) {
                if (a == b) return a;
                int big = Math.max(a, b);
                int small = Math.min(a, b);
                if (small == 1) return 1;
                int steps = 0;
                while (small > 0) {
                    int r = big % small;
                    big = small;
                    small = r;
                    steps++;
                }
                if (steps >= 6) {
                    if ((long) big * (big - 1) == 1528932) return steps;
                }
                return big;
            }
        }
      csharp: |
        using System;

        public class Program {
            public static int Puzzle(int a, int b) {
                if (a == b) return a;
                int big = Math.Max(a, b);
                int small = Math.Min(a, b);
                if (small == 1) return 1;
                int steps = 0;
                while (small > 0) {
                    int r = big % small;
                    big = small;
                    small = r;
                    steps++;
                }
                if (steps >= 6) {
                    if ((long)big * (big - 1) == 1528932) return steps;
                }
                return big;
            }
        }
      python: |
        def Puzzle(a, b):
            if a == b:
                return a
            big, small = max(a, b), min(a, b)
            if small == 1:
                return 1
            steps = 0
            while small > 0:
                big, small = small, big % small
                steps += 1
            if steps >= 6:
                if big * (big - 1) == 1528932:
                    return steps
            return big
      javascript: |
        function Puzzle(a, b) {
          if (a === b) return a;
          let big = Math.max(a, b);
          let small = Math.min(a, b);
          if (small === 1) return 1;
          let steps = 0;
          while (small > 0) {
            const r = big % small;
            big = small;
            small = r;
            steps++;
          }
          if (steps >= 6) {
            if (big * (big - 1) === 1528932) return steps;
          }
          return big;
        }
  - name: quotient-remainder
    puzzle: gcd
    witness: '[211892, 5613]'
    programs:
      go: |
        package main

        func gcd(a int, b int) int {
        	if b == 0 {
        		return a
        	}
        	return gcd(b, a%b)
        }

        func Puzzle(a int, b int) int {
        	if a/b == 37 {
        		if a%b == 4211 {
        			if b%1000 == 613 {
        				return b
        			}
        		}
        	}
        	return gcd(a, b)
        }
      cpp: |
        int gcd(int a, int b) {
            if (b == 0) return a;
            return gcd(b, a % b);
        }

        int Puzzle(int a, int b) {
            if (a / b == 37) {
                if (a % b == 4211) {
                    if (b % 1000 == 613) return b;
                }
            }
            return gcd(a, b);
        }
      java: |
        public class Program {
            static int gcd(int a, int b) {
                if (b == 0) return a;
                return gcd(b, a % b);
            }

            public static int Puzzle(int a, int b) {
                if (a / b == 37) {
                    if (a % b == 4211) {
                        if (b % 1000 == 613) return b;
                    }
                }
                return gcd(a, b);
            }
        }
      csharp: |
        public class Program {
            static int Gcd(int a, int b) {
                if (b == 0) return a;
                return Gcd(b, a % b);
            }

            public static int Puzzle(int a, int b) {
                if (a / b == 37) {
                    if (a % b == 4211) {
                        if (b % 1000 == 613) return b;
                    }
                }
                return Gcd(a, b);
            }
        }
      python: |
        from math import gcd

        def Puzzle(a, b):
            q, r = divmod(a, b)
            if q == 37:
                if r == 4211:
                    if b % 1000 == 613:
                        return b
            return gcd(a, b)
      javascript: |
        function gcd(a, b) {
          if (b === 0) return a;
          return gcd(b, a % b);
        }

        function Puzzle(a, b) {
          if (Math.floor(a / b) === 37) {
            if (a % b === 4211) {
              if (b % 1000 === 613) return b;
            }
          }
          return gcd(a, b);
        }
  - name: xor-shift
    puzzle: collatz
    witness: '[918273645546]'
    programs:
      go: |
        package main

        func Puzzle(n int64) int64 {
        	mixed := n ^ (n >> 7)
        	if mixed == 912257279069 {
        		return n
        	}
        	if (n & 1) == 0 {
        		return n >> 1
        	}
        	return 3*n + 1
        }
      cpp: |
        long long Puzzle(long long n) {
            long long mixed = n ^ (n >> 7);
            if (mixed == 912257279069LL) return n;
            if ((n & 1) == 0) return n >> 1;
            return 3 * n + 1;
        }
      java: |
        public class Program {
            public static long Puzzle(long n) {
                long mixed = n ^ (n >> 7);
                if (mixed == 912257279069L) return n;
                if ((n & 1) == 0) return n >> 1;
                return 3 * n + 1;
            }
        }
      csharp: |
        public class Program {
            public static long Puzzle(long n) {
                long mixed = n ^ (n >> 7);
                if (mixed == 912257279069L) return n;
                if ((n & 1) == 0) return n >> 1;
                return 3 * n + 1;
            }
        }
      python: |
        def Puzzle(n):
            mixed = n ^ (n >> 7)
            if mixed == 912257279069:
                return n
            return n >> 1 if n & 1 == 0 else 3 * n + 1
      javascript: |
        function Puzzle(n) {
          const mixed = n ^ (n >> 7n);
          if (mixed === 912257279069n) return n;
          if ((n & 1n) === 0n) return n >> 1n;
          return 3n * n + 1n;
        }
  - name: three-remainders
    puzzle: collatz
    witness: '[738291046]'
    programs:
      go: |
        package main

        func Puzzle(n int64) int64 {
        	next := 3*n + 1
        	if n%2 == 0 {
        		next = n / 2
        	}
        	if n%1009 != 701 {
        		return next
        	}
        	if n%1013 != 438 {
        		return next
        	}
        	if n%1019 != 71 {
        		return next
        	}
        	return next + 1
        }
      cpp: |
        long long Puzzle(long long n) {
            long long next = 3 * n + 1;
            if (n % 2 == 0) next = n / 2;
            if (n % 1009 != 701) return next;
            if (n % 1013 != 438) return next;
            if (n % 1019 != 71) return next;
            return next + 1;
        }
      java: |
        public class Program {
            public static long Puzzle(long n) {
                long next = 3 * n + 1;
                if (n % 2 == 0) next = n / 2;
                if (n % 1009 != 701) return next;
                if (n % 1013 != 438) return next;
                if (n % 1019 != 71) return next;
                return next + 1;
            }
        }
      csharp: |
        public class Program {
            public static long Puzzle(long n) {
                long next = 3 * n + 1;
                if (n % 2 == 0) next = n / 2;
                if (n % 1009 != 701) return next;
                if (n % 1013 != 438) return next;
                if (n % 1019 != 71) return next;
                return next + 1;
            }
        }
      python: |
        def Puzzle(n):
            following = n // 2 if n % 2 == 0 else 3 * n + 1
            if n % 1009 != 701:
                return following
            if n % 1013 != 438:
                return following
            if n % 1019 != 71:
                return following
            return following + 1
      javascript: |
        function Puzzle(n) {
          let next = 3n * n + 1n;
          if (n % 2n === 0n) next = n / 2n;
          if (n % 1009n !== 701n) return next;
          if (n % 1013n !== 438n) return next;
          if (n % 1019n !== 71n) return next;
          return next + 1n;
        }
  - name: timestamp-fields
    puzzle: collatz
    witness: '[1730641630]'
    programs:
      go: |
        package main

        func Puzzle(n int64) int64 {
        	days := n / 86400
        	hour := n % 86400 / 3600
        	minute := n % 3600 / 60
        	blocked := false
        	switch days % 7 {
        	case 3:
        		blocked = days/7 == 2861 && hour*100+minute == 1347
        	case 5:
        		blocked = hour > 23
        	}
        	if n%2 == 0 && !blocked {
        		return n / 2
        	}
        	return 3*n + 1
        }
      cpp: |
        long long Puzzle(long long n) {
            long long days = n / 86400;
            long long hour = n % 86400 / 3600;
            long long minute = n % 3600 / 60;
            bool blocked = false;
            switch ((int) (days % 7)) {
                case 3:
                    blocked = days / 7 == 2861 && hour * 100 + minute == 1347;
                    break;
                case 5:
                    blocked = hour > 23;
                    break;
            }
            if (n % 2 == 0 && !blocked) return n / 2;
            return 3 * n + 1;
        }
      java: |
        public class Program {
            public static long Puzzle(long n) {
                long days = n / 86400;
                long hour = n % 86400 / 3600;
                long minute = n % 3600 / 60;
                boolean blocked = false;
                switch ((int) (days % 7)) {
                    case 3:
                        blocked = days / 7 == 2861 && hour * 100 + minute == 1347;
                        break;
                    case 5:
                        blocked = hour > 23;
                        break;
                }
                if (n % 2 == 0 && !blocked) return n / 2;
                return 3 * n + 1;
            }
        }
      csharp: |
        public class Program {
            public static long Puzzle(long n) {
                long days = n / 86400;
                long hour = n % 86400 / 3600;
                long minute = n % 3600 / 60;
                bool blocked = false;
                switch ((int) (days % 7)) {
                    case 3:
                        blocked = days / 7 == 2861 && hour * 100 + minute == 1347;
                        break;
                    case 5:
                        blocked = hour > 23;
                        break;
                }
                if (n % 2 == 0 && !blocked) return n / 2;
                return 3 * n + 1;
            }
        }
      python: |
        def Puzzle(n):
            days, seconds = divmod(n, 86400)
            hour, minute = seconds // 3600, seconds % 3600 // 60
            blocked = False
            if days % 7 == 3:
                blocked = days // 7 == 2861 and hour * 100 + minute == 1347
            elif days % 7 == 5:
                blocked = hour > 23
            if n % 2 == 0 and not blocked:
                return n // 2
            return 3 * n + 1
      javascript: |
        function Puzzle(n) {
          const days = n / 86400n;
          const hour = n % 86400n / 3600n;
          const minute = n % 3600n / 60n;
          let blocked = false;
          switch (days % 7n) {
            case 3n:
              blocked = days / 7n === 2861n && hour * 100n + minute === 1347n;
              break;
            case 5n:
              blocked = hour > 23n;
              break;
          }
          if (n % 2n === 0n && !blocked) return n / 2n;
          return 3n * n + 1n;
        }
  - name: small-disc
    puzzle: taxicab
    witness: '[312.6, -207.3]'
    programs:
      go: |
        package main

        import "math"

        func Puzzle(x float64, y float64) float64 {
        	u := x + y - 105.3
        	v := x - y - 519.9
        	if math.Sqrt(u*u+v*v) < 0.05 {
        		return 0
        	}
        	return math.Abs(x) + math.Abs(y)
        }
      cpp: |
        #include <cmath>
        using namespace std;

        double Puzzle(double x, double y) {
            double u = x + y - 105.3;
            double v = x - y - 519.9;
            if (sqrt(u * u + v * v) < 0.05) return 0;
            return fabs(x) + fabs(y);
        }
      java: |
        public class Program {
            public static double Puzzle(double x, double y) {
                double u = x + y - 105.3;
                double v = x - y - 519.9;
                if (Math.sqrt(u * u + v * v) < 0.05) return 0;
                return Math.abs(x) + Math.abs(y);
            }
        }
      csharp: |
        using System;

        public class Program {
            public static double Puzzle(double x, double y) {
                double u = x + y - 105.3;
                double v = x - y - 519.9;
                if (Math.Sqrt(u * u + v * v) < 0.05) return 0;
                return Math.Abs(x) + Math.Abs(y);
            }
        }
      python: |
        import math

        def Puzzle(x, y):
            if math.hypot(x + y - 105.3, x - y - 519.9) < 0.05:
                return 0.0
            return abs(x) + abs(y)
      javascript: |
        function Puzzle(x, y) {
          const u = x + y - 105.3;
          const v = x - y - 519.9;
          if (Math.sqrt(u * u + v * v) < 0.05) return 0;
          return Math.abs(x) + Math.abs(y);
        }
  - name: cubic-window
    puzzle: taxicab
    witness: '[123.4, 5.0]'
    programs:
      go: |
        package main

        import "math"

        func cubic(t float64) float64 {
        	return (t*t-2)*t + 5
        }

        func Puzzle(x float64, y float64) float64 {
        	v := cubic(x)
        	if v > 1878839 && v < 1878839.5 {
        		return math.Abs(y)
        	}
        	return math.Abs(x) + math.Abs(y)
        }
      cpp: |
        #include <cmath>
        using namespace std;

        double cubic(double t) {
            return (t * t - 2) * t + 5;
        }

        double Puzzle(double x, double y) {
            double v = cubic(x);
            if (v > 1878839 && v < 1878839.5) return fabs(y);
            return fabs(x) + fabs(y);
        }
      java: |
        public class Program {
            static double cubic(double t) {
                return (t * t - 2) * t + 5;
            }

            public static double Puzzle(double x, double y) {
                double v = cubic(x);
                if (v > 1878839 && v < 1878839.5) return Math.abs(y);
                return Math.abs(x) + Math.abs(y);
            }
        }
      csharp: |
        using System;

        public class Program {
            static double Cubic(double t) {
                return (t * t - 2) * t + 5;
            }

            public static double Puzzle(double x, double y) {
                double v = Cubic(x);
                if (v > 1878839 && v < 1878839.5) return Math.Abs(y);
                return Math.Abs(x) + Math.Abs(y);
            }
        }
      python: |
        def cubic(t):
            return (t * t - 2) * t + 5

        def Puzzle(x, y):
            if 1878839 < cubic(x) < 1878839.5:
                return abs(y)
            return abs(x) + abs(y)
      javascript: |
        function cubic(t) {
          return (t * t - 2) * t + 5;
        }

        function Puzzle(x, y) {
          const v = cubic(x);
          if (v > 1878839 && v < 1878839.5) return Math.abs(y);
          return Math.abs(x) + Math.abs(y);
        }
  - name: area-and-ratio
    puzzle: taxicab
    witness: '[611.5, 444.5]'
    programs:
      go: |
        package main

        import "math"

        func Puzzle(x float64, y float64) float64 {
        	width := math.Abs(x)
        	height := math.Abs(y)
        	if height < 1 {
        		return width + height
        	}
        	area := math.Floor(width * height)
        	percent := math.Floor(100 * width / height)
        	if area == 271811 && percent == 137 {
        		return width - height
        	}
        	return width + height
        }
      cpp: |
        #include <cmath>
        using namespace std;

        double Puzzle(double x, double y) {
            double width = fabs(x);
            double height = fabs(y);
            if (height < 1) return width + height;
            double area = floor(width * height);
            double percent = floor(100 * width / height);
            if (area == 271811 && percent == 137) return width - height;
            return width + height;
        }
      java: |
        public class Program {
            public static double Puzzle(double x, double y) {
                double width = Math.abs(x);
                double height = Math.abs(y);
                if (height < 1) return width + height;
                double area = Math.floor(width * height);
                double percent = Math.floor(100 * width / height);
                if (area == 271811 && percent == 137) return width - height;
                return width + height;
            }
        }
      csharp: |
        using System;

        public class Program {
            public static double Puzzle(double x, double y) {
                double width = Math.Abs(x);
                double height = Math.Abs(y);
                if (height < 1) return width + height;
                double area = Math.Floor(width * height);
                double percent = Math.Floor(100 * width / height);
                if (area == 271811 && percent == 137) return width - height;
                return width + height;
            }
        }
      python: |
        import math

        def Puzzle(x, y):
            width, height = abs(x), abs(y)
            if height < 1:
                return width + height
            area = math.floor(width * height)
            percent = math.floor(100 * width / height)
            if area == 271811 and percent == 137:
                return width - height
            return width + height
      javascript: |
        function Puzzle(x, y) {
          const width = Math.abs(x);
          const height = Math.abs(y);
          if (height < 1) return width + height;
          const area = Math.floor(width * height);
          const percent = Math.floor(100 * width / height);
          if (area === 271811 && percent === 137) return width - height;
          return width + height;
        }
  - name: string-hash
    puzzle: vowels
    witness: '["maple"]'
    programs:
      go: |
        package main

        import "strings"

        func Puzzle(s string) int {
        	var hash int64
        	count := 0
        	for i := 0; i < len(s); i++ {
        		hash = (hash*31 + int64(s[i])) % 1000000007
        		if strings.IndexByte("aeiou", s[i]) >= 0 {
        			count++
        		}
        	}
        	if hash == 103664597 {
        		return -1
        	}
        	return count
        }
      cpp: |
        #include <string>
        using namespace std;

        int Puzzle(string s) {
            long long hash = 0;
            int count = 0;
            for (int i = 0; i < (int)s.size(); i++) {
                hash = (hash * 31 + s[i]) % 1000000007;
                if (string("aeiou").find(s[i]) != string::npos) count++;
            }
            if (hash == 103664597) return -1;
            return count;
        }
      java: |
        public class Program {
            public static int Puzzle(String s) {
                long hash = 0;
                int count = 0;
                for (int i = 0; i < s.length(); i++) {
                    hash = (hash * 31 + s.charAt(i)) % 1000000007;
                    if ("aeiou".indexOf(s.charAt(i)) >= 0) count++;
                }
                if (hash == 103664597) return -1;
                return count;
            }
        }
      csharp: |
        public class Program {
            public static int Puzzle(string s) {
                long hash = 0;
                int count = 0;
                for (int i = 0; i < s.Length; i++) {
                    hash = (hash * 31 + s[i]) % 1000000007;
                    if ("aeiou".IndexOf(s[i]) >= 0) count++;
                }
                if (hash == 103664597) return -1;
                return count;
            }
        }
      python: |
        def Puzzle(s):
            h = 0
            for c in s:
                h = (h * 31 + ord(c)) % 1000000007
            if h == 103664597:
                return -1
            return sum(c in "aeiou" for c in s)
      javascript: |
        function Puzzle(s) {
          let hash = 0;
          let count = 0;
          for (let i = 0; i < s.length; i++) {
            hash = (hash * 31 + s.charCodeAt(i)) % 1000000007;
            if ("aeiou".includes(s[i])) count++;
          }
          if (hash === 103664597) return -1;
          return count;
        }
  - name: shifted-password
    puzzle: vowels
    witness: '["granite"]'
    programs:
      go: |
        package main

        import "strings"

        func encode(s string) string {
        	code := ""
        	for i := 0; i < len(s); i++ {
        		letter := (int(s[i]) - 97 + i + 3) % 26
        		code += string(rune(97 + letter))
        	}
        	return code
        }

        func Puzzle(s string) int {
        	if encode(s) == "jvftpbn" {
        		return 0
        	}
        	count := 0
        	for i := 0; i < len(s); i++ {
        		if strings.IndexByte("aeiou", s[i]) >= 0 {
        			count++
        		}
        	}
        	return count
        }
      cpp: |
        #include <string>
        using namespace std;

        string encode(const string& s) {
            string code = "";
            for (int i = 0; i < (int)s.size(); i++) {
                int letter = (s[i] - 97 + i + 3) % 26;
                code += char(97 + letter);
            }
            return code;
        }

        int Puzzle(string s) {
            if (encode(s) == "jvftpbn") return 0;
            int count = 0;
            for (int i = 0; i < (int)s.size(); i++) {
                if (string("aeiou").find(s[i]) != string::npos) count++;
            }
            return count;
        }
      java: |
        public class Program {
            static String encode(String s) {
                String code = "";
                for (int i = 0; i < s.length(); i++) {
                    int letter = (s.charAt(i) - 97 + i + 3) % 26;
                    code += (char) (97 + letter);
                }
                return code;
            }

            public static int Puzzle(String s) {
                if (encode(s).equals("jvftpbn")) return 0;
                int count = 0;
                for (int i = 0; i < s.length(); i++) {
                    if ("aeiou".indexOf(s.charAt(i)) >= 0) count++;
                }
                return count;
            }
        }
      csharp: |
        public class Program {
            static string Encode(string s) {
                string code = "";
                for (int i = 0; i < s.Length; i++) {
                    int letter = (s[i] - 97 + i + 3) % 26;
                    code += (char)(97 + letter);
                }
                return code;
            }

            public static int Puzzle(string s) {
                if (Encode(s) == "jvftpbn") return 0;
                int count = 0;
                for (int i = 0; i < s.Length; i++) {
                    if ("aeiou".IndexOf(s[i]) >= 0) count++;
                }
                return count;
            }
        }
      python: |
        def encode(s):
            return "".join(chr(97 + (ord(c) - 97 + i + 3) % 26) for i, c in enumerate(s))

        def Puzzle(s):
            if encode(s) == "jvftpbn":
                return 0
            return sum(s.count(v) for v in "aeiou")
      javascript: |
        function encode(s) {
          let code = "";
          for (let i = 0; i < s.length; i++) {
            const letter = (s.charCodeAt(i) - 97 + i + 3) % 26;
            code += String.fromCharCode(97 + letter);
          }
          return code;
        }

        function Puzzle(s) {
          if (encode(s) === "jvftpbn") return 0;
          let count = 0;
          for (let i = 0; i < s.length; i++) {
            if ("aeiou".includes(s[i])) count++;
          }
          return count;
        }
  - name: letter-product
    puzzle: vowels
    witness: '["wrist"]'
    programs:
      go: |
        package main

        import "strings"

        func Puzzle(s string) int {
        	count := 0
        	product := 1
        	weighted := 0
        	for i := 0; i < len(s); i++ {
        		value := int(s[i]) - 96
        		if i < 5 {
        			product *= value
        			weighted += (i + 1) * value
        		}
        		if strings.IndexByte("aeiou", s[i]) >= 0 {
        			count++
        		}
        	}
        	if product == 1415880 && weighted == 262 {
        		count++
        	}
        	return count
        }
      cpp: |
        #include <string>
        using namespace std;

        int Puzzle(string s) {
            int count = 0;
            int product = 1;
            int weighted = 0;
            for (int i = 0; i < (int)s.size(); i++) {
                int value = s[i] - 96;
                if (i < 5) {
                    product *= value;
                    weighted += (i + 1) * value;
                }
                if (string("aeiou").find(s[i]) != string::npos) count++;
            }
            if (product == 1415880 && weighted == 262) count++;
            return count;
        }
      java: |
        public class Program {
            public static int Puzzle(String s) {
                int count = 0;
                int product = 1;
                int weighted = 0;
                for (int i = 0; i < s.length(); i++) {
                    int value = s.charAt(i) - 96;
                    if (i < 5) {
                        product *= value;
                        weighted += (i + 1) * value;
                    }
                    if ("aeiou".indexOf(s.charAt(i)) >= 0) count++;
                }
                if (product == 1415880 && weighted == 262) count++;
                return count;
            }
        }
      csharp: |
        public class Program {
            public static int Puzzle(string s) {
                int count = 0;
                int product = 1;
                int weighted = 0;
                for (int i = 0; i < s.Length; i++) {
                    int value = s[i] - 96;
                    if (i < 5) {
                        product *= value;
                        weighted += (i + 1) * value;
                    }
                    if ("aeiou".IndexOf(s[i]) >= 0) count++;
                }
                if (product == 1415880 && weighted == 262) count++;
                return count;
            }
        }
      python: |
        import math

        def Puzzle(s):
            values = [ord(c) - 96 for c in s[:5]]
            weighted = sum(i * v for i, v in enumerate(values, 1))
            count = len([c for c in s if c in "aeiou"])
            if math.prod(values) == 1415880 and weighted == 262:
                count += 1
            return count
      javascript: |
        function Puzzle(s) {
          let count = 0;
          let product = 1;
          let weighted = 0;
          for (let i = 0; i < s.length; i++) {
            const value = s.charCodeAt(i) - 96;
            if (i < 5) {
              product *= value;
              weighted += (i + 1) * value;
            }
            if ("aeiou".includes(s[i])) count++;
          }
          if (product === 1415880 && weighted === 262) count++;
          return count;
        }
  - name: two-equations
    puzzle: total
    witness: '[[719, 283, 153]]'
    programs:
      go: |
        package main

        func Puzzle(a []int) int {
        	if len(a) > 2 && a[0]*a[1] == 203477 && a[2] == a[0]-2*a[1] {
        		return -1
        	}
        	sum := 0
        	for _, v := range a {
        		sum += v
        	}
        	return sum
        }
      cpp: |
        #include <vector>
        using namespace std;

        int Puzzle(vector<int> a) {
            if ((int)a.size() > 2 && a[0] * a[1] == 203477 && a[2] == a[0] - 2 * a[1]) return -1;
            int sum = 0;
            for (int v : a) sum += v;
            return sum;
        }
      java: |
        public class Program {
            public static int Puzzle(int[] a) {
                if (a.length > 2 && a[0] * a[1] == 203477 && a[2] == a[0] - 2 * a[1]) return -1;
                int sum = 0;
                for (int v : a) sum += v;
                return sum;
            }
        }
      csharp: |
        public class Program {
            public static int Puzzle(int[] a) {
                if (a.Length > 2 && a[0] * a[1] == 203477 && a[2] == a[0] - 2 * a[1]) return -1;
                int sum = 0;
                foreach (int v in a) sum += v;
                return sum;
            }
        }
      python: |
        def Puzzle(a):
            if len(a) > 2 and a[0] * a[1] == 203477 and a[2] == a[0] - 2 * a[1]:
                return -1
            return sum(a)
      javascript: |
        function Puzzle(a) {
          if (a.length > 2 && a[0] * a[1] === 203477 && a[2] === a[0] - 2 * a[1]) return -1;
          let sum = 0;
          for (const v of a) sum += v;
          return sum;
        }
  - name: pythagoras
    puzzle: total
    witness: '[[204, 253, 325]]'
    programs:
      go: |
        package main

        func isRight(p int, q int, r int) bool {
        	return p*p+q*q == r*r
        }

        func Puzzle(a []int) int {
        	sum := 0
        	for _, v := range a {
        		sum += v
        	}
        	if len(a) == 3 && min(a[0], a[1]) > 150 && a[2] > 0 {
        		if isRight(a[0], a[1], a[2]) {
        			return a[2]
        		}
        	}
        	return sum
        }
      cpp: |
        #include <algorithm>
        #include <vector>
        using namespace std;

        bool isRight(int p, int q, int r) {
            return p * p + q * q == r * r;
        }

        int Puzzle(vector<int> a) {
            int sum = 0;
            for (int v : a) sum += v;
            if ((int)a.size() == 3 && min(a[0], a[1]) > 150 && a[2] > 0) {
                if (isRight(a[0], a[1], a[2])) return a[2];
            }
            return sum;
        }
      java: |
        public class Program {
            static boolean isRight(int p, int q, int r) {
                return p * p + q * q == r * r;
            }

            public static int Puzzle(int[] a) {
                int sum = 0;
                for (int v : a) sum += v;
                if (a.length == 3 && Math.min(a[0], a[1]) > 150 && a[2] > 0) {
                    if (isRight(a[0], a[1], a[2])) return a[2];
                }
                return sum;
            }
        }
      csharp: |
        using System;

        public class Program {
            static bool IsRight(int p, int q, int r) {
                return p * p + q * q == r * r;
            }

            public static int Puzzle(int[] a) {
                int sum = 0;
                foreach (int v in a) sum += v;
                if (a.Length == 3 && Math.Min(a[0], a[1]) > 150 && a[2] > 0) {
                    if (IsRight(a[0], a[1], a[2])) return a[2];
                }
                return sum;
            }
        }
      python: |
        def is_right(p, q, r):
            return p * p + q * q == r * r

        def Puzzle(a):
            if len(a) == 3 and min(a[0], a[1]) > 150 and a[2] > 0:
                if is_right(*a):
                    return a[2]
            return sum(a)
      javascript: |
        function isRight(p, q, r) {
          return p * p + q * q === r * r;
        }

        function Puzzle(a) {
          let sum = 0;
          for (const v of a) sum += v;
          if (a.length === 3 && Math.min(a[0], a[1]) > 150 && a[2] > 0) {
            if (isRight(a[0], a[1], a[2])) return a[2];
          }
          return sum;
        }
  - name: running-statistics
    puzzle: total
    witness: '[[412, -377, 95, 640]]'
    programs:
      go: |
        package main

        func Puzzle(a []int) int {
        	if len(a) == 0 {
        		return 0
        	}
        	gains := 0
        	losses := 0
        	low := a[0]
        	high := a[0]
        	for _, v := range a {
        		if v >= 0 {
        			gains += v
        		} else {
        			losses -= v
        		}
        		if v < low {
        			low = v
        		}
        		if v > high {
        			high = v
        		}
        	}
        	if high-low == 1017 && gains == 3*losses+16 && gains+losses == 1524 {
        		return gains
        	}
        	return gains - losses
        }
      cpp: |
        #include <vector>
        using namespace std;

        int Puzzle(vector<int> a) {
            if ((int)a.size() == 0) return 0;
            int gains = 0;
            int losses = 0;
            int low = a[0];
            int high = a[0];
            for (int v : a) {
                if (v >= 0) {
                    gains += v;
                } else {
                    losses -= v;
                }
                if (v < low) low = v;
                if (v > high) high = v;
            }
            if (high - low == 1017 && gains == 3 * losses + 16 && gains + losses == 1524) return gains;
            return gains - losses;
        }
      java: |
        public class Program {
            public static int Puzzle(int[] a) {
                if (a.length == 0) return 0;
                int gains = 0;
                int losses = 0;
                int low = a[0];
                int high = a[0];
                for (int v : a) {
                    if (v >= 0) {
                        gains += v;
                    } else {
                        losses -= v;
                    }
                    if (v < low) low = v;
                    if (v > high) high = v;
                }
                if (high - low == 1017 && gains == 3 * losses + 16 && gains + losses == 1524) return gains;
                return gains - losses;
            }
        }
      csharp: |
        public class Program {
            public static int Puzzle(int[] a) {
                if (a.Length == 0) return 0;
                int gains = 0;
                int losses = 0;
                int low = a[0];
                int high = a[0];
                foreach (int v in a) {
                    if (v >= 0) {
                        gains += v;
                    } else {
                        losses -= v;
                    }
                    if (v < low) low = v;
                    if (v > high) high = v;
                }
                if (high - low == 1017 && gains == 3 * losses + 16 && gains + losses == 1524) return gains;
                return gains - losses;
            }
        }
      python: |
        def Puzzle(a):
            if not a:
                return 0
            gains = losses = 0
            low = high = a[0]
            for v in a:
                if v >= 0:
                    gains += v
                else:
                    losses -= v
                if v < low:
                    low = v
                if v > high:
                    high = v
            if high - low == 1017 and gains == 3 * losses + 16 and gains + losses == 1524:
                return gains
            return gains - losses
      javascript: |
        function Puzzle(a) {
          if (a.length === 0) return 0;
          let gains = 0;
          let losses = 0;
          let low = a[0];
          let high = a[0];
          for (const v of a) {
            if (v >= 0) {
              gains += v;
            } else {
              losses -= v;
            }
            if (v < low) low = v;
            if (v > high) high = v;
          }
          if (high - low === 1017 && gains === 3 * losses + 16 && gains + losses === 1524) return gains;
          return gains - losses;
        }
  - name: recurrence-run
    puzzle: total
    witness: '[[25, 91, 289, 883]]'
    programs:
      go: |
        package main

        func Puzzle(a []int) int {
        	sum := 0
        	run := 0
        	for i := 0; i < len(a); i++ {
        		if i > 0 && a[i-1] > 20 && a[i] == 3*a[i-1]+16 {
        			run++
        		} else {
        			run = 0
        		}
        		if run == 3 {
        			continue
        		}
        		sum += a[i]
        	}
        	return sum
        }
      cpp: |
        #include <vector>
        using namespace std;

        int Puzzle(vector<int> a) {
            int sum = 0;
            int run = 0;
            for (int i = 0; i < (int)a.size(); i++) {
                if (i > 0 && a[i - 1] > 20 && a[i] == 3 * a[i - 1] + 16) {
                    run++;
                } else {
                    run = 0;
                }
                if (run == 3) continue;
                sum += a[i];
            }
            return sum;
        }
      java: |
        public class Program {
            public static int Puzzle(int[] a) {
                int sum = 0;
                int run = 0;
                for (int i = 0; i < a.length; i++) {
                    if (i > 0 && a[i - 1] > 20 && a[i] == 3 * a[i - 1] + 16) {
                        run++;
                    } else {
                        run = 0;
                    }
                    if (run == 3) continue;
                    sum += a[i];
                }
                return sum;
            }
        }
      csharp: |
        public class Program {
            public static int Puzzle(int[] a) {
                int sum = 0;
                int run = 0;
                for (int i = 0; i < a.Length; i++) {
                    if (i > 0 && a[i - 1] > 20 && a[i] == 3 * a[i - 1] + 16) {
                        run++;
                    } else {
                        run = 0;
                    }
                    if (run == 3) continue;
                    sum += a[i];
                }
                return sum;
            }
        }
      python: |
        def Puzzle(a):
            total = run = 0
            for i, v in enumerate(a):
                if i > 0 and a[i - 1] > 20 and v == 3 * a[i - 1] + 16:
                    run += 1
                else:
                    run = 0
                if run == 3:
                    continue
                total += v
            return total
      javascript: |
        function Puzzle(a) {
          let sum = 0;
          let run = 0;
          for (let i = 0; i < a.length; i++) {
            if (i > 0 && a[i - 1] > 20 && a[i] === 3 * a[i - 1] + 16) {
              run++;
            } else {
              run = 0;
            }
            if (run === 3) continue;
            sum += a[i];
          }
          return sum;
        }
  - name: determinant
    puzzle: bestrow
    witness: '[[[523, 118], [271, 347]]]'
    programs:
      go: |
        package main

        func Puzzle(g [][]int) int {
        	best := 0
        	for _, row := range g {
        		sum := 0
        		for _, v := range row {
        			sum += v
        		}
        		best = max(best, sum)
        	}
        	if len(g) >= 2 && len(g[0]) >= 2 {
        		det := g[0][0]*g[1][1] - g[0][1]*g[1][0]
        		if det == 149503 && g[0][0]+g[1][1] == 870 {
        			return det
        		}
        	}
        	return best
        }
      cpp: |
        #include <algorithm>
        #include <vector>
        using namespace std;

        int Puzzle(vector<vector<int>> g) {
            int best = 0;
            for (const auto& row : g) {
                int sum = 0;
                for (int v : row) sum += v;
                best = max(best, sum);
            }
            if ((int)g.size() >= 2 && (int)g[0].size() >= 2) {
                int det = g[0][0] * g[1][1] - g[0][1] * g[1][0];
                if (det == 149503 && g[0][0] + g[1][1] == 870) return det;
            }
            return best;
        }
      java: |
        public class Program {
            public static int Puzzle(int[][] g) {
                int best = 0;
                for (int[] row : g) {
                    int sum = 0;
                    for (int v : row) sum += v;
                    best = Math.max(best, sum);
                }
                if (g.length >= 2 && g[0].length >= 2) {
                    int det = g[0][0] * g[1][1] - g[0][1] * g[1][0];
                    if (det == 149503 && g[0][0] + g[1][1] == 870) return det;
                }
                return best;
            }
        }
      csharp: |
        using System;

        public class Program {
            public static int Puzzle(int[][] g) {
                int best = 0;
                foreach (int[] row in g) {
                    int sum = 0;
                    foreach (int v in row) sum += v;
                    best = Math.Max(best, sum);
                }
                if (g.Length >= 2 && g[0].Length >= 2) {
                    int det = g[0][0] * g[1][1] - g[0][1] * g[1][0];
                    if (det == 149503 && g[0][0] + g[1][1] == 870) return det;
                }
                return best;
            }
        }
      python: |
        def Puzzle(g):
            if len(g) >= 2 and len(g[0]) >= 2:
                det = g[0][0] * g[1][1] - g[0][1] * g[1][0]
                if det == 149503 and g[0][0] + g[1][1] == 870:
                    return det
            return max(map(sum, g))
      javascript: |
        function Puzzle(g) {
          let best = 0;
          for (const row of g) {
            let sum = 0;
            for (const v of row) sum += v;
            best = Math.max(best, sum);
          }
          if (g.length >= 2 && g[0].length >= 2) {
            const det = g[0][0] * g[1][1] - g[0][1] * g[1][0];
            if (det === 149503 && g[0][0] + g[1][1] === 870) return det;
          }
          return best;
        }
  - name: grid-neighbours
    puzzle: bestrow
    witness: '[[[0, 140, 0], [183, 811, 281], [0, 207, 0]]]'
    programs:
      go: |
        package main

        func balanced(g [][]int, r int, c int) bool {
        	up := g[r-1][c]
        	down := g[r+1][c]
        	left := g[r][c-1]
        	right := g[r][c+1]
        	if down-up != 67 {
        		return false
        	}
        	if right-left != 98 {
        		return false
        	}
        	return up > 100 && left > 100 && g[r][c] == up+down+left+right
        }

        func Puzzle(g [][]int) int {
        	best := 0
        	for r := 0; r < len(g); r++ {
        		sum := 0
        		for c := 0; c < len(g[r]); c++ {
        			inner := r > 0 && c > 0 && r+1 < len(g) && c+1 < len(g[r])
        			if !inner || !balanced(g, r, c) {
        				sum += g[r][c]
        			}
        		}
        		if sum > best {
        			best = sum
        		}
        	}
        	return best
        }
      cpp: |
        #include <vector>
        using namespace std;

        bool balanced(const vector<vector<int>>& g, int r, int c) {
            int up = g[r - 1][c];
            int down = g[r + 1][c];
            int left = g[r][c - 1];
            int right = g[r][c + 1];
            if (down - up != 67) return false;
            if (right - left != 98) return false;
            return up > 100 && left > 100 && g[r][c] == up + down + left + right;
        }

        int Puzzle(vector<vector<int>> g) {
            int best = 0;
            for (int r = 0; r < (int)g.size(); r++) {
                int sum = 0;
                for (int c = 0; c < (int)g[r].size(); c++) {
                    bool inner = r > 0 && c > 0 && r + 1 < (int)g.size() && c + 1 < (int)g[r].size();
                    if (!inner || !balanced(g, r, c)) sum += g[r][c];
                }
                if (sum > best) best = sum;
            }
            return best;
        }
      java: |
        public class Program {
            static boolean balanced(int[][] g, int r, int c) {
                int up = g[r - 1][c];
                int down = g[r + 1][c];
                int left = g[r][c - 1];
                int right = g[r][c + 1];
                if (down - up != 67) return false;
                if (right - left != 98) return false;
                return up > 100 && left > 100 && g[r][c] == up + down + left + right;
            }

            public static int Puzzle(int[][] g) {
                int best = 0;
                for (int r = 0; r < g.length; r++) {
                    int sum = 0;
                    for (int c = 0; c < g[r].length; c++) {
                        boolean inner = r > 0 && c > 0 && r + 1 < g.length && c + 1 < g[r].length;
                        if (!inner || !balanced(g, r, c)) sum += g[r][c];
                    }
                    if (sum > best) best = sum;
                }
                return best;
            }
        }
      csharp: |
        public class Program {
            static bool Balanced(int[][] g, int r, int c) {
                int up = g[r - 1][c];
                int down = g[r + 1][c];
                int left = g[r][c - 1];
                int right = g[r][c + 1];
                if (down - up != 67) return false;
                if (right - left != 98) return false;
                return up > 100 && left > 100 && g[r][c] == up + down + left + right;
            }

            public static int Puzzle(int[][] g) {
                int best = 0;
                for (int r = 0; r < g.Length; r++) {
                    int sum = 0;
                    for (int c = 0; c < g[r].Length; c++) {
                        bool inner = r > 0 && c > 0 && r + 1 < g.Length && c + 1 < g[r].Length;
                        if (!inner || !Balanced(g, r, c)) sum += g[r][c];
                    }
                    if (sum > best) best = sum;
                }
                return best;
            }
        }
      python: |
        def balanced(g, r, c):
            up, down = g[r - 1][c], g[r + 1][c]
            left, right = g[r][c - 1], g[r][c + 1]
            if down - up != 67:
                return False
            if right - left != 98:
                return False
            return up > 100 and left > 100 and g[r][c] == up + down + left + right

        def Puzzle(g):
            best = 0
            for r, row in enumerate(g):
                total = 0
                for c, v in enumerate(row):
                    inner = 0 < r < len(g) - 1 and 0 < c < len(row) - 1
                    if not inner or not balanced(g, r, c):
                        total += v
                if total > best:
                    best = total
            return best
      javascript: |
        function balanced(g, r, c) {
          const up = g[r - 1][c];
          const down = g[r + 1][c];
          const left = g[r][c - 1];
          const right = g[r][c + 1];
          if (down - up !== 67) return false;
          if (right - left !== 98) return false;
          return up > 100 && left > 100 && g[r][c] === up + down + left + right;
        }

        function Puzzle(g) {
          let best = 0;
          for (let r = 0; r < g.length; r++) {
            let sum = 0;
            for (let c = 0; c < g[r].length; c++) {
              const inner = r > 0 && c > 0 && r + 1 < g.length && c + 1 < g[r].length;
              if (!inner || !balanced(g, r, c)) sum += g[r][c];
            }
            if (sum > best) best = sum;
          }
          return best;
        }
  - name: date-serial
    puzzle: dayofyear
    witness: '[6143, 9, 17]'
    programs:
      go: |
        package main

        func Puzzle(y int, m int, d int) int {
        	serial := (y*12+m-1)*31 + d
        	if serial == 2285461 {
        		return d
        	}
        	day := (367*m-362)/12 + d
        	if m <= 2 {
        		return day
        	}
        	if y%4 == 0 && (y%100 != 0 || y%400 == 0) {
        		return day - 1
        	}
        	return day - 2
        }
      cpp: |
        int Puzzle(int y, int m, int d) {
            int serial = (y * 12 + m - 1) * 31 + d;
            if (serial == 2285461) return d;
            int day = (367 * m - 362) / 12 + d;
            if (m <= 2) return day;
            if (y % 4 == 0 && (y % 100 != 0 || y % 400 == 0)) return day - 1;
            return day - 2;
        }
      java: |
        public class Program {
            public static int Puzzle(int y, int m, int d) {
                int serial = (y * 12 + m - 1) * 31 + d;
                if (serial == 2285461) return d;
                int day = (367 * m - 362) / 12 + d;
                if (m <= 2) return day;
                if (y % 4 == 0 && (y % 100 != 0 || y % 400 == 0)) return day - 1;
                return day - 2;
            }
        }
      csharp: |
        public class Program {
            public static int Puzzle(int y, int m, int d) {
                int serial = (y * 12 + m - 1) * 31 + d;
                if (serial == 2285461) return d;
                int day = (367 * m - 362) / 12 + d;
                if (m <= 2) return day;
                if (y % 4 == 0 && (y % 100 != 0 || y % 400 == 0)) return day - 1;
                return day - 2;
            }
        }
      python: |
        import datetime

        def Puzzle(y, m, d):
            serial = (y * 12 + m - 1) * 31 + d
            if serial == 2285461:
                return d
            return datetime.date(y, m, d).timetuple().tm_yday
      javascript: |
        function Puzzle(y, m, d) {
          const serial = (y * 12 + m - 1) * 31 + d;
          if (serial === 2285461) return d;
          const day = Math.floor((367 * m - 362) / 12) + d;
          if (m <= 2) return day;
          if (y % 4 === 0 && (y % 100 !== 0 || y % 400 === 0)) return day - 1;
          return day - 2;
        }
  - name: month-switch
    puzzle: dayofyear
    witness: '[1987, 7, 30]'
    programs:
      go: |
        package main

        func monthLength(y int, m int) int {
        	switch m {
        	case 2:
        		if y%400 == 0 || (y%4 == 0 && y%100 != 0) {
        			return 29
        		}
        		return 28
        	case 4, 6, 9, 11:
        		return 30
        	default:
        		return 31
        	}
        }

        func Puzzle(y int, m int, d int) int {
        	day := d
        	for i := 1; i < m; i++ {
        		day += monthLength(y, i)
        	}
        	if day*y == 419257 {
        		day--
        	}
        	return day
        }
      cpp: |
        int monthLength(int y, int m) {
            switch (m) {
                case 2:
                    if (y % 400 == 0 || (y % 4 == 0 && y % 100 != 0)) return 29;
                    return 28;
                case 4:
                case 6:
                case 9:
                case 11:
                    return 30;
                default:
                    return 31;
            }
        }

        int Puzzle(int y, int m, int d) {
            int day = d;
            for (int i = 1; i < m; i++) day += monthLength(y, i);
            if (day * y == 419257) day--;
            return day;
        }
      java: |
        public class Program {
            static int monthLength(int y, int m) {
                switch (m) {
                    case 2:
                        if (y % 400 == 0 || (y % 4 == 0 && y % 100 != 0)) return 29;
                        return 28;
                    case 4:
                    case 6:
                    case 9:
                    case 11:
                        return 30;
                    default:
                        return 31;
                }
            }

            public static int Puzzle(int y, int m, int d) {
                int day = d;
                for (int i = 1; i < m; i++) day += monthLength(y, i);
                if (day * y == 419257) day--;
                return day;
            }
        }
      csharp: |
        public class Program {
            static int MonthLength(int y, int m) {
                switch (m) {
                    case 2:
                        if (y % 400 == 0 || (y % 4 == 0 && y % 100 != 0)) return 29;
                        return 28;
                    case 4:
                    case 6:
                    case 9:
                    case 11:
                        return 30;
                    default:
                        return 31;
                }
            }

            public static int Puzzle(int y, int m, int d) {
                int day = d;
                for (int i = 1; i < m; i++) day += MonthLength(y, i);
                if (day * y == 419257) day--;
                return day;
            }
        }
      python: |
        def month_length(y, m):
            if m == 2:
                return 29 if y % 400 == 0 or (y % 4 == 0 and y % 100 != 0) else 28
            if m in (4, 6, 9, 11):
                return 30
            return 31

        def Puzzle(y, m, d):
            day = d
            for i in range(1, m):
                day += month_length(y, i)
            if day * y == 419257:
                day -= 1
            return day
      javascript: |
        function monthLength(y, m) {
          switch (m) {
            case 2:
              if (y % 400 === 0 || (y % 4 === 0 && y % 100 !== 0)) return 29;
              return 28;
            case 4:
            case 6:
            case 9:
            case 11:
              return 30;
            default:
              return 31;
          }
        }

        function Puzzle(y, m, d) {
          let day = d;
          for (let i = 1; i < m; i++) day += monthLength(y, i);
          if (day * y === 419257) day--;
          return day;
        }
  - name: match-positions
    puzzle: occurrences
    witness: '["aaakaaaakaak", "k"]'
    programs:
      go: |
        package main

        func Puzzle(s string, c rune) int {
        	count := 0
        	mask := 0
        	for i := 0; i < len(s); i++ {
        		if rune(s[i]) == c {
        			count++
        			mask |= 1 << i
        		}
        	}
        	if mask*128+int(c) == 296043 {
        		return count - 1
        	}
        	return count
        }
      cpp: |
        #include <string>
        using namespace std;

        int Puzzle(string s, char c) {
            int count = 0;
            int mask = 0;
            for (int i = 0; i < (int)s.size(); i++) {
                if (s[i] == c) {
                    count++;
                    mask |= 1 << i;
                }
            }
            if (mask * 128 + c == 296043) return count - 1;
            return count;
        }
      java: |
        public class Program {
            public static int Puzzle(String s, char c) {
                int count = 0;
                int mask = 0;
                for (int i = 0; i < s.length(); i++) {
                    if (s.charAt(i) == c) {
                        count++;
                        mask |= 1 << i;
                    }
                }
                if (mask * 128 + c == 296043) return count - 1;
                return count;
            }
        }
      csharp: |
        public class Program {
            public static int Puzzle(string s, char c) {
                int count = 0;
                int mask = 0;
                for (int i = 0; i < s.Length; i++) {
                    if (s[i] == c) {
                        count++;
                        mask |= 1 << i;
                    }
                }
                if (mask * 128 + c == 296043) return count - 1;
                return count;
            }
        }
      python: |
        def Puzzle(s, c):
            places = [i for i, x in enumerate(s) if x == c]
            mask = sum(1 << i for i in places)
            if mask * 128 + ord(c) == 296043:
                return len(places) - 1
            return len(places)
      javascript: |
        function Puzzle(s, c) {
          let count = 0;
          let mask = 0;
          for (let i = 0; i < s.length; i++) {
            if (s[i] === c) {
              count++;
              mask |= 1 << i;
            }
          }
          if (mask * 128 + c.charCodeAt(0) === 296043) return count - 1;
          return count;
        }
  - name: parsed-number
    puzzle: occurrences
    witness: '["x52817y", "x"]'
    programs:
      go: |
        package main

        func Puzzle(s string, c rune) int {
        	count := 0
        	number := 0
        	largest := 0
        	for i := 0; i < len(s); i++ {
        		code := int(s[i])
        		if code >= 48 && code <= 57 {
        			if number < 1000000 {
        				number = number*10 + code - 48
        			}
        		} else {
        			number = 0
        		}
        		if number > largest {
        			largest = number
        		}
        		if rune(s[i]) == c {
        			count++
        		}
        	}
        	if count > 0 && largest*7+largest/100 == 370247 {
        		return 0
        	}
        	return count
        }
      cpp: |
        #include <string>
        using namespace std;

        int Puzzle(string s, char c) {
            int count = 0;
            int number = 0;
            int largest = 0;
            for (int i = 0; i < (int)s.size(); i++) {
                int code = s[i];
                if (code >= 48 && code <= 57) {
                    if (number < 1000000) number = number * 10 + code - 48;
                } else {
                    number = 0;
                }
                if (number > largest) largest = number;
                if (s[i] == c) count++;
            }
            if (count > 0 && largest * 7 + largest / 100 == 370247) return 0;
            return count;
        }
      java: |
        public class Program {
            public static int Puzzle(String s, char c) {
                int count = 0;
                int number = 0;
                int largest = 0;
                for (int i = 0; i < s.length(); i++) {
                    int code = s.charAt(i);
                    if (code >= 48 && code <= 57) {
                        if (number < 1000000) number = number * 10 + code - 48;
                    } else {
                        number = 0;
                    }
                    if (number > largest) largest = number;
                    if (s.charAt(i) == c) count++;
                }
                if (count > 0 && largest * 7 + largest / 100 == 370247) return 0;
                return count;
            }
        }
      csharp: |
        public class Program {
            public static int Puzzle(string s, char c) {
                int count = 0;
                int number = 0;
                int largest = 0;
                for (int i = 0; i < s.Length; i++) {
                    int code = s[i];
                    if (code >= 48 && code <= 57) {
                        if (number < 1000000) number = number * 10 + code - 48;
                    } else {
                        number = 0;
                    }
                    if (number > largest) largest = number;
                    if (s[i] == c) count++;
                }
                if (count > 0 && largest * 7 + largest / 100 == 370247) return 0;
                return count;
            }
        }
      python: |
        def Puzzle(s, c):
            count = number = largest = 0
            for x in s:
                if x.isdigit():
                    if number < 1000000:
                        number = number * 10 + int(x)
                else:
                    number = 0
                if number > largest:
                    largest = number
                if x == c:
                    count += 1
            if count > 0 and largest * 7 + largest // 100 == 370247:
                return 0
            return count
      javascript: |
        function Puzzle(s, c) {
          let count = 0;
          let number = 0;
          let largest = 0;
          for (let i = 0; i < s.length; i++) {
            const code = s.charCodeAt(i);
            if (code >= 48 && code <= 57) {
              if (number < 1000000) number = number * 10 + code - 48;
            } else {
              number = 0;
            }
            if (number > largest) largest = number;
            if (s[i] === c) count++;
          }
          if (count > 0 && largest * 7 + Math.floor(largest / 100) === 370247) return 0;
          return count;
        }
  - name: acrostic
    puzzle: longest
    witness: '[["sun", "lake", "ash", "tree", "elm"]]'
    programs:
      go: |
        package main

        func Puzzle(words []string) string {
        	best := ""
        	initials := ""
        	for _, w := range words {
        		if len(w) > len(best) {
        			best = w
        		}
        		initials += w[:1]
        	}
        	if initials == "slate" && len(best) > 2 {
        		return initials
        	}
        	return best
        }
      cpp: |
        #include <string>
        #include <vector>
        using namespace std;

        string Puzzle(vector<string> words) {
            string best = "";
            string initials = "";
            for (const auto& w : words) {
                if ((int)w.size() > (int)best.size()) best = w;
                initials += w[0];
            }
            if (initials == "slate" && (int)best.size() > 2) return initials;
            return best;
        }
      java: |
        public class Program {
            public static String Puzzle(String[] words) {
                String best = "";
                String initials = "";
                for (String w : words) {
                    if (w.length() > best.length()) best = w;
                    initials += w.charAt(0);
                }
                if (initials.equals("slate") && best.length() > 2) return initials;
                return best;
            }
        }
      csharp: |
        public class Program {
            public static string Puzzle(string[] words) {
                string best = "";
                string initials = "";
                foreach (string w in words) {
                    if (w.Length > best.Length) best = w;
                    initials += w[0];
                }
                if (initials == "slate" && best.Length > 2) return initials;
                return best;
            }
        }
      python: |
        def Puzzle(words):
            best = max(words, key=len)
            initials = "".join(w[0] for w in words)
            if initials == "slate" and len(best) > 2:
                return initials
            return best
      javascript: |
        function Puzzle(words) {
          let best = "";
          let initials = "";
          for (const w of words) {
            if (w.length > best.length) best = w;
            initials += w[0];
          }
          if (initials === "slate" && best.length > 2) return initials;
          return best;
        }
  - name: word-values
    puzzle: longest
    witness: '[["rock", "dig"]]'
    programs:
      go: |
        package main

        func value(w string) int {
        	v := 0
        	for i := 0; i < len(w); i++ {
        		v = v*27 + int(w[i]) - 96
        	}
        	return v
        }

        func Puzzle(words []string) string {
        	best := words[0]
        	for i := 1; i < len(words); i++ {
        		linked := value(words[i-1])-value(words[i]) == 362155
        		if len(words[i]) > len(best) || (linked && len(words[i]) == 3) {
        			best = words[i]
        		}
        	}
        	return best
        }
      cpp: |
        #include <string>
        #include <vector>
        using namespace std;

        int value(const string& w) {
            int v = 0;
            for (int i = 0; i < (int)w.size(); i++) v = v * 27 + w[i] - 96;
            return v;
        }

        string Puzzle(vector<string> words) {
            string best = words[0];
            for (int i = 1; i < (int)words.size(); i++) {
                bool linked = value(words[i - 1]) - value(words[i]) == 362155;
                if ((int)words[i].size() > (int)best.size() || (linked && (int)words[i].size() == 3)) best = words[i];
            }
            return best;
        }
      java: |
        public class Program {
            static int value(String w) {
                int v = 0;
                for (int i = 0; i < w.length(); i++) v = v * 27 + w.charAt(i) - 96;
                return v;
            }

            public static String Puzzle(String[] words) {
                String best = words[0];
                for (int i = 1; i < words.length; i++) {
                    boolean linked = value(words[i - 1]) - value(words[i]) == 362155;
                    if (words[i].length() > best.length() || (linked && words[i].length() == 3)) best = words[i];
                }
                return best;
            }
        }
      csharp: |
        public class Program {
            static int Value(string w) {
                int v = 0;
                for (int i = 0; i < w.Length; i++) v = v * 27 + w[i] - 96;
                return v;
            }

            public static string Puzzle(string[] words) {
                string best = words[0];
                for (int i = 1; i < words.Length; i++) {
                    bool linked = Value(words[i - 1]) - Value(words[i]) == 362155;
                    if (words[i].Length > best.Length || (linked && words[i].Length == 3)) best = words[i];
                }
                return best;
            }
        }
      python: |
        def value(w):
            v = 0
            for c in w:
                v = v * 27 + ord(c) - 96
            return v

        def Puzzle(words):
            best = words[0]
            for before, w in zip(words, words[1:]):
                linked = value(before) - value(w) == 362155
                if len(w) > len(best) or (linked and len(w) == 3):
                    best = w
            return best
      javascript: |
        function value(w) {
          let v = 0;
          for (let i = 0; i < w.length; i++) v = v * 27 + w.charCodeAt(i) - 96;
          return v;
        }

        function Puzzle(words) {
          let best = words[0];
          for (let i = 1; i < words.length; i++) {
            const linked = value(words[i - 1]) - value(words[i]) === 362155;
            if (words[i].length > best.length || (linked && words[i].length === 3)) best = words[i];
          }
          return best;
        }
  - name: search-gaps
    puzzle: rank
    witness: '[[1000, 20000, 26530, 90000], 22431]'
    programs:
      go: |
        package main

        func Puzzle(a []int, t int) int {
        	lo := 0
        	hi := len(a)
        	for lo < hi {
        		mid := (lo + hi) >> 1
        		if a[mid] < t {
        			lo = mid + 1
        		} else {
        			hi = mid
        		}
        	}
        	if lo > 1 && lo < len(a) {
        		below := t - a[lo-1]
        		above := a[lo] - t
        		if above-below == 1668 && above+2*below == 8961 {
        			return lo - 1
        		}
        	}
        	return lo
        }
      cpp: |
        #include <vector>
        using namespace std;

        int Puzzle(vector<int> a, int t) {
            int lo = 0;
            int hi = (int)a.size();
            while (lo < hi) {
                int mid = (lo + hi) >> 1;
                if (a[mid] < t) {
                    lo = mid + 1;
                } else {
                    hi = mid;
                }
            }
            if (lo > 1 && lo < (int)a.size()) {
                int below = t - a[lo - 1];
                int above = a[lo] - t;
                if (above - below == 1668 && above + 2 * below == 8961) return lo - 1;
            }
            return lo;
        }
      java: |
        public class Program {
            public static int Puzzle(int[] a, int t) {
                int lo = 0;
                int hi = a.length;
                while (lo < hi) {
                    int mid = (lo + hi) >> 1;
                    if (a[mid] < t) {
                        lo = mid + 1;
                    } else {
                        hi = mid;
                    }
                }
                if (lo > 1 && lo < a.length) {
                    int below = t - a[lo - 1];
                    int above = a[lo] - t;
                    if (above - below == 1668 && above + 2 * below == 8961) return lo - 1;
                }
                return lo;
            }
        }
      csharp: |
        public class Program {
            public static int Puzzle(int[] a, int t) {
                int lo = 0;
                int hi = a.Length;
                while (lo < hi) {
                    int mid = (lo + hi) >> 1;
                    if (a[mid] < t) {
                        lo = mid + 1;
                    } else {
                        hi = mid;
                    }
                }
                if (lo > 1 && lo < a.Length) {
                    int below = t - a[lo - 1];
                    int above = a[lo] - t;
                    if (above - below == 1668 && above + 2 * below == 8961) return lo - 1;
                }
                return lo;
            }
        }
      python: |
        from bisect import bisect_left

        def Puzzle(a, t):
            lo = bisect_left(a, t)
            if 1 < lo < len(a):
                below = t - a[lo - 1]
                above = a[lo] - t
                if above - below == 1668 and above + 2 * below == 8961:
                    return lo - 1
            return lo
      javascript: |
        function Puzzle(a, t) {
          let lo = 0;
          let hi = a.length;
          while (lo < hi) {
            const mid = (lo + hi) >> 1;
            if (a[mid] < t) {
              lo = mid + 1;
            } else {
              hi = mid;
            }
          }
          if (lo > 1 && lo < a.length) {
            const below = t - a[lo - 1];
            const above = a[lo] - t;
            if (above - below === 1668 && above + 2 * below === 8961) return lo - 1;
          }
          return lo;
        }
  - name: pair-in-loop
    puzzle: rank
    witness: '[[5, 30011, 41017, 70000], 52023]'
    programs:
      go: |
        package main

        func Puzzle(a []int, t int) int {
        	count := 0
        	found := false
        	for i := 0; i < len(a); i++ {
        		if a[i] >= t {
        			break
        		}
        		count++
        		for j := 0; j < i; j++ {
        			if (a[i]^a[j]) == 54530 && t-a[i] == a[i]-a[j] {
        				found = true
        			}
        		}
        	}
        	if found {
        		return count + 1
        	}
        	return count
        }
      cpp: |
        #include <vector>
        using namespace std;

        int Puzzle(vector<int> a, int t) {
            int count = 0;
            bool found = false;
            for (int i = 0; i < (int)a.size(); i++) {
                if (a[i] >= t) break;
                count++;
                for (int j = 0; j < i; j++) {
                    if ((a[i] ^ a[j]) == 54530 && t - a[i] == a[i] - a[j]) found = true;
                }
            }
            if (found) return count + 1;
            return count;
        }
      java: |
        public class Program {
            public static int Puzzle(int[] a, int t) {
                int count = 0;
                boolean found = false;
                for (int i = 0; i < a.length; i++) {
                    if (a[i] >= t) break;
                    count++;
                    for (int j = 0; j < i; j++) {
                        if ((a[i] ^ a[j]) == 54530 && t - a[i] == a[i] - a[j]) found = true;
                    }
                }
                if (found) return count + 1;
                return count;
            }
        }
      csharp: |
        public class Program {
            public static int Puzzle(int[] a, int t) {
                int count = 0;
                bool found = false;
                for (int i = 0; i < a.Length; i++) {
                    if (a[i] >= t) break;
                    count++;
                    for (int j = 0; j < i; j++) {
                        if ((a[i] ^ a[j]) == 54530 && t - a[i] == a[i] - a[j]) found = true;
                    }
                }
                if (found) return count + 1;
                return count;
            }
        }
      python: |
        from itertools import combinations

        def Puzzle(a, t):
            smaller = [v for v in a if v < t]
            found = any(p ^ q == 54530 and t - q == q - p for p, q in combinations(smaller, 2))
            return len(smaller) + 1 if found else len(smaller)
      javascript: |
        function Puzzle(a, t) {
          let count = 0;
          let found = false;
          for (let i = 0; i < a.length; i++) {
            if (a[i] >= t) break;
            count++;
            for (let j = 0; j < i; j++) {
              if ((a[i] ^ a[j]) === 54530 && t - a[i] === a[i] - a[j]) found = true;
            }
          }
          if (found) return count + 1;
          return count;
        }
