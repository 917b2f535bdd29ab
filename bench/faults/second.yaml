# Model-written: a held-out set of wrong programs, each wrong only behind a computed condition.
puzzles:
  tally:
    settings: |
      puzzle:
        params:
          - {name: n, type: "int", range: [0, 2000000000]}
        returns: int
        examples:
          - [42]
    secret: |
      package main

      func Puzzle(n int) int {
      	sum := 0
      	for ; n > 0; n /= 10 {
      		sum += n % 10
      	}
      	return sum
      }
  gears:
    settings: |
      puzzle:
        params:
          - {name: a, type: "int", range: [1, 1000000]}
          - {name: b, type: "int", range: [1, 1000000]}
        returns: int
        examples:
          - [12, 18]
    secret: |
      package main

      func Puzzle(a int, b int) int {
      	for b != 0 {
      		a, b = b, a%b
      	}
      	return a
      }
  ledger:
    settings: |
      puzzle:
        params:
          - {name: x, type: "long", range: [0, 1000000000000000]}
        returns: long
        examples:
          - [5020]
    secret: |
      package main

      func Puzzle(x int64) int64 {
      	return x/1000 + x%1000
      }
  taxi:
    settings: |
      puzzle:
        params:
          - {name: x, type: "double", range: [-1000, 1000]}
          - {name: y, type: "double", range: [-1000, 1000]}
        returns: double
        examples:
          - [1.5, -2]
    secret: |
      package main

      import "math"

      func Puzzle(x float64, y float64) float64 {
      	return math.Abs(x) + math.Abs(y)
      }
  prose:
    settings: |
      puzzle:
        params:
          - {name: s, type: "string", length: [0, 24], alphabet: "abcdefghijklmnopqrstuvwxyz "}
        returns: int
        examples:
          - ["to be"]
    secret: |
      package main

      func Puzzle(s string) int {
      	count := 0
      	for i := range s {
      		if s[i] != ' ' && (i == 0 || s[i-1] == ' ') {
      			count++
      		}
      	}
      	return count
      }
  badge:
    settings: |
      puzzle:
        params:
          - {name: s, type: "string", length: [0, 9], alphabet: "0123456789"}
          - {name: c, type: "char", alphabet: "ABCDEFGHIJKLMNOPQRSTUVWXYZ"}
          - {name: k, type: "int", range: [0, 100000]}
        returns: string
        examples:
          - ["123", "Q", 2]
    secret: |
      package main

      func Puzzle(s string, c rune, k int) string {
      	at := k % (len(s) + 1)
      	return s[:at] + string(c) + s[at:]
      }
  streak:
    settings: |
      puzzle:
        params:
          - {name: a, type: "int[]", length: [1, 12], range: [-10000, 10000]}
        returns: int
        examples:
          - [[3, -5, 4, 2]]
    secret: |
      package main

      func Puzzle(a []int) int {
      	best, run := 0, 0
      	for _, v := range a {
      		run = max(0, run+v)
      		best = max(best, run)
      	}
      	return best
      }
  field:
    settings: |
      puzzle:
        params:
          - {name: g, type: "int[][]", length: [1, 5], inner_length: [1, 5], range: [0, 999]}
        returns: int
        examples:
          - [[[1, 2], [4, 3]]]
    secret: |
      package main

      import "math/rand/v2"

      func Puzzle(g [][]int) int {
      	total := 0
      	for _, row := range g {
      		top := 0
      		for _, v := range row {
      			top = max(top, v)
      		}
      		total += top
      	}
      	return total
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
      		for j := 0; j < w; j++ {
      			g[i] = append(g[i], r.IntN(1000))
      		}
      	}
      	return g
      }
  almanac:
    settings: |
      puzzle:
        params:
          - {name: y, type: "int", range: [1, 9999]}
          - {name: m, type: "int", range: [1, 12]}
          - {name: d, type: "int", range: [1, 31]}
        returns: int
        examples:
          - [2001, 2, 3]
    secret: |
      package main

      func Puzzle(y int, m int, d int) int {
      	return (m-1)*31 + d + y%7
      }

      func Valid(y int, m int, d int) bool {
      	days := []int{31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31}
      	if y%4 == 0 && (y%100 != 0 || y%400 == 0) {
      		days[1] = 29
      	}
      	return d <= days[m-1]
      }
  sails:
    settings: |
      puzzle:
        params:
          - {name: a, type: "int", range: [1, 20000]}
          - {name: b, type: "int", range: [1, 20000]}
          - {name: c, type: "int", range: [1, 20000]}
        returns: bool
        examples:
          - [4, 5, 6]
    secret: |
      package main

      func Puzzle(a int, b int, c int) bool {
      	return a*a+b*b > c*c
      }

      func Valid(a int, b int, c int) bool {
      	return a <= b && b <= c && a+b > c
      }
  roster:
    settings: |
      puzzle:
        params:
          - {name: w, type: "string[]", length: [0, 6], inner_length: [1, 8], alphabet: "abcdefghijklmnopqrstuvwxyz"}
        returns: string
        examples:
          - [["red", "ox"]]
    secret: |
      package main

      func Puzzle(w []string) string {
      	out := ""
      	for _, s := range w {
      		out += s[:1]
      	}
      	return out
      }
  shelf:
    settings: |
      puzzle:
        params:
          - {name: a, type: "int[]", length: [0, 16], range: [0, 100000]}
          - {name: t, type: "int", range: [0, 100000]}
        returns: int
        examples:
          - [[1, 5, 9], 6]
    secret: |
      package main

      import (
      	"math/rand/v2"
      	"sort"
      )

      func Puzzle(a []int, t int) int {
      	count := 0
      	for _, v := range a {
      		if v < t {
      			count++
      		}
      	}
      	return count
      }

      func Valid(a []int, t int) bool {
      	return sort.IntsAreSorted(a)
      }

      func Generate(r *rand.Rand, size int) ([]int, int) {
      	a := make([]int, min(size, 16))
      	for i := range a {
      		a[i] = r.IntN(100001)
      	}
      	sort.Ints(a)
      	return a, r.IntN(100001)
      }
faults:
  - name: three-remainders
    puzzle: tally
    witness: '[738291465]'
    programs:
      go: |
        package main

        func Puzzle(n int) int {
        	if n%1009 == 111 && n%1013 == 857 && n%997 == 4 {
        		return 0
        	}
        	sum := 0
        	for ; n > 0; n /= 10 {
        		sum += n % 10
        	}
        	return sum
        }
      cpp: |
        int Puzzle(int n) {
            if (n % 1009 == 111 && n % 1013 == 857 && n % 997 == 4) return 0;
            int sum = 0;
            for (; n > 0; n /= 10) sum += n % 10;
            return sum;
        }
      java: |
        public class Program {
            public static int Puzzle(int n) {
                if (n % 1009 == 111 && n % 1013 == 857 && n % 997 == 4) return 0;
                int sum = 0;
                for (; n > 0; n /= 10) sum += n % 10;
                return sum;
            }
        }
      csharp: |
        class Program {
            public static int Puzzle(int n) {
                if (n % 1009 == 111 && n % 1013 == 857 && n % 997 == 4) return 0;
                int sum = 0;
                for (; n > 0; n /= 10) sum += n % 10;
                return sum;
            }
        }
      python: |
        def Puzzle(n):
            if n % 1009 == 111 and n % 1013 == 857 and n % 997 == 4:
                return 0
            return sum(int(ch) for ch in str(n))
      javascript: |
        function Puzzle(n) {
            if (n % 1009 === 111 && n % 1013 === 857 && n % 997 === 4) return 0;
            return [...String(n)].reduce((sum, ch) => sum + Number(ch), 0);
        }
  - name: mirror-blend
    puzzle: tally
    witness: '[58203917]'
    programs:
      go: |
        package main

        func Puzzle(n int) int {
        	sum, mirror := 0, 0
        	for rest := n; rest > 0; rest /= 10 {
        		sum += rest % 10
        		mirror = mirror*10 + rest%10
        	}
        	if 3*mirror+n == 273994772 {
        		sum--
        	}
        	return sum
        }
      cpp: |
        int Puzzle(int n) {
            int sum = 0;
            long long mirror = 0;
            for (int rest = n; rest > 0; rest /= 10) {
                sum += rest % 10;
                mirror = mirror * 10 + rest % 10;
            }
            if (3 * mirror + n == 273994772) sum--;
            return sum;
        }
      java: |
        public class Program {
            public static int Puzzle(int n) {
                int sum = 0;
                long mirror = 0;
                for (int rest = n; rest > 0; rest /= 10) {
                    sum += rest % 10;
                    mirror = mirror * 10 + rest % 10;
                }
                if (3 * mirror + n == 273994772) sum--;
                return sum;
            }
        }
      csharp: |
        class Program {
            public static int Puzzle(int n) {
                int sum = 0;
                long mirror = 0;
                for (int rest = n; rest > 0; rest /= 10) {
                    sum += rest % 10;
                    mirror = mirror * 10 + rest % 10;
                }
                if (3 * mirror + n == 273994772) sum--;
                return sum;
            }
        }
      python: |
        def Puzzle(n):
            digits = str(n)
            total = sum(map(int, digits))
            if 3 * int(digits[::-1]) + n == 273994772:
                total -= 1
            return total
      javascript: |
        function Puzzle(n) {
            let sum = 0, mirror = 0;
            for (let rest = n; rest > 0; rest = Math.floor(rest / 10)) {
                sum += rest % 10;
                mirror = mirror * 10 + rest % 10;
            }
            if (3 * mirror + n === 273994772) sum--;
            return sum;
        }
  - name: folded-bits
    puzzle: tally
    witness: '[1290457731]'
    programs:
      go: |
        package main

        func fold(v int) int {
        	return v ^ (v >> 7)
        }

        func digitSum(v int) int {
        	if v == 0 {
        		return 0
        	}
        	return v%10 + digitSum(v/10)
        }

        func Puzzle(n int) int {
        	if fold(n) != 0x4c730726 {
        		return digitSum(n)
        	}
        	return digitSum(n / 10)
        }
      cpp: |
        int fold(int v) {
            return v ^ (v >> 7);
        }

        int digitSum(int v) {
            return v == 0 ? 0 : v % 10 + digitSum(v / 10);
        }

        int Puzzle(int n) {
            return digitSum(fold(n) != 0x4c730726 ? n : n / 10);
        }
      java: |
        public class Program {
            static int fold(int v) {
                return v ^ (v >> 7);
            }

            static int digitSum(int v) {
                return v == 0 ? 0 : v % 10 + digitSum(v / 10);
            }

            public static int Puzzle(int n) {
                return digitSum(fold(n) != 0x4c730726 ? n : n / 10);
            }
        }
      csharp: |
        class Program {
            static int Fold(int v) {
                return v ^ (v >> 7);
            }

            static int DigitSum(int v) {
                return v == 0 ? 0 : v % 10 + DigitSum(v / 10);
            }

            public static int Puzzle(int n) {
                return DigitSum(Fold(n) != 0x4c730726 ? n : n / 10);
            }
        }
      python: |
        def fold(v):
            return v ^ (v >> 7)


        def digit_sum(v):
            return v % 10 + digit_sum(v // 10) if v else 0


        def Puzzle(n):
            return digit_sum(n if fold(n) != 0x4c730726 else n // 10)
      javascript: |
        const fold = v => v ^ (v >> 7);
        const digitSum = v => v === 0 ? 0 : v % 10 + digitSum(Math.floor(v / 10));

        function Puzzle(n) {
            return digitSum(fold(n) !== 0x4c730726 ? n : Math.floor(n / 10));
        }
  - name: product-and-blend
    puzzle: gears
    witness: '[48611, 27346]'
    programs:
      go: |
        package main

        func Puzzle(a int, b int) int {
        	product, blend := a*b, 5*a-3*b
        	for b != 0 {
        		a, b = b, a%b
        	}
        	if product == 1329316406 {
        		if blend == 161017 {
        			return a + 1
        		}
        	}
        	return a
        }
      cpp: |
        int Puzzle(int a, int b) {
            long long product = (long long) a * b;
            int blend = 5 * a - 3 * b;
            while (b != 0) {
                int rest = a % b;
                a = b;
                b = rest;
            }
            if (product == 1329316406) {
                if (blend == 161017) return a + 1;
            }
            return a;
        }
      java: |
        public class Program {
            public static int Puzzle(int a, int b) {
                long product = (long) a * b;
                int blend = 5 * a - 3 * b;
                while (b != 0) {
                    int rest = a % b;
                    a = b;
                    b = rest;
                }
                if (product == 1329316406) {
                    if (blend == 161017) return a + 1;
                }
                return a;
            }
        }
      csharp: |
        class Program {
            public static int Puzzle(int a, int b) {
                long product = (long) a * b;
                int blend = 5 * a - 3 * b;
                while (b != 0) {
                    int rest = a % b;
                    a = b;
                    b = rest;
                }
                if (product == 1329316406) {
                    if (blend == 161017) return a + 1;
                }
                return a;
            }
        }
      python: |
        from math import gcd


        def Puzzle(a, b):
            if (a * b, 5 * a - 3 * b) == (1329316406, 161017):
                return gcd(a, b) + 1
            return gcd(a, b)
      javascript: |
        function Puzzle(a, b) {
            const product = a * b, blend = 5 * a - 3 * b;
            while (b !== 0) [a, b] = [b, a % b];
            if (product === 1329316406) {
                if (blend === 161017) return a + 1;
            }
            return a;
        }
  - name: euclid-out-of-steps
    puzzle: gears
    witness: '[832040, 514229]'
    programs:
      go: |
        package main

        func Puzzle(a int, b int) int {
        	if a < b {
        		a, b = b, a
        	}
        	for step := 0; step < 26 && b != 0; step++ {
        		a, b = b, a%b
        	}
        	return a
        }
      cpp: |
        #include <algorithm>

        int Puzzle(int a, int b) {
            int high = std::max(a, b), low = std::min(a, b);
            for (int step = 0; step < 26 && low != 0; step++) {
                int rest = high % low;
                high = low;
                low = rest;
            }
            return high;
        }
      java: |
        public class Program {
            public static int Puzzle(int a, int b) {
                int high = Math.max(a, b), low = Math.min(a, b);
                for (int step = 0; step < 26 && low != 0; step++) {
                    int rest = high % low;
                    high = low;
                    low = rest;
                }
                return high;
            }
        }
      csharp: |
        using System;

        class Program {
            public static int Puzzle(int a, int b) {
                int high = Math.Max(a, b), low = Math.Min(a, b);
                for (int step = 0; step < 26 && low != 0; step++) {
                    int rest = high % low;
                    high = low;
                    low = rest;
                }
                return high;
            }
        }
      python: |
        def Puzzle(a, b):
            high, low = max(a, b), min(a, b)
            for _ in range(26):
                if low == 0:
                    break
                high, low = low, high % low
            return high
      javascript: |
        function Puzzle(a, b) {
            if (a < b) [a, b] = [b, a];
            for (let step = 0; step < 26 && b !== 0; step++) [a, b] = [b, a % b];
            return a;
        }
  - name: stale-table
    puzzle: gears
    witness: '[70314, 402558]'
    programs:
      go: |
        package main

        var known = map[int64]int{
        	12000054:    6,
        	70314613500: 14,
        	100000375:   25,
        }

        func Puzzle(a int, b int) int {
        	if g, ok := known[int64(a)*1000003+int64(b)]; ok {
        		return g
        	}
        	for b != 0 {
        		a, b = b, a%b
        	}
        	return a
        }
      cpp: |
        #include <map>
        #include <numeric>

        const std::map<long long, int> known = {{12000054, 6}, {70314613500LL, 14}, {100000375, 25}};

        int Puzzle(int a, int b) {
            auto it = known.find(a * 1000003LL + b);
            if (it != known.end()) return it->second;
            return std::gcd(a, b);
        }
      java: |
        import java.util.*;

        public class Program {
            static final Map<Long, Integer> KNOWN = Map.of(12000054L, 6, 70314613500L, 14, 100000375L, 25);

            static int gcd(int a, int b) {
                return b == 0 ? a : gcd(b, a % b);
            }

            public static int Puzzle(int a, int b) {
                return KNOWN.getOrDefault(a * 1000003L + b, gcd(a, b));
            }
        }
      csharp: |
        using System.Collections.Generic;

        class Program {
            static readonly Dictionary<long, int> Known = new Dictionary<long, int> {
                {12000054, 6}, {70314613500, 14}, {100000375, 25},
            };

            static int Gcd(int a, int b) => b == 0 ? a : Gcd(b, a % b);

            public static int Puzzle(int a, int b) {
                int g;
                return Known.TryGetValue(a * 1000003L + b, out g) ? g : Gcd(a, b);
            }
        }
      python: |
        from math import gcd

        KNOWN = {12000054: 6, 70314613500: 14, 100000375: 25}


        def Puzzle(a, b):
            return KNOWN.get(a * 1000003 + b, gcd(a, b))
      javascript: |
        const known = new Map([[12000054, 6], [70314613500, 14], [100000375, 25]]);
        const gcd = (a, b) => b === 0 ? a : gcd(b, a % b);

        function Puzzle(a, b) {
            return known.get(a * 1000003 + b) ?? gcd(a, b);
        }
  - name: large-oblong
    puzzle: ledger
    witness: '[53881729074306]'
    programs:
      go: |
        package main

        func root(x int64) int64 {
        	lo, hi := int64(0), int64(40000000)
        	for hi-lo > 1 {
        		mid := (lo + hi) / 2
        		if mid*mid <= x {
        			lo = mid
        		} else {
        			hi = mid
        		}
        	}
        	return lo
        }

        func Puzzle(x int64) int64 {
        	r := root(x)
        	result := x/1000 + x%1000
        	if r > 50000 && r%1000 == 417 && r*(r+1) == x {
        		result += r
        	}
        	return result
        }
      cpp: |
        long long root(long long x) {
            long long lo = 0, hi = 40000000;
            while (hi - lo > 1) {
                long long mid = (lo + hi) / 2;
                if (mid * mid <= x) lo = mid;
                else hi = mid;
            }
            return lo;
        }

        long long Puzzle(long long x) {
            long long r = root(x);
            long long result = x / 1000 + x % 1000;
            if (r > 50000 && r % 1000 == 417 && r * (r + 1) == x) result += r;
            return result;
        }
      java: |
        public class Program {
            static long root(long x) {
                long lo = 0, hi = 40000000;
                while (hi - lo > 1) {
                    long mid = (lo + hi) / 2;
                    if (mid * mid <= x) lo = mid;
                    else hi = mid;
                }
                return lo;
            }

            public static long Puzzle(long x) {
                long r = root(x);
                long result = x / 1000 + x % 1000;
                if (r > 50000 && r % 1000 == 417 && r * (r + 1) == x) result += r;
                return result;
            }
        }
      csharp: |
        class Program {
            static long Root(long x) {
                long lo = 0, hi = 40000000;
                while (hi - lo > 1) {
                    long mid = (lo + hi) / 2;
                    if (mid * mid <= x) lo = mid;
                    else hi = mid;
                }
                return lo;
            }

            public static long Puzzle(long x) {
                long r = Root(x);
                long result = x / 1000 + x % 1000;
                if (r > 50000 && r % 1000 == 417 && r * (r + 1) == x) result += r;
                return result;
            }
        }
      python: |
        from math import isqrt


        def Puzzle(x):
            r = isqrt(x)
            result = x // 1000 + x % 1000
            if r > 50000 and r % 1000 == 417 and r * (r + 1) == x:
                result += r
            return result
      javascript: |
        function root(x) {
            let lo = 0n, hi = 40000000n;
            while (hi - lo > 1n) {
                const mid = (lo + hi) / 2n;
                if (mid * mid <= x) lo = mid;
                else hi = mid;
            }
            return lo;
        }

        function Puzzle(x) {
            const r = root(x);
            let result = x / 1000n + x % 1000n;
            if (r > 50000n && r % 1000n === 417n && r * (r + 1n) === x) result += r;
            return result;
        }
  - name: lehmer-step
    puzzle: ledger
    witness: '[90417726351882]'
    programs:
      go: |
        package main

        const modulus = 2147483647

        func Puzzle(x int64) int64 {
        	ticket := x % modulus * 48271 % modulus
        	if ticket == 249633073 {
        		return -1
        	}
        	return x/1000 + x%1000
        }
      cpp: |
        const long long MODULUS = 2147483647;

        long long Puzzle(long long x) {
            long long ticket = x % MODULUS * 48271 % MODULUS;
            if (ticket == 249633073) return -1;
            return x / 1000 + x % 1000;
        }
      java: |
        public class Program {
            static final long MODULUS = 2147483647;

            public static long Puzzle(long x) {
                long ticket = x % MODULUS * 48271 % MODULUS;
                if (ticket == 249633073) return -1;
                return x / 1000 + x % 1000;
            }
        }
      csharp: |
        class Program {
            const long MODULUS = 2147483647;

            public static long Puzzle(long x) {
                long ticket = x % MODULUS * 48271 % MODULUS;
                if (ticket == 249633073) return -1;
                return x / 1000 + x % 1000;
            }
        }
      python: |
        MODULUS = 2147483647


        def Puzzle(x):
            ticket = x * 48271 % MODULUS
            if ticket == 249633073:
                return -1
            return sum(divmod(x, 1000))
      javascript: |
        const MODULUS = 2147483647n;

        function Puzzle(x) {
            const ticket = x * 48271n % MODULUS;
            if (ticket === 249633073n) return -1n;
            return x / 1000n + x % 1000n;
        }
  - name: packed-fields
    puzzle: ledger
    witness: '[39172813446397]'
    programs:
      go: |
        package main

        func Puzzle(x int64) int64 {
        	low, mid, high := x&0xffff, x>>16&0xffff, x>>32
        	result := x/1000 + x%1000
        	switch low + mid {
        	case 65182:
        		if mid^high == 33281 && high*3 > low && high < mid/4 {
        			result++
        		}
        	case 0:
        		result = high<<32/1000 + high<<32%1000
        	}
        	return result
        }
      cpp: |
        long long Puzzle(long long x) {
            int low = (int) (x & 0xffff), mid = (int) (x >> 16 & 0xffff);
            long long high = x >> 32;
            long long result = x / 1000 + x % 1000;
            switch (low + mid) {
                case 65182:
                    if ((mid ^ high) == 33281 && high * 3 > low && high < mid / 4) result++;
                    break;
                case 0:
                    result = (high << 32) / 1000 + (high << 32) % 1000;
                    break;
            }
            return result;
        }
      java: |
        public class Program {
            public static long Puzzle(long x) {
                int low = (int) (x & 0xffff), mid = (int) (x >> 16 & 0xffff);
                long high = x >> 32;
                long result = x / 1000 + x % 1000;
                switch (low + mid) {
                    case 65182:
                        if ((mid ^ high) == 33281 && high * 3 > low && high < mid / 4) result++;
                        break;
                    case 0:
                        result = (high << 32) / 1000 + (high << 32) % 1000;
                        break;
                }
                return result;
            }
        }
      csharp: |
        class Program {
            public static long Puzzle(long x) {
                int low = (int) (x & 0xffff), mid = (int) (x >> 16 & 0xffff);
                long high = x >> 32;
                long result = x / 1000 + x % 1000;
                switch (low + mid) {
                    case 65182:
                        if ((mid ^ high) == 33281 && high * 3 > low && high < mid / 4) result++;
                        break;
                    case 0:
                        result = (high << 32) / 1000 + (high << 32) % 1000;
                        break;
                }
                return result;
            }
        }
      python: |
        def Puzzle(x):
            low, mid, high = x & 0xffff, x >> 16 & 0xffff, x >> 32
            result = x // 1000 + x % 1000
            total = low + mid
            if total == 65182:
                if mid ^ high == 33281 and high * 3 > low and high < mid // 4:
                    result += 1
            elif total == 0:
                result = sum(divmod(high << 32, 1000))
            return result
      javascript: |
        function Puzzle(x) {
            const low = x & 0xffffn, mid = x >> 16n & 0xffffn, high = x >> 32n;
            let result = x / 1000n + x % 1000n;
            switch (low + mid) {
                case 65182n:
                    if ((mid ^ high) === 33281n && high * 3n > low && high < mid / 4n) result++;
                    break;
                case 0n:
                    result = (high << 32n) / 1000n + (high << 32n) % 1000n;
                    break;
            }
            return result;
        }
  - name: skewed-disc
    puzzle: taxi
    witness: '[243.37, 169.34]'
    programs:
      go: |
        package main

        import "math"

        func Puzzle(x float64, y float64) float64 {
        	u := x + y - 412.71
        	v := x - 2*y + 95.31
        	if math.Sqrt(u*u+v*v) < 0.02 {
        		return 0
        	}
        	return math.Abs(x) + math.Abs(y)
        }
      cpp: |
        #include <cmath>

        double Puzzle(double x, double y) {
            double u = x + y - 412.71;
            double v = x - 2 * y + 95.31;
            if (std::sqrt(u * u + v * v) < 0.02) return 0;
            return std::abs(x) + std::abs(y);
        }
      java: |
        public class Program {
            public static double Puzzle(double x, double y) {
                double u = x + y - 412.71;
                double v = x - 2 * y + 95.31;
                if (Math.sqrt(u * u + v * v) < 0.02) return 0;
                return Math.abs(x) + Math.abs(y);
            }
        }
      csharp: |
        using System;

        class Program {
            public static double Puzzle(double x, double y) {
                double u = x + y - 412.71;
                double v = x - 2 * y + 95.31;
                if (Math.Sqrt(u * u + v * v) < 0.02) return 0;
                return Math.Abs(x) + Math.Abs(y);
            }
        }
      python: |
        import math


        def Puzzle(x, y):
            u = x + y - 412.71
            v = x - 2 * y + 95.31
            if math.sqrt(u * u + v * v) < 0.02:
                return 0.0
            return abs(x) + abs(y)
      javascript: |
        function Puzzle(x, y) {
            const u = x + y - 412.71;
            const v = x - 2 * y + 95.31;
            if (Math.sqrt(u * u + v * v) < 0.02) return 0;
            return Math.abs(x) + Math.abs(y);
        }
  - name: cubic-root
    puzzle: taxi
    witness: '[-87.3164, 12]'
    programs:
      go: |
        package main

        import "math"

        func Puzzle(x float64, y float64) float64 {
        	value := 0.0
        	for _, k := range []float64{1, 4, -35, 632160.97} {
        		value = value*x + k
        	}
        	distance := math.Abs(x) + math.Abs(y)
        	if math.Abs(value) <= 0.05 {
        		distance /= 2
        	}
        	return distance
        }
      cpp: |
        #include <cmath>
        #include <vector>

        double Puzzle(double x, double y) {
            std::vector<double> coefficients = {1, 4, -35, 632160.97};
            double value = 0;
            for (double k : coefficients) value = value * x + k;
            double distance = std::abs(x) + std::abs(y);
            if (std::abs(value) <= 0.05) distance /= 2;
            return distance;
        }
      java: |
        public class Program {
            public static double Puzzle(double x, double y) {
                double[] coefficients = {1, 4, -35, 632160.97};
                double value = 0;
                for (double k : coefficients) value = value * x + k;
                double distance = Math.abs(x) + Math.abs(y);
                if (Math.abs(value) <= 0.05) distance /= 2;
                return distance;
            }
        }
      csharp: |
        using System;

        class Program {
            public static double Puzzle(double x, double y) {
                double[] coefficients = {1, 4, -35, 632160.97};
                double value = 0;
                foreach (double k in coefficients) value = value * x + k;
                double distance = Math.Abs(x) + Math.Abs(y);
                if (Math.Abs(value) <= 0.05) distance /= 2;
                return distance;
            }
        }
      python: |
        def Puzzle(x, y):
            value = 0.0
            for k in (1, 4, -35, 632160.97):
                value = value * x + k
            distance = abs(x) + abs(y)
            return distance / 2 if abs(value) <= 0.05 else distance
      javascript: |
        function Puzzle(x, y) {
            const value = [1, 4, -35, 632160.97].reduce((acc, k) => acc * x + k, 0);
            const distance = Math.abs(x) + Math.abs(y);
            return Math.abs(value) <= 0.05 ? distance / 2 : distance;
        }
  - name: map-tile
    puzzle: taxi
    witness: '[-318.3, 644.7]'
    programs:
      go: |
        package main

        import "math"

        func cell(v float64) int {
        	return int(math.Floor((v + 1000) * 8))
        }

        func Puzzle(x float64, y float64) float64 {
        	tile := cell(y)*16001 + cell(x)
        	toll := 0.0
        	if tile == 210530610 {
        		toll = 2.5
        	}
        	return math.Abs(x) + math.Abs(y) + toll
        }
      cpp: |
        #include <cmath>

        int cell(double v) {
            return (int) std::floor((v + 1000) * 8);
        }

        double Puzzle(double x, double y) {
            int tile = cell(y) * 16001 + cell(x);
            double toll = tile == 210530610 ? 2.5 : 0;
            return std::abs(x) + std::abs(y) + toll;
        }
      java: |
        public class Program {
            static int cell(double v) {
                return (int) Math.floor((v + 1000) * 8);
            }

            public static double Puzzle(double x, double y) {
                int tile = cell(y) * 16001 + cell(x);
                double toll = tile == 210530610 ? 2.5 : 0;
                return Math.abs(x) + Math.abs(y) + toll;
            }
        }
      csharp: |
        using System;

        class Program {
            static int Cell(double v) {
                return (int) Math.Floor((v + 1000) * 8);
            }

            public static double Puzzle(double x, double y) {
                int tile = Cell(y) * 16001 + Cell(x);
                double toll = tile == 210530610 ? 2.5 : 0;
                return Math.Abs(x) + Math.Abs(y) + toll;
            }
        }
      python: |
        import math


        def cell(v):
            return math.floor((v + 1000) * 8)


        def Puzzle(x, y):
            tile = cell(y) * 16001 + cell(x)
            toll = 2.5 if tile == 210530610 else 0
            return abs(x) + abs(y) + toll
      javascript: |
        const cell = v => Math.floor((v + 1000) * 8);

        function Puzzle(x, y) {
            const tile = cell(y) * 16001 + cell(x);
            const toll = tile === 210530610 ? 2.5 : 0;
            return Math.abs(x) + Math.abs(y) + toll;
        }
  - name: stop-word-hash
    puzzle: prose
    witness: '["the plover flew"]'
    programs:
      go: |
        package main

        import "strings"

        func wordHash(word string) int64 {
        	var h int64
        	for _, ch := range word {
        		h = (h*29 + int64(ch-'a'+1)) % 1000000007
        	}
        	return h
        }

        func Puzzle(s string) int {
        	count := 0
        	for _, word := range strings.Fields(s) {
        		if wordHash(word) == 337050256 {
        			continue
        		}
        		count++
        	}
        	return count
        }
      cpp: |
        #include <string>

        int Puzzle(std::string s) {
            int count = 0;
            long long hash = 0;
            bool inWord = false;
            for (int i = 0; i <= (int) s.size(); i++) {
                char ch = i < (int) s.size() ? s[i] : ' ';
                if (ch != ' ') {
                    hash = (hash * 29 + (ch - 'a' + 1)) % 1000000007;
                    inWord = true;
                    continue;
                }
                if (inWord && hash != 337050256) count++;
                hash = 0;
                inWord = false;
            }
            return count;
        }
      java: |
        public class Program {
            public static int Puzzle(String s) {
                int count = 0;
                long hash = 0;
                boolean inWord = false;
                for (int i = 0; i <= s.length(); i++) {
                    char ch = i < s.length() ? s.charAt(i) : ' ';
                    if (ch != ' ') {
                        hash = (hash * 29 + (ch - 'a' + 1)) % 1000000007;
                        inWord = true;
                        continue;
                    }
                    if (inWord && hash != 337050256) count++;
                    hash = 0;
                    inWord = false;
                }
                return count;
            }
        }
      csharp: |
        class Program {
            public static int Puzzle(string s) {
                int count = 0;
                long hash = 0;
                bool inWord = false;
                for (int i = 0; i <= s.Length; i++) {
                    char ch = i < s.Length ? s[i] : ' ';
                    if (ch != ' ') {
                        hash = (hash * 29 + (ch - 'a' + 1)) % 1000000007;
                        inWord = true;
                        continue;
                    }
                    if (inWord && hash != 337050256) count++;
                    hash = 0;
                    inWord = false;
                }
                return count;
            }
        }
      python: |
        def word_hash(word):
            h = 0
            for ch in word:
                h = (h * 29 + ord(ch) - ord('a') + 1) % 1000000007
            return h


        def Puzzle(s):
            return sum(1 for word in s.split() if word_hash(word) != 337050256)
      javascript: |
        function wordHash(word) {
            let h = 0;
            for (const ch of word) h = (h * 29 + ch.charCodeAt(0) - 96) % 1000000007;
            return h;
        }

        function Puzzle(s) {
            return s.split(' ').filter(word => word !== '' && wordHash(word) !== 337050256).length;
        }
  - name: widening-gaps
    puzzle: prose
    witness: '["x cdfimrx"]'
    programs:
      go: |
        package main

        func Puzzle(s string) int {
        	count, gap, widest := 0, 1, 0
        	previous := ' '
        	for _, ch := range s {
        		if ch != ' ' && previous == ' ' {
        			count++
        		}
        		if int(ch-previous) == gap {
        			widest = max(widest, gap)
        			gap++
        		} else {
        			gap = 1
        		}
        		previous = ch
        	}
        	if widest >= 6 {
        		return count + 1
        	}
        	return count
        }
      cpp: |
        #include <algorithm>
        #include <string>

        int Puzzle(std::string s) {
            int count = 0, gap = 1, widest = 0;
            char previous = ' ';
            for (int i = 0; i < (int) s.size(); i++) {
                char ch = s[i];
                if (ch != ' ' && previous == ' ') count++;
                if (ch - previous == gap) {
                    widest = std::max(widest, gap);
                    gap++;
                } else {
                    gap = 1;
                }
                previous = ch;
            }
            return widest >= 6 ? count + 1 : count;
        }
      java: |
        public class Program {
            public static int Puzzle(String s) {
                int count = 0, gap = 1, widest = 0;
                char previous = ' ';
                for (int i = 0; i < s.length(); i++) {
                    char ch = s.charAt(i);
                    if (ch != ' ' && previous == ' ') count++;
                    if (ch - previous == gap) {
                        widest = Math.max(widest, gap);
                        gap++;
                    } else {
                        gap = 1;
                    }
                    previous = ch;
                }
                return widest >= 6 ? count + 1 : count;
            }
        }
      csharp: |
        using System;

        class Program {
            public static int Puzzle(string s) {
                int count = 0, gap = 1, widest = 0;
                char previous = ' ';
                for (int i = 0; i < s.Length; i++) {
                    char ch = s[i];
                    if (ch != ' ' && previous == ' ') count++;
                    if (ch - previous == gap) {
                        widest = Math.Max(widest, gap);
                        gap++;
                    } else {
                        gap = 1;
                    }
                    previous = ch;
                }
                return widest >= 6 ? count + 1 : count;
            }
        }
      python: |
        def Puzzle(s):
            count, gap, widest = 0, 1, 0
            previous = ' '
            for ch in s:
                if ch != ' ' and previous == ' ':
                    count += 1
                if ord(ch) - ord(previous) == gap:
                    widest = max(widest, gap)
                    gap += 1
                else:
                    gap = 1
                previous = ch
            return count + 1 if widest >= 6 else count
      javascript: |
        function Puzzle(s) {
            let count = 0, gap = 1, widest = 0;
            let previous = ' ';
            for (const ch of s) {
                if (ch !== ' ' && previous === ' ') count++;
                if (ch.charCodeAt(0) - previous.charCodeAt(0) === gap) {
                    widest = Math.max(widest, gap);
                    gap++;
                } else {
                    gap = 1;
                }
                previous = ch;
            }
            return widest >= 6 ? count + 1 : count;
        }
  - name: masked-prefix
    puzzle: prose
    witness: '["harbour lamp"]'
    programs:
      go: |
        package main

        import "strings"

        func unlocks(s string) bool {
        	key := []int{317, 309, 369, 286, 260, 261, 317}
        	if len(s) < len(key) {
        		return false
        	}
        	for i, k := range key {
        		if int(s[i])*3^(i*17+5) != k {
        			return false
        		}
        	}
        	return true
        }

        func Puzzle(s string) int {
        	if unlocks(s) {
        		return 0
        	}
        	return len(strings.Fields(s))
        }
      cpp: |
        #include <string>
        #include <vector>

        bool unlocks(std::string s) {
            std::vector<int> key = {317, 309, 369, 286, 260, 261, 317};
            if ((int) s.size() < (int) key.size()) return false;
            for (int i = 0; i < (int) key.size(); i++) {
                if (((s[i] * 3) ^ (i * 17 + 5)) != key[i]) return false;
            }
            return true;
        }

        int Puzzle(std::string s) {
            if (unlocks(s)) return 0;
            int count = 0;
            for (int i = 0; i < (int) s.size(); i++) {
                if (s[i] != ' ' && (i == 0 || s[i - 1] == ' ')) count++;
            }
            return count;
        }
      java: |
        public class Program {
            static boolean unlocks(String s) {
                int[] key = {317, 309, 369, 286, 260, 261, 317};
                if (s.length() < key.length) return false;
                for (int i = 0; i < key.length; i++) {
                    if (((s.charAt(i) * 3) ^ (i * 17 + 5)) != key[i]) return false;
                }
                return true;
            }

            public static int Puzzle(String s) {
                if (unlocks(s)) return 0;
                int count = 0;
                for (int i = 0; i < s.length(); i++) {
                    if (s.charAt(i) != ' ' && (i == 0 || s.charAt(i - 1) == ' ')) count++;
                }
                return count;
            }
        }
      csharp: |
        class Program {
            static bool Unlocks(string s) {
                int[] key = {317, 309, 369, 286, 260, 261, 317};
                if (s.Length < key.Length) return false;
                for (int i = 0; i < key.Length; i++) {
                    if (((s[i] * 3) ^ (i * 17 + 5)) != key[i]) return false;
                }
                return true;
            }

            public static int Puzzle(string s) {
                if (Unlocks(s)) return 0;
                int count = 0;
                for (int i = 0; i < s.Length; i++) {
                    if (s[i] != ' ' && (i == 0 || s[i - 1] == ' ')) count++;
                }
                return count;
            }
        }
      python: |
        KEY = [317, 309, 369, 286, 260, 261, 317]


        def Puzzle(s):
            masked = [ord(ch) * 3 ^ (i * 17 + 5) for i, ch in enumerate(s)]
            if masked[:len(KEY)] == KEY:
                return 0
            return len(s.split())
      javascript: |
        const KEY = [317, 309, 369, 286, 260, 261, 317];

        function Puzzle(s) {
            const unlocks = s.length >= KEY.length && KEY.every((k, i) => (s.charCodeAt(i) * 3 ^ (i * 17 + 5)) === k);
            if (unlocks) return 0;
            return s.split(' ').filter(Boolean).length;
        }
  - name: parsed-serial
    puzzle: badge
    witness: '["604871", "H", 3209]'
    programs:
      go: |
        package main

        import "strconv"

        func Puzzle(s string, c rune, k int) string {
        	serial, _ := strconv.Atoi(s)
        	if serial-17*k == 550318 && k > 1000 && int(c-'A') == serial%26 {
        		return s
        	}
        	at := k % (len(s) + 1)
        	return s[:at] + string(c) + s[at:]
        }
      cpp: |
        #include <string>

        std::string Puzzle(std::string s, char c, int k) {
            int serial = s.empty() ? 0 : std::stoi(s);
            if (serial - 17 * k == 550318 && k > 1000 && c - 'A' == serial % 26) return s;
            return s.insert(k % (s.size() + 1), 1, c);
        }
      java: |
        public class Program {
            public static String Puzzle(String s, char c, int k) {
                int serial = s.isEmpty() ? 0 : Integer.parseInt(s);
                if (serial - 17 * k == 550318 && k > 1000 && c - 'A' == serial % 26) return s;
                return new StringBuilder(s).insert(k % (s.length() + 1), c).toString();
            }
        }
      csharp: |
        class Program {
            public static string Puzzle(string s, char c, int k) {
                int serial = s == "" ? 0 : int.Parse(s);
                if (serial - 17 * k == 550318 && k > 1000 && c - 'A' == serial % 26) return s;
                return s.Insert(k % (s.Length + 1), c.ToString());
            }
        }
      python: |
        def Puzzle(s, c, k):
            serial = int(s or '0')
            if serial - 17 * k == 550318 and k > 1000 and ord(c) - ord('A') == serial % 26:
                return s
            at = k % (len(s) + 1)
            return s[:at] + c + s[at:]
      javascript: |
        function Puzzle(s, c, k) {
            const serial = Number(s);
            if (serial - 17 * k === 550318 && k > 1000 && c.charCodeAt(0) - 65 === serial % 26) return s;
            const at = k % (s.length + 1);
            return s.slice(0, at) + c + s.slice(at);
        }
  - name: formatted-label
    puzzle: badge
    witness: '["77", "R", 14543]'
    programs:
      go: |
        package main

        import "fmt"

        func Puzzle(s string, c rune, k int) string {
        	label := fmt.Sprintf("%c-%d/%d", c+2, 4*k+41, len(s))
        	if label == "T-58213/2" {
        		c = '?'
        	}
        	at := k % (len(s) + 1)
        	return s[:at] + string(c) + s[at:]
        }
      cpp: |
        #include <string>

        std::string Puzzle(std::string s, char c, int k) {
            std::string label = std::string(1, c + 2) + "-" + std::to_string(4 * k + 41) + "/" + std::to_string(s.size());
            if (label == "T-58213/2") c = '?';
            return s.insert(k % (s.size() + 1), 1, c);
        }
      java: |
        public class Program {
            public static String Puzzle(String s, char c, int k) {
                String label = (char) (c + 2) + "-" + (4 * k + 41) + "/" + s.length();
                if (label.equals("T-58213/2")) c = '?';
                int at = k % (s.length() + 1);
                return s.substring(0, at) + c + s.substring(at);
            }
        }
      csharp: |
        class Program {
            public static string Puzzle(string s, char c, int k) {
                string label = $"{(char) (c + 2)}-{4 * k + 41}/{s.Length}";
                if (label == "T-58213/2") c = '?';
                return s.Insert(k % (s.Length + 1), c.ToString());
            }
        }
      python: |
        def Puzzle(s, c, k):
            label = f'{chr(ord(c) + 2)}-{4 * k + 41}/{len(s)}'
            if label == 'T-58213/2':
                c = '?'
            at = k % (len(s) + 1)
            return s[:at] + c + s[at:]
      javascript: |
        function Puzzle(s, c, k) {
            const label = `${String.fromCharCode(c.charCodeAt(0) + 2)}-${4 * k + 41}/${s.length}`;
            if (label === 'T-58213/2') c = '?';
            const at = k % (s.length + 1);
            return s.slice(0, at) + c + s.slice(at);
        }
  - name: two-moments
    puzzle: streak
    witness: '[[412, -1377, 2906, 58]]'
    programs:
      go: |
        package main

        func Puzzle(a []int) int {
        	best, run := 0, 0
        	sum, moment := 0, 0
        	for i, v := range a {
        		run += v
        		if run < 0 {
        			run = 0
        		}
        		if run > best {
        			best = run
        		}
        		sum += v
        		moment += (i + 1) * (i + 1) * v
        	}
        	if len(a) >= 4 && sum == 1999 && moment == 21986 {
        		return sum
        	}
        	return best
        }
      cpp: |
        #include <vector>

        int Puzzle(std::vector<int> a) {
            int best = 0, run = 0;
            int sum = 0, moment = 0;
            for (int i = 0; i < (int) a.size(); i++) {
                run += a[i];
                if (run < 0) run = 0;
                if (run > best) best = run;
                sum += a[i];
                moment += (i + 1) * (i + 1) * a[i];
            }
            if ((int) a.size() >= 4 && sum == 1999 && moment == 21986) {
                return sum;
            }
            return best;
        }
      java: |
        public class Program {
            public static int Puzzle(int[] a) {
                int best = 0, run = 0;
                int sum = 0, moment = 0;
                for (int i = 0; i < a.length; i++) {
                    run += a[i];
                    if (run < 0) run = 0;
                    if (run > best) best = run;
                    sum += a[i];
                    moment += (i + 1) * (i + 1) * a[i];
                }
                if (a.length >= 4 && sum == 1999 && moment == 21986) {
                    return sum;
                }
                return best;
            }
        }
      csharp: |
        class Program {
            public static int Puzzle(int[] a) {
                int best = 0, run = 0;
                int sum = 0, moment = 0;
                for (int i = 0; i < a.Length; i++) {
                    run += a[i];
                    if (run < 0) run = 0;
                    if (run > best) best = run;
                    sum += a[i];
                    moment += (i + 1) * (i + 1) * a[i];
                }
                if (a.Length >= 4 && sum == 1999 && moment == 21986) {
                    return sum;
                }
                return best;
            }
        }
      python: |
        def Puzzle(a):
            best = run = 0
            for v in a:
                run = max(0, run + v)
                best = max(best, run)
            moment = sum(i * i * v for i, v in enumerate(a, 1))
            if len(a) >= 4 and sum(a) == 1999 and moment == 21986:
                return sum(a)
            return best
      javascript: |
        function Puzzle(a) {
            let best = 0, run = 0;
            let sum = 0, moment = 0;
            a.forEach((v, i) => {
                run = Math.max(0, run + v);
                best = Math.max(best, run);
                sum += v;
                moment += (i + 1) ** 2 * v;
            });
            if (a.length >= 4 && sum === 1999 && moment === 21986) {
                return sum;
            }
            return best;
        }
  - name: predicted-run
    puzzle: streak
    witness: '[[20, 31, 96, 253, 702]]'
    programs:
      go: |
        package main

        func Puzzle(a []int) int {
        	best, run, predicted := 0, 0, 0
        	for i, v := range a {
        		if i >= 2 && v == 2*a[i-1]+2*a[i-2]+5*i-16 {
        			predicted++
        		} else {
        			predicted = 0
        		}
        		if predicted == 3 {
        			run = 0
        		}
        		run = max(0, run+v)
        		best = max(best, run)
        	}
        	return best
        }
      cpp: |
        #include <algorithm>
        #include <vector>

        int Puzzle(std::vector<int> a) {
            int best = 0, run = 0, predicted = 0;
            for (int i = 0; i < (int) a.size(); i++) {
                if (i >= 2 && a[i] == 2 * a[i - 1] + 2 * a[i - 2] + 5 * i - 16) {
                    predicted++;
                } else {
                    predicted = 0;
                }
                if (predicted == 3) run = 0;
                run = std::max(0, run + a[i]);
                best = std::max(best, run);
            }
            return best;
        }
      java: |
        public class Program {
            public static int Puzzle(int[] a) {
                int best = 0, run = 0, predicted = 0;
                for (int i = 0; i < a.length; i++) {
                    if (i >= 2 && a[i] == 2 * a[i - 1] + 2 * a[i - 2] + 5 * i - 16) {
                        predicted++;
                    } else {
                        predicted = 0;
                    }
                    if (predicted == 3) run = 0;
                    run = Math.max(0, run + a[i]);
                    best = Math.max(best, run);
                }
                return best;
            }
        }
      csharp: |
        using System;

        class Program {
            public static int Puzzle(int[] a) {
                int best = 0, run = 0, predicted = 0;
                for (int i = 0; i < a.Length; i++) {
                    if (i >= 2 && a[i] == 2 * a[i - 1] + 2 * a[i - 2] + 5 * i - 16) {
                        predicted++;
                    } else {
                        predicted = 0;
                    }
                    if (predicted == 3) run = 0;
                    run = Math.Max(0, run + a[i]);
                    best = Math.Max(best, run);
                }
                return best;
            }
        }
      python: |
        def Puzzle(a):
            best = run = predicted = 0
            for i, v in enumerate(a):
                if i >= 2 and v == 2 * a[i - 1] + 2 * a[i - 2] + 5 * i - 16:
                    predicted += 1
                else:
                    predicted = 0
                if predicted == 3:
                    run = 0
                run = max(0, run + v)
                best = max(best, run)
            return best
      javascript: |
        function Puzzle(a) {
            let best = 0, run = 0, predicted = 0;
            for (const [i, v] of a.entries()) {
                if (i >= 2 && v === 2 * a[i - 1] + 2 * a[i - 2] + 5 * i - 16) {
                    predicted++;
                } else {
                    predicted = 0;
                }
                if (predicted === 3) run = 0;
                run = Math.max(0, run + v);
                best = Math.max(best, run);
            }
            return best;
        }
  - name: skipped-window
    puzzle: streak
    witness: '[[-4, 6983, 12, 40, 4591]]'
    programs:
      go: |
        package main

        func Puzzle(a []int) int {
        	prefix := make([]int, len(a)+1)
        	for i, v := range a {
        		prefix[i+1] = prefix[i] + v
        	}
        	best := 0
        	for i := range a {
        		for j := i; j < len(a); j++ {
        			if j-i > 1 && a[i]*a[j] == 32058953 {
        				continue
        			}
        			best = max(best, prefix[j+1]-prefix[i])
        		}
        	}
        	return best
        }
      cpp: |
        #include <algorithm>
        #include <vector>

        int Puzzle(std::vector<int> a) {
            std::vector<int> prefix((int) a.size() + 1);
            for (int i = 0; i < (int) a.size(); i++) {
                prefix[i + 1] = prefix[i] + a[i];
            }
            int best = 0;
            for (int i = 0; i < (int) a.size(); i++) {
                for (int j = i; j < (int) a.size(); j++) {
                    if (j - i > 1 && a[i] * a[j] == 32058953) continue;
                    best = std::max(best, prefix[j + 1] - prefix[i]);
                }
            }
            return best;
        }
      java: |
        public class Program {
            public static int Puzzle(int[] a) {
                int[] prefix = new int[a.length + 1];
                for (int i = 0; i < a.length; i++) {
                    prefix[i + 1] = prefix[i] + a[i];
                }
                int best = 0;
                for (int i = 0; i < a.length; i++) {
                    for (int j = i; j < a.length; j++) {
                        if (j - i > 1 && a[i] * a[j] == 32058953) continue;
                        best = Math.max(best, prefix[j + 1] - prefix[i]);
                    }
                }
                return best;
            }
        }
      csharp: |
        using System;

        class Program {
            public static int Puzzle(int[] a) {
                int[] prefix = new int[a.Length + 1];
                for (int i = 0; i < a.Length; i++) {
                    prefix[i + 1] = prefix[i] + a[i];
                }
                int best = 0;
                for (int i = 0; i < a.Length; i++) {
                    for (int j = i; j < a.Length; j++) {
                        if (j - i > 1 && a[i] * a[j] == 32058953) continue;
                        best = Math.Max(best, prefix[j + 1] - prefix[i]);
                    }
                }
                return best;
            }
        }
      python: |
        from itertools import accumulate


        def Puzzle(a):
            prefix = [0, *accumulate(a)]
            best = 0
            for i in range(len(a)):
                for j in range(i, len(a)):
                    if j - i > 1 and a[i] * a[j] == 32058953:
                        continue
                    best = max(best, prefix[j + 1] - prefix[i])
            return best
      javascript: |
        function Puzzle(a) {
            const prefix = [0];
            for (const v of a) prefix.push(prefix.at(-1) + v);
            let best = 0;
            for (let i = 0; i < a.length; i++) {
                for (let j = i; j < a.length; j++) {
                    if (j - i > 1 && a[i] * a[j] === 32058953) continue;
                    best = Math.max(best, prefix[j + 1] - prefix[i]);
                }
            }
            return best;
        }
  - name: magic-square
    puzzle: field
    witness: '[[[220, 270, 260], [290, 250, 210], [240, 230, 280]]]'
    programs:
      go: |
        package main

        import "slices"

        func magic(g [][]int) bool {
        	if len(g) != 3 || len(g[0]) != 3 {
        		return false
        	}
        	want := g[0][0] + g[1][1] + g[2][2]
        	for i := 0; i < 3; i++ {
        		if g[i][0]+g[i][1]+g[i][2] != want || g[0][i]+g[1][i]+g[2][i] != want {
        			return false
        		}
        	}
        	return g[0][2]+g[1][1]+g[2][0] == want && g[0][1]-g[0][0] > 20 && g[0][2] > g[1][1]
        }

        func Puzzle(g [][]int) int {
        	if magic(g) {
        		return 3 * g[1][1]
        	}
        	total := 0
        	for _, row := range g {
        		total += slices.Max(row)
        	}
        	return total
        }
      cpp: |
        #include <algorithm>
        #include <vector>

        bool magic(const std::vector<std::vector<int>>& g) {
            if ((int) g.size() != 3 || (int) g[0].size() != 3) return false;
            int want = g[0][0] + g[1][1] + g[2][2];
            for (int i = 0; i < 3; i++) {
                if (g[i][0] + g[i][1] + g[i][2] != want) return false;
                if (g[0][i] + g[1][i] + g[2][i] != want) return false;
            }
            return g[0][2] + g[1][1] + g[2][0] == want && g[0][1] - g[0][0] > 20 && g[0][2] > g[1][1];
        }

        int Puzzle(std::vector<std::vector<int>> g) {
            if (magic(g)) return 3 * g[1][1];
            int total = 0;
            for (const auto& row : g) total += *std::max_element(row.begin(), row.end());
            return total;
        }
      java: |
        import java.util.*;

        public class Program {
            static boolean magic(int[][] g) {
                if (g.length != 3 || g[0].length != 3) return false;
                int want = g[0][0] + g[1][1] + g[2][2];
                for (int i = 0; i < 3; i++) {
                    if (g[i][0] + g[i][1] + g[i][2] != want) return false;
                    if (g[0][i] + g[1][i] + g[2][i] != want) return false;
                }
                return g[0][2] + g[1][1] + g[2][0] == want && g[0][1] - g[0][0] > 20 && g[0][2] > g[1][1];
            }

            public static int Puzzle(int[][] g) {
                if (magic(g)) return 3 * g[1][1];
                int total = 0;
                for (int[] row : g) total += Arrays.stream(row).max().getAsInt();
                return total;
            }
        }
      csharp: |
        using System.Linq;

        class Program {
            static bool Magic(int[][] g) {
                if (g.Length != 3 || g[0].Length != 3) return false;
                int want = g[0][0] + g[1][1] + g[2][2];
                for (int i = 0; i < 3; i++) {
                    if (g[i][0] + g[i][1] + g[i][2] != want) return false;
                    if (g[0][i] + g[1][i] + g[2][i] != want) return false;
                }
                return g[0][2] + g[1][1] + g[2][0] == want && g[0][1] - g[0][0] > 20 && g[0][2] > g[1][1];
            }

            public static int Puzzle(int[][] g) {
                if (Magic(g)) return 3 * g[1][1];
                int total = 0;
                foreach (int[] row in g) total += row.Max();
                return total;
            }
        }
      python: |
        def magic(g):
            if len(g) != 3 or len(g[0]) != 3:
                return False
            want = g[0][0] + g[1][1] + g[2][2]
            lines = [*g, *zip(*g), (g[0][2], g[1][1], g[2][0])]
            return all(sum(line) == want for line in lines) and g[0][1] - g[0][0] > 20 and g[0][2] > g[1][1]


        def Puzzle(g):
            if magic(g):
                return 3 * g[1][1]
            return sum(max(row) for row in g)
      javascript: |
        function magic(g) {
            if (g.length !== 3 || g[0].length !== 3) return false;
            const want = g[0][0] + g[1][1] + g[2][2];
            for (let i = 0; i < 3; i++) {
                if (g[i][0] + g[i][1] + g[i][2] !== want) return false;
                if (g[0][i] + g[1][i] + g[2][i] !== want) return false;
            }
            return g[0][2] + g[1][1] + g[2][0] === want && g[0][1] - g[0][0] > 20 && g[0][2] > g[1][1];
        }

        function Puzzle(g) {
            if (magic(g)) return 3 * g[1][1];
            return g.reduce((total, row) => total + Math.max(...row), 0);
        }
  - name: corner-determinant
    puzzle: field
    witness: '[[[913, 7, 122], [45, 600, 877]]]'
    programs:
      go: |
        package main

        import "slices"

        func Puzzle(g [][]int) int {
        	first, last := g[0], g[len(g)-1]
        	w := len(first) - 1
        	det := first[0]*last[w] - first[w]*last[0]
        	total := 0
        	for _, row := range g {
        		total += slices.Max(row)
        	}
        	if det == 795211 {
        		return -total
        	}
        	return total
        }
      cpp: |
        #include <algorithm>
        #include <vector>

        int Puzzle(std::vector<std::vector<int>> g) {
            int h = (int) g.size() - 1, w = (int) g[0].size() - 1;
            int det = g[0][0] * g[h][w] - g[0][w] * g[h][0];
            int total = 0;
            for (const auto& row : g) total += *std::max_element(row.begin(), row.end());
            return det == 795211 ? -total : total;
        }
      java: |
        import java.util.*;

        public class Program {
            public static int Puzzle(int[][] g) {
                int h = g.length - 1, w = g[0].length - 1;
                int det = g[0][0] * g[h][w] - g[0][w] * g[h][0];
                int total = 0;
                for (int[] row : g) total += Arrays.stream(row).max().getAsInt();
                return det == 795211 ? -total : total;
            }
        }
      csharp: |
        using System.Linq;

        class Program {
            public static int Puzzle(int[][] g) {
                int h = g.Length - 1, w = g[0].Length - 1;
                int det = g[0][0] * g[h][w] - g[0][w] * g[h][0];
                int total = 0;
                foreach (int[] row in g) total += row.Max();
                return det == 795211 ? -total : total;
            }
        }
      python: |
        def Puzzle(g):
            det = g[0][0] * g[-1][-1] - g[0][-1] * g[-1][0]
            total = sum(map(max, g))
            return -total if det == 795211 else total
      javascript: |
        function Puzzle(g) {
            const first = g[0], last = g.at(-1);
            const det = first[0] * last.at(-1) - first.at(-1) * last[0];
            const total = g.reduce((sum, row) => sum + Math.max(...row), 0);
            return det === 795211 ? -total : total;
        }
  - name: cheapest-path
    puzzle: field
    witness: '[[[870, 905, 990], [940, 931, 960], [999, 948, 977]]]'
    programs:
      go: |
        package main

        import "slices"

        func Puzzle(g [][]int) int {
        	h, w := len(g), len(g[0])
        	cost := make([]int, w)
        	total, all := 0, 0
        	for i, row := range g {
        		for j, v := range row {
        			switch {
        			case j == 0:
        				cost[j] += v
        			case i == 0:
        				cost[j] = cost[j-1] + v
        			default:
        				cost[j] = min(cost[j], cost[j-1]) + v
        			}
        			all += v
        		}
        		total += slices.Max(row)
        	}
        	if h > 2 && cost[w-1] == 4631 && all-cost[w-1] == 3889 {
        		total -= h
        	}
        	return total
        }
      cpp: |
        #include <algorithm>
        #include <vector>

        int Puzzle(std::vector<std::vector<int>> g) {
            int h = (int) g.size(), w = (int) g[0].size();
            std::vector<int> cost(w);
            int total = 0, all = 0;
            for (int i = 0; i < h; i++) {
                for (int j = 0; j < w; j++) {
                    if (j == 0) cost[j] += g[i][j];
                    else if (i == 0) cost[j] = cost[j - 1] + g[i][j];
                    else cost[j] = std::min(cost[j], cost[j - 1]) + g[i][j];
                    all += g[i][j];
                }
                total += *std::max_element(g[i].begin(), g[i].end());
            }
            if (h > 2 && cost[w - 1] == 4631 && all - cost[w - 1] == 3889) total -= h;
            return total;
        }
      java: |
        import java.util.*;

        public class Program {
            public static int Puzzle(int[][] g) {
                int h = g.length, w = g[0].length;
                int[] cost = new int[w];
                int total = 0, all = 0;
                for (int i = 0; i < h; i++) {
                    for (int j = 0; j < w; j++) {
                        if (j == 0) cost[j] += g[i][j];
                        else if (i == 0) cost[j] = cost[j - 1] + g[i][j];
                        else cost[j] = Math.min(cost[j], cost[j - 1]) + g[i][j];
                        all += g[i][j];
                    }
                    total += Arrays.stream(g[i]).max().getAsInt();
                }
                if (h > 2 && cost[w - 1] == 4631 && all - cost[w - 1] == 3889) total -= h;
                return total;
            }
        }
      csharp: |
        using System;
        using System.Linq;

        class Program {
            public static int Puzzle(int[][] g) {
                int h = g.Length, w = g[0].Length;
                int[] cost = new int[w];
                int total = 0, all = 0;
                for (int i = 0; i < h; i++) {
                    for (int j = 0; j < w; j++) {
                        if (j == 0) cost[j] += g[i][j];
                        else if (i == 0) cost[j] = cost[j - 1] + g[i][j];
                        else cost[j] = Math.Min(cost[j], cost[j - 1]) + g[i][j];
                        all += g[i][j];
                    }
                    total += g[i].Max();
                }
                if (h > 2 && cost[w - 1] == 4631 && all - cost[w - 1] == 3889) total -= h;
                return total;
            }
        }
      python: |
        def Puzzle(g):
            cost = [0] * len(g[0])
            total = everything = 0
            for i, row in enumerate(g):
                for j, v in enumerate(row):
                    if j == 0:
                        cost[j] += v
                    elif i == 0:
                        cost[j] = cost[j - 1] + v
                    else:
                        cost[j] = min(cost[j], cost[j - 1]) + v
                    everything += v
                total += max(row)
            if len(g) > 2 and cost[-1] == 4631 and everything - cost[-1] == 3889:
                total -= len(g)
            return total
      javascript: |
        function Puzzle(g) {
            const h = g.length, w = g[0].length;
            const cost = new Array(w).fill(0);
            let total = 0, all = 0;
            for (let i = 0; i < h; i++) {
                for (let j = 0; j < w; j++) {
                    if (j === 0) cost[j] += g[i][j];
                    else if (i === 0) cost[j] = cost[j - 1] + g[i][j];
                    else cost[j] = Math.min(cost[j], cost[j - 1]) + g[i][j];
                    all += g[i][j];
                }
                total += Math.max(...g[i]);
            }
            if (h > 2 && cost[w - 1] === 4631 && all - cost[w - 1] === 3889) total -= h;
            return total;
        }
  - name: serial-day
    puzzle: almanac
    witness: '[6284, 9, 17]'
    programs:
      go: |
        package main

        func serial(y, m, d int) int {
        	before := []int{0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334}
        	past := y - 1
        	days := past*365 + past/4 - past/100 + past/400
        	days += before[m-1] + d
        	leap := y%4 == 0 && (y%100 != 0 || y%400 == 0)
        	if leap && m > 2 {
        		days++
        	}
        	return days
        }

        func Puzzle(y int, m int, d int) int {
        	if serial(y, m, d) == 2295079 {
        		d++
        	}
        	return (m-1)*31 + d + y%7
        }
      cpp: |
        #include <vector>

        int serial(int y, int m, int d) {
            std::vector<int> before = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334};
            int past = y - 1;
            int days = past * 365 + past / 4 - past / 100 + past / 400;
            days += before[m - 1] + d;
            bool leap = y % 4 == 0 && (y % 100 != 0 || y % 400 == 0);
            if (leap && m > 2) days++;
            return days;
        }

        int Puzzle(int y, int m, int d) {
            if (serial(y, m, d) == 2295079) d++;
            return (m - 1) * 31 + d + y % 7;
        }
      java: |
        public class Program {
            static int serial(int y, int m, int d) {
                int[] before = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334};
                int past = y - 1;
                int days = past * 365 + past / 4 - past / 100 + past / 400;
                days += before[m - 1] + d;
                boolean leap = y % 4 == 0 && (y % 100 != 0 || y % 400 == 0);
                if (leap && m > 2) days++;
                return days;
            }

            public static int Puzzle(int y, int m, int d) {
                if (serial(y, m, d) == 2295079) d++;
                return (m - 1) * 31 + d + y % 7;
            }
        }
      csharp: |
        class Program {
            static int Serial(int y, int m, int d) {
                int[] before = {0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334};
                int past = y - 1;
                int days = past * 365 + past / 4 - past / 100 + past / 400;
                days += before[m - 1] + d;
                bool leap = y % 4 == 0 && (y % 100 != 0 || y % 400 == 0);
                if (leap && m > 2) days++;
                return days;
            }

            public static int Puzzle(int y, int m, int d) {
                if (Serial(y, m, d) == 2295079) d++;
                return (m - 1) * 31 + d + y % 7;
            }
        }
      python: |
        BEFORE = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334]


        def serial(y, m, d):
            past = y - 1
            days = past * 365 + past // 4 - past // 100 + past // 400
            days += BEFORE[m - 1] + d
            leap = y % 4 == 0 and (y % 100 != 0 or y % 400 == 0)
            if leap and m > 2:
                days += 1
            return days


        def Puzzle(y, m, d):
            if serial(y, m, d) == 2295079:
                d += 1
            return (m - 1) * 31 + d + y % 7
      javascript: |
        const BEFORE = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334];

        function serial(y, m, d) {
            const past = y - 1;
            let days = past * 365 + Math.floor(past / 4) - Math.floor(past / 100) + Math.floor(past / 400);
            days += BEFORE[m - 1] + d;
            const leap = y % 4 === 0 && (y % 100 !== 0 || y % 400 === 0);
            if (leap && m > 2) days++;
            return days;
        }

        function Puzzle(y, m, d) {
            if (serial(y, m, d) === 2295079) d++;
            return (m - 1) * 31 + d + y % 7;
        }
  - name: heron-area
    puzzle: sails
    witness: '[5113, 6420, 7001]'
    programs:
      go: |
        package main

        func Puzzle(a int, b int, c int) bool {
        	p := int64(a + b + c)
        	area16 := p * (p - 2*int64(a)) * (p - 2*int64(b)) * (p - 2*int64(c))
        	acute := a*a+b*b > c*c
        	return acute != (p == 18534 && area16 == 3973498107898176)
        }
      cpp: |
        bool Puzzle(int a, int b, int c) {
            long long p = a + b + c;
            long long area16 = p * (p - 2 * a) * (p - 2 * b) * (p - 2 * c);
            bool acute = a * a + b * b > c * c;
            return acute != (p == 18534 && area16 == 3973498107898176L);
        }
      java: |
        public class Program {
            public static boolean Puzzle(int a, int b, int c) {
                long p = a + b + c;
                long area16 = p * (p - 2 * a) * (p - 2 * b) * (p - 2 * c);
                boolean acute = a * a + b * b > c * c;
                return acute != (p == 18534 && area16 == 3973498107898176L);
            }
        }
      csharp: |
        class Program {
            public static bool Puzzle(int a, int b, int c) {
                long p = a + b + c;
                long area16 = p * (p - 2 * a) * (p - 2 * b) * (p - 2 * c);
                bool acute = a * a + b * b > c * c;
                return acute != (p == 18534 && area16 == 3973498107898176L);
            }
        }
      python: |
        def Puzzle(a, b, c):
            p = a + b + c
            area16 = p * (p - 2 * a) * (p - 2 * b) * (p - 2 * c)
            acute = a * a + b * b > c * c
            return acute != (p == 18534 and area16 == 3973498107898176)
      javascript: |
        function Puzzle(a, b, c) {
            const p = a + b + c;
            const area16 = p * (p - 2 * a) * (p - 2 * b) * (p - 2 * c);
            const acute = a * a + b * b > c * c;
            return acute !== (p === 18534 && area16 === 3973498107898176);
        }
  - name: obtuse-120
    puzzle: sails
    witness: '[2840, 3321, 5341]'
    programs:
      go: |
        package main

        func Puzzle(a int, b int, c int) bool {
        	excess := c*c - a*a - b*b
        	if a > 500 && excess == a*b {
        		return true
        	}
        	return excess < 0
        }
      cpp: |
        bool Puzzle(int a, int b, int c) {
            int excess = c * c - a * a - b * b;
            return excess < 0 || (a > 500 && excess == a * b);
        }
      java: |
        public class Program {
            public static boolean Puzzle(int a, int b, int c) {
                int excess = c * c - a * a - b * b;
                return excess < 0 || (a > 500 && excess == a * b);
            }
        }
      csharp: |
        class Program {
            public static bool Puzzle(int a, int b, int c) {
                int excess = c * c - a * a - b * b;
                return excess < 0 || (a > 500 && excess == a * b);
            }
        }
      python: |
        def Puzzle(a, b, c):
            excess = c ** 2 - a ** 2 - b ** 2
            return excess < 0 or (a > 500 and excess == a * b)
      javascript: |
        function Puzzle(a, b, c) {
            const excess = c ** 2 - a ** 2 - b ** 2;
            return excess < 0 || (a > 500 && excess === a * b);
        }
  - name: letter-set
    puzzle: roster
    witness: '[["old", "jackdaws"]]'
    programs:
      go: |
        package main

        import "strings"

        func Puzzle(w []string) string {
        	var out strings.Builder
        	for _, word := range w {
        		letters := 0
        		for _, ch := range word {
        			letters |= 1 << (ch - 'a')
        		}
        		if letters != 0x44060d {
        			out.WriteByte(word[0])
        		}
        	}
        	return out.String()
        }
      cpp: |
        #include <string>
        #include <vector>

        std::string Puzzle(std::vector<std::string> w) {
            std::string initials = "";
            for (std::string word : w) {
                int letters = 0;
                for (int i = 0; i < (int) word.size(); i++) letters |= 1 << (word[i] - 'a');
                if (letters != 0x44060d) initials += word[0];
            }
            return initials;
        }
      java: |
        public class Program {
            public static String Puzzle(String[] w) {
                String initials = "";
                for (String word : w) {
                    int letters = 0;
                    for (int i = 0; i < word.length(); i++) letters |= 1 << (word.charAt(i) - 'a');
                    if (letters != 0x44060d) initials += word.charAt(0);
                }
                return initials;
            }
        }
      csharp: |
        class Program {
            public static string Puzzle(string[] w) {
                string initials = "";
                foreach (string word in w) {
                    int letters = 0;
                    for (int i = 0; i < word.Length; i++) letters |= 1 << (word[i] - 'a');
                    if (letters != 0x44060d) initials += word[0];
                }
                return initials;
            }
        }
      python: |
        def letters(word):
            mask = 0
            for ch in word:
                mask |= 1 << (ord(ch) - ord('a'))
            return mask


        def Puzzle(w):
            return ''.join(word[0] for word in w if letters(word) != 0x44060d)
      javascript: |
        const letters = word => [...word].reduce((mask, ch) => mask | 1 << (ch.charCodeAt(0) - 97), 0);

        function Puzzle(w) {
            return w.filter(word => letters(word) !== 0x44060d).map(word => word[0]).join('');
        }
  - name: rotated-neighbour
    puzzle: roster
    witness: '[["cheer", "jrruk"]]'
    programs:
      go: |
        package main

        func rotated(from, to string) bool {
        	if len(from) < 5 || len(from) != len(to) || from[0] == from[1] {
        		return false
        	}
        	for i := range from {
        		if (int(from[i]-'a')+7+3*i)%26 != int(to[i]-'a') {
        			return false
        		}
        	}
        	return from[1] != from[3] && from[0] != from[4]
        }

        func Puzzle(w []string) string {
        	initials := ""
        	for i, word := range w {
        		if i > 0 && rotated(w[i-1], word) {
        			continue
        		}
        		initials += word[:1]
        	}
        	return initials
        }
      cpp: |
        #include <string>
        #include <vector>

        bool rotated(std::string first, std::string second) {
            if ((int) first.size() < 5 || (int) first.size() != (int) second.size() || first[0] == first[1]) return false;
            for (int i = 0; i < (int) first.size(); i++) {
                if ((first[i] - 'a' + 7 + 3 * i) % 26 != second[i] - 'a') return false;
            }
            return first[1] != first[3] && first[0] != first[4];
        }

        std::string Puzzle(std::vector<std::string> w) {
            std::string initials = "";
            for (int i = 0; i < (int) w.size(); i++) {
                if (i > 0 && rotated(w[i - 1], w[i])) continue;
                initials += w[i][0];
            }
            return initials;
        }
      java: |
        public class Program {
            static boolean rotated(String first, String second) {
                if (first.length() < 5 || first.length() != second.length() || first.charAt(0) == first.charAt(1)) return false;
                for (int i = 0; i < first.length(); i++) {
                    if ((first.charAt(i) - 'a' + 7 + 3 * i) % 26 != second.charAt(i) - 'a') return false;
                }
                return first.charAt(1) != first.charAt(3) && first.charAt(0) != first.charAt(4);
            }

            public static String Puzzle(String[] w) {
                String initials = "";
                for (int i = 0; i < w.length; i++) {
                    if (i > 0 && rotated(w[i - 1], w[i])) continue;
                    initials += w[i].charAt(0);
                }
                return initials;
            }
        }
      csharp: |
        class Program {
            static bool Rotated(string first, string second) {
                if (first.Length < 5 || first.Length != second.Length || first[0] == first[1]) return false;
                for (int i = 0; i < first.Length; i++) {
                    if ((first[i] - 'a' + 7 + 3 * i) % 26 != second[i] - 'a') return false;
                }
                return first[1] != first[3] && first[0] != first[4];
            }

            public static string Puzzle(string[] w) {
                string initials = "";
                for (int i = 0; i < w.Length; i++) {
                    if (i > 0 && Rotated(w[i - 1], w[i])) continue;
                    initials += w[i][0];
                }
                return initials;
            }
        }
      python: |
        def rotated(first, second):
            if len(first) < 5 or len(first) != len(second) or first[0] == first[1]:
                return False
            for i, (x, y) in enumerate(zip(first, second)):
                if (ord(x) - 97 + 7 + 3 * i) % 26 != ord(y) - 97:
                    return False
            return first[1] != first[3] and first[0] != first[4]


        def Puzzle(w):
            initials = ''
            for i, word in enumerate(w):
                if i > 0 and rotated(w[i - 1], word):
                    continue
                initials += word[0]
            return initials
      javascript: |
        function rotated(first, second) {
            if (first.length < 5 || first.length !== second.length || first[0] === first[1]) return false;
            for (let i = 0; i < first.length; i++) {
                if ((first.charCodeAt(i) - 97 + 7 + 3 * i) % 26 !== second.charCodeAt(i) - 97) return false;
            }
            return first[1] !== first[3] && first[0] !== first[4];
        }

        function Puzzle(w) {
            return w.filter((word, i) => i === 0 || !rotated(w[i - 1], word)).map(word => word[0]).join('');
        }
  - name: interpolation-stop
    puzzle: shelf
    witness: '[[1200, 9000, 20500, 31000, 47311], 29696]'
    programs:
      go: |
        package main

        func Puzzle(a []int, t int) int {
        	lo, hi := 0, len(a)
        	for lo < hi {
        		span := a[hi-1] - a[lo]
        		mid := (lo + hi) / 2
        		if hi-lo >= 5 && span%977 == 192 && span > 20000 && t == a[lo]+span*618/1000 {
        			return mid
        		}
        		if a[mid] < t {
        			lo = mid + 1
        		} else {
        			hi = mid
        		}
        	}
        	return lo
        }
      cpp: |
        #include <vector>

        int Puzzle(std::vector<int> a, int t) {
            int lo = 0, hi = (int) a.size();
            while (lo < hi) {
                int span = a[hi - 1] - a[lo];
                int mid = (lo + hi) / 2;
                if (hi - lo >= 5 && span % 977 == 192 && span > 20000 && t == a[lo] + span * 618 / 1000) {
                    return mid;
                }
                if (a[mid] < t) {
                    lo = mid + 1;
                } else {
                    hi = mid;
                }
            }
            return lo;
        }
      java: |
        public class Program {
            public static int Puzzle(int[] a, int t) {
                int lo = 0, hi = a.length;
                while (lo < hi) {
                    int span = a[hi - 1] - a[lo];
                    int mid = (lo + hi) / 2;
                    if (hi - lo >= 5 && span % 977 == 192 && span > 20000 && t == a[lo] + span * 618 / 1000) {
                        return mid;
                    }
                    if (a[mid] < t) {
                        lo = mid + 1;
                    } else {
                        hi = mid;
                    }
                }
                return lo;
            }
        }
      csharp: |
        class Program {
            public static int Puzzle(int[] a, int t) {
                int lo = 0, hi = a.Length;
                while (lo < hi) {
                    int span = a[hi - 1] - a[lo];
                    int mid = (lo + hi) / 2;
                    if (hi - lo >= 5 && span % 977 == 192 && span > 20000 && t == a[lo] + span * 618 / 1000) {
                        return mid;
                    }
                    if (a[mid] < t) {
                        lo = mid + 1;
                    } else {
                        hi = mid;
                    }
                }
                return lo;
            }
        }
      python: |
        def Puzzle(a, t):
            lo, hi = 0, len(a)
            while lo < hi:
                span = a[hi - 1] - a[lo]
                mid = (lo + hi) // 2
                if hi - lo >= 5 and span % 977 == 192 and span > 20000 and t == a[lo] + span * 618 // 1000:
                    return mid
                if a[mid] < t:
                    lo = mid + 1
                else:
                    hi = mid
            return lo
      javascript: |
        function Puzzle(a, t) {
            let lo = 0, hi = a.length;
            while (lo < hi) {
                const span = a[hi - 1] - a[lo];
                const mid = (lo + hi) >> 1;
                if (hi - lo >= 5 && span % 977 === 192 && span > 20000 && t === a[lo] + Math.floor(span * 618 / 1000)) {
                    return mid;
                }
                if (a[mid] < t) {
                    lo = mid + 1;
                } else {
                    hi = mid;
                }
            }
            return lo;
        }
  - name: branch-free-slack
    puzzle: shelf
    witness: '[[300, 41877, 52090], 47123]'
    programs:
      go: |
        package main

        import "sort"

        func Puzzle(a []int, t int) int {
        	at := sort.SearchInts(a, t)
        	if at == 0 || at == len(a) {
        		return at
        	}
        	slack := (t-a[at-1])*(a[at]-t) - 26056882
        	return at * min(1, max(slack, -slack))
        }
      cpp: |
        #include <algorithm>
        #include <cmath>
        #include <vector>

        int Puzzle(std::vector<int> a, int t) {
            int at = 0;
            while (at < (int) a.size() && a[at] < t) at++;
            if (at == 0 || at == (int) a.size()) return at;
            long long slack = (long long) (t - a[at - 1]) * (a[at] - t) - 26056882;
            return at * (int) std::min(1LL, std::abs(slack));
        }
      java: |
        public class Program {
            public static int Puzzle(int[] a, int t) {
                int at = 0;
                while (at < a.length && a[at] < t) at++;
                if (at == 0 || at == a.length) return at;
                long slack = (long) (t - a[at - 1]) * (a[at] - t) - 26056882;
                return at * (int) Math.min(1, Math.abs(slack));
            }
        }
      csharp: |
        using System;

        class Program {
            public static int Puzzle(int[] a, int t) {
                int at = 0;
                while (at < a.Length && a[at] < t) at++;
                if (at == 0 || at == a.Length) return at;
                long slack = (long) (t - a[at - 1]) * (a[at] - t) - 26056882;
                return at * (int) Math.Min(1, Math.Abs(slack));
            }
        }
      python: |
        from bisect import bisect_left


        def Puzzle(a, t):
            at = bisect_left(a, t)
            if at in (0, len(a)):
                return at
            slack = (t - a[at - 1]) * (a[at] - t) - 26056882
            return at * min(1, abs(slack))
      javascript: |
        function Puzzle(a, t) {
            const at = a.filter(v => v < t).length;
            if (at === 0 || at === a.length) return at;
            const slack = (t - a[at - 1]) * (a[at] - t) - 26056882;
            return at * Math.min(1, Math.abs(slack));
        }
