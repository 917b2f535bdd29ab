package i18n

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// spelt is the text of an expression that adds up literals, with %s for its other terms.
func spelt(e ast.Expr) string {
	if sum, ok := e.(*ast.BinaryExpr); ok && sum.Op == token.ADD {
		return spelt(sum.X) + spelt(sum.Y)
	} else if literal, ok := e.(*ast.BasicLit); ok && literal.Kind == token.STRING {
		text, _ := strconv.Unquote(literal.Value)
		return text
	}
	return "%s"
}

// engineTexts lists the engine's texts, and those of them that it gives to a function that reports a finding.
func engineTexts(t *testing.T) (all, reported []string) {
	reporters := strings.Fields("Add Fault fault faultf faultOnce refuse warn progress note broken")
	for dir := range strings.FieldsSeq("importer/archive importer problem reference reference/verify reference/mutate judge/compare base/textenc sandbox lang judge judge/hunt problem/puzzle base/unit worker result") {
		names, _ := filepath.Glob("../../" + dir + "/*.go")
		for _, name := range slices.DeleteFunc(names, func(name string) bool { return strings.HasSuffix(name, "_test.go") }) {
			file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
			if err != nil {
				t.Fatal(err)
			}
			for node := range ast.Preorder(file) {
				if e, ok := node.(ast.Expr); ok {
					all = append(all, spelt(e))
				}
				call, ok := node.(*ast.CallExpr)
				if !ok {
					continue
				}
				function := call.Fun
				if selector, ok := function.(*ast.SelectorExpr); ok {
					function = selector.Sel
				}
				for _, arg := range call.Args {
					if slices.Contains(reporters, fmt.Sprint(function)) && regexp.MustCompile(`[a-z]{2} [a-z]`).MatchString(spelt(arg)) {
						reported = append(reported, spelt(arg))
					}
				}
			}
		}
	}
	return all, reported
}

func TestEveryFindingIsTranslatedWithAllItsValuesAndNoneIsStale(t *testing.T) {
	formats := findingFormats()
	all, reported := engineTexts(t)
	for _, format := range reported {
		if formats[format] == "" {
			t.Errorf("findings.yaml lacks %q", format)
		}
	}
	if len(reported) < len(formats)/2 {
		t.Errorf("found only %d findings", len(reported))
	}
	source := strings.Join(all, "\n")
	for format, chinese := range formats {
		pieces, n := verbPattern.Split(format, -1), 100
		if longest := slices.MaxFunc(pieces, func(a, b string) int { return len(a) - len(b) }); !strings.Contains(source, strings.TrimSpace(longest)) {
			t.Errorf("the engine no longer says %q", format)
		}
		want := blankPattern.ReplaceAllStringFunc(chinese, func(blank string) string { return "10" + blank[1:2] })
		got := Chinese.Reword(verbPattern.ReplaceAllStringFunc(format, func(string) string { n++; return strconv.Itoa(n) }))
		if got != want || len(blankPattern.FindAllString(chinese, -1)) != len(pieces)-1 {
			t.Errorf("%q becomes %q, want %q with every value", format, got, want)
		}
	}
}

func TestFindingsWithinFindingsAreRewordedAndOtherTextIsNot(t *testing.T) {
	for text, want := range map[string]string{
		"is filed under accepted, but gets wrong_answer on test secret/3":           "放在 accepted 中，但得到的结果是答案错误（测试点 secret/3）",
		"line ends changed to LF, final newline added (and in 2 more files)":        "换行符已改为 LF, 已补上末尾换行（另有 2 个文件也是如此）",
		"problem.yaml: there is no uuid\ndata: there are no tests":                  "problem.yaml: 没有 uuid\ndata: 没有测试点",
		"before the first call, the program passed its memory limit":                "在第一次调用之前，程序超过了内存限制",
		"does not compile:\nmain.go:1: x becomes y {1}":                             "无法编译：\nmain.go:1: x becomes y {1}",
		"ZeroDivisionError: integer division or modulo by zero, at line 3, somehow": "ZeroDivisionError: integer division or modulo by zero, at line 3, somehow",
	} {
		if got := Chinese.Reword(text); got != want || English.Reword(text) != text {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
