package similarity_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"quarry/internal/rating"
	"quarry/internal/similarity"
)

// A recipe is one program in pieces. A name that begins with § is the program's own, and ¶ stands before a statement.
type recipe struct {
	head, first, second, main string
	unused                    string // a function
	idle                      string // a statement that sets a variable which nothing reads
	comment                   string
}

var cRecipe = recipe{
	head:    "#include <stdio.h>\n",
	first:   "int §gcd(int §a, int §b) {\n¶while (§b != 0) {\n¶int §r = §a % §b;\n¶§a = §b;\n¶§b = §r;\n}\n¶return §a;\n}\n",
	second:  "int §digits(int §n) {\n¶int §sum = 0;\n¶for (; §n > 0; §n /= 10) {\n¶§sum += §n % 10 * 3;\n}\n¶return §sum;\n}\n",
	main:    "int main() {\n¶int §x, §y;\n¶scanf(\"%d %d\", &§x, &§y);\n¶if (§gcd(§x, §y) == 1) {\n¶§x = §digits(§x * §y) - §digits(§y);\n}\n¶printf(\"%d\", §x + 7);\n}\n",
	unused:  "int spare(int q) { while (q > 9) q = q / 2 + 1; return q * q; }\n",
	idle:    "int idle = 4 * 9;",
	comment: "/* mine */",
}

func inClass(head, modifiers, main string) recipe {
	r := cRecipe
	r.head = head + "class Main {\n"
	r.first, r.second, r.unused = modifiers+r.first, modifiers+r.second, modifiers+r.unused
	r.main = modifiers + main + "¶if (§gcd(§x, §y) == 1) {\n¶§x = §digits(§x * §y) - §digits(§y);\n}\n¶System.Write(§x + 7);\n}\n}\n"
	return r
}

var recipes = map[string]recipe{
	"c":      cRecipe,
	"cpp":    cRecipe,
	"java":   inClass("import java.util.*;\n", "static ", "void main(String[] §args) {\n¶Scanner §s = new Scanner(System.in);\n¶int §x = §s.nextInt(), §y = §s.nextInt();\n"),
	"csharp": inClass("using System;\n", "static ", "void Main() {\n¶int §x = int.Parse(Console.ReadLine());\n¶int §y = int.Parse(Console.ReadLine());\n"),
	"go": {
		head:    "package main\nimport \"fmt\"\n",
		first:   "func §gcd(§a, §b int) int {\n¶for §b != 0 {\n¶§r := §a % §b\n¶§a = §b\n¶§b = §r\n}\n¶return §a\n}\n",
		second:  "func §digits(§n int) int {\n¶§sum := 0\n¶for ; §n > 0; §n /= 10 {\n¶§sum += §n % 10 * 3\n}\n¶return §sum\n}\n",
		main:    "func main() {\n¶var §x, §y int\n¶fmt.Scan(&§x, &§y)\n¶if §gcd(§x, §y) == 1 {\n¶§x = §digits(§x*§y) - §digits(§y)\n}\n¶fmt.Println(§x + 7)\n}\n",
		unused:  "func spare(q int) int { for q > 9 { q = q/2 + 1 }; return q * q }\n",
		idle:    "{ idle := 4 * 9; _ = idle };",
		comment: "/* mine */",
	},
	"python": {
		first:   "def §gcd(§a, §b):\n ¶while §b != 0:\n  ¶§r = §a % §b\n  ¶§a = §b\n  ¶§b = §r\n ¶return §a\n",
		second:  "def §digits(§n):\n ¶§total = 0\n ¶while §n > 0:\n  ¶§total += §n % 10 * 3\n  ¶§n //= 10\n ¶return §total\n",
		main:    "¶§x, §y = map(int, input().split())\n¶if §gcd(§x, §y) == 1:\n ¶§x = §digits(§x * §y) - §digits(§y)\n¶print(f'{§x + 7}')\n",
		unused:  "def spare(q):\n return [q // 2 + k for k in range(q)]\n",
		idle:    "idle = 4 * 9",
		comment: "# mine",
	},
	"javascript": {
		first:   "function §gcd(§a, §b) {\n¶while (§b != 0) {\n¶const §r = §a % §b\n¶§a = §b\n¶§b = §r\n}\n¶return §a\n}\n",
		second:  "function §digits(§n) {\n¶let §sum = 0\n¶for (; §n > 0; §n = Math.floor(§n / 10)) {\n¶§sum += §n % 10 * 3\n}\n¶return §sum\n}\n",
		main:    "¶let [§x, §y] = require('fs').readFileSync(0, 'utf8').split(' ').map(Number)\n¶if (§gcd(§x, §y) == 1) {\n¶§x = §digits(§x * §y) - §digits(§y)\n}\n¶console.log(`${§x + 7}`)\n",
		unused:  "function spare(q) { while (q > 9) q = q - 2; return q * q }\n",
		idle:    "var idle = 4 * 9",
		comment: "// mine",
	},
	"rust": {
		first:   "fn §gcd(mut §a: i64, mut §b: i64) -> i64 {\n¶while §b != 0 {\n¶let §r = §a % §b;\n¶§a = §b;\n¶§b = §r;\n}\n¶§a\n}\n",
		second:  "fn §digits(mut §n: i64) -> i64 {\n¶let mut §sum = 0;\n¶while §n > 0 {\n¶§sum += §n % 10 * 3;\n¶§n /= 10;\n}\n¶§sum\n}\n",
		main:    "fn main() {\n¶let §v: Vec<i64> = std::io::stdin().lines().map(|§l| §l.unwrap().parse().unwrap()).collect();\n¶let §x = §digits(§gcd(§v[0], §v[1])) + 7;\n¶println!(\"{§x}\");\n}\n",
		unused:  "fn spare(q: i64) -> i64 { if q > 9 { q / 2 + 1 } else { q * q } }\n",
		idle:    "let idle = 4 * 9;",
		comment: "// mine",
	},
	"kotlin": {
		first:   "fun §gcd(§p: Int, §q: Int): Int {\n¶var §a = §p\n¶var §b = §q\n¶while (§b != 0) {\n¶val §r = §a % §b\n¶§a = §b\n¶§b = §r\n}\n¶return §a\n}\n",
		second:  "fun §digits(§n: Int): Int {\n¶var §sum = 0\n¶for (§c in §n.toString()) {\n¶§sum += §c.code % 10 * 3\n}\n¶return §sum\n}\n",
		main:    "fun main() {\n¶var §x = readln().toInt()\n¶val §y = readln().toInt()\n¶if (§gcd(§x, §y) == 1) {\n¶§x = §digits(§x * §y) - §digits(§y)\n}\n¶println(§x + 7)\n}\n",
		unused:  "fun spare(k: Int): Int { return if (k > 9) k / 2 + 1 else k * k }\n",
		idle:    "val idle = 4 * 9",
		comment: "// mine",
	},
	"pascal": {
		head:    "var §x, §y, idle: longint;\n",
		first:   "function §gcd(§a, §b: longint): longint;\nvar §r: longint;\nbegin\n¶while §b <> 0 do begin\n¶§r := §a mod §b;\n¶§a := §b;\n¶§b := §r;\nend;\n¶§gcd := §a;\nend;\n",
		second:  "function §digits(§n: longint): longint;\nvar §sum: longint;\nbegin\n¶§sum := 0;\n¶while §n > 0 do begin\n¶§sum := §sum + §n mod 10 * 3;\n¶§n := §n div 10;\nend;\n¶§digits := §sum;\nend;\n",
		main:    "begin\n¶readln(§x, §y);\n¶if §gcd(§x, §y) = 1 then begin\n¶§x := §digits(§x * §y) - §digits(§y);\nend;\n¶writeln(§x + 7);\nend.\n",
		unused:  "function spare(q: longint): longint; begin spare := q div 2 + q * q; end;\n",
		idle:    "idle := 4 * 9;",
		comment: "{ mine }",
	},
}

var (
	ownName   = regexp.MustCompile(`§(\w+)`)
	statement = regexp.MustCompile(`( *)¶`)
)

func (r recipe) plain() string {
	return strings.NewReplacer("§", "", "¶", "").Replace(r.head + r.first + r.second + r.main)
}

// disguised is renamed, reordered and spaced otherwise. It has an unused function, and a comment and an idle
// statement before every statement.
func (r recipe) disguised() string {
	source := r.head + r.second + r.unused + r.first + r.main
	source = ownName.ReplaceAllString(source, "my_${1}_2")
	source = statement.ReplaceAllString(source, "\n${1}${1}"+r.comment+"\n${1}${1}"+r.idle+"\n${1}${1}")
	return strings.NewReplacer(" * ", "*", ", ", " , ", "\n", "\r\n").Replace(source)
}

func TestNoDisguiseHidesACopyInAnyLanguage(t *testing.T) {
	for _, syntax := range rating.Syntaxes() {
		t.Run(syntax, func(t *testing.T) {
			r, ok := recipes[syntax]
			if !ok {
				t.Fatal("there is no recipe")
			}
			pairs := compare(t, syntax, r.plain(), r.disguised()).Pairs
			if len(pairs) != 1 || pairs[0].Score < 0.9 {
				t.Fatalf("got %+v, want a pair of nearly 1, of\n%s\n%s", pairs, codeOf(syntax, r.plain()), codeOf(syntax, r.disguised()))
			}
			if marked := markedIn(r.disguised(), pairs[0]); strings.Contains(marked, "spare") || !strings.Contains(marked, "my_sum_2") && !strings.Contains(marked, "my_total_2") {
				t.Errorf("got these parts marked, want the copied functions and not the unused one:\n%s", marked)
			}
		})
	}
}

func TestALanguageWithNoRulesOfItsOwnIsComparedToo(t *testing.T) {
	r := recipes["javascript"]
	r.unused = ""
	if pairs := compare(t, rating.Generic, r.plain(), r.disguised()).Pairs; len(pairs) != 1 || pairs[0].Score < 0.85 {
		t.Errorf("got %+v, want a pair above 0.85", pairs)
	}
}

func TestACopyFromCIsFoundInCPlusPlus(t *testing.T) {
	c := similarity.New()
	add(t, c, similarity.Source{ID: 1, Author: similarity.Author{ID: 1}, Syntax: "c", Text: cRecipe.plain()})
	add(t, c, similarity.Source{ID: 2, Author: similarity.Author{ID: 2}, Syntax: "cpp", Text: cRecipe.disguised()})
	wantPairs(t, finish(t, c), "1-2")
}

func codeOf(syntax, source string) (texts []string) {
	tokens, _ := rating.Code(syntax, source, rating.InMain)
	for _, token := range tokens {
		texts = append(texts, token.Text)
	}
	return texts
}

func TestAVariableThatIsReadOrHasAnEffectStays(t *testing.T) {
	for _, row := range []struct{ syntax, source, want string }{
		{"c", "int main() { int a = 1; int b = a + 1; int c = 5; return c; }", "c = 5 return c"},
		{"c", "int main() { int a = getchar(); }", "a = getchar"},
		{"c", "int main() { int a = 0, b = 2; return b; }", "a = 0 b = 2 return b"},
		{"c", "int main() { int a[2]; a[0] = 1; }", "a [ 2 a [ 0 = 1"},
		{"python", "n = input()\nm = 3\nk = 4\nprint(k)", "n = input k = 4 print k"},
	} {
		if got := codeOf(row.syntax, row.source); !slices.Equal(got, strings.Fields(row.want)) {
			t.Errorf("%s\n got %s\nwant %s", row.source, got, row.want)
		}
	}
}

// A text that is cut short anywhere does not compile, and may be sent all the same.
func TestAnyPartOfAProgramCanBeComparedAndMarked(t *testing.T) {
	for syntax, r := range recipes {
		whole := r.disguised()
		for cut := 0; cut < len(whole); cut += 13 {
			for _, part := range []string{whole[:cut], whole[cut:]} {
				c := similarity.New()
				for id := range int64(2) {
					_ = c.Add(similarity.Source{ID: id, Author: similarity.Author{ID: id}, Syntax: syntax, Text: similarity.TextOf([]byte(part))})
				}
				for _, pair := range finish(t, c).Pairs {
					if markedIn(part, pair) == "" {
						t.Fatalf("nothing is marked of\n%s", part)
					}
				}
			}
		}
	}
}
