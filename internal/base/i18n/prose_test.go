package i18n

import (
	"encoding/json"
	"os"
	"regexp"
	"strconv"
	"testing"

	"go.yaml.in/yaml/v3"
)

func TestEveryFindingThatTheReleaseStoredReadsInBothLanguages(t *testing.T) {
	content, err := os.ReadFile("testdata/findings-0.1.yaml")
	if err != nil {
		t.Fatal(err)
	}
	var formats map[string]string
	if err := yaml.Unmarshal(content, &formats); err != nil || len(formats) < 300 {
		t.Fatalf("read %d formats (%v)", len(formats), err)
	}
	verbs, blanks := regexp.MustCompile(`%[.\d]*[a-z]`), regexp.MustCompile(`\{(\d)\*?\}`)
	for format, translation := range formats {
		n := 100
		english := verbs.ReplaceAllStringFunc(format, func(string) string { n++; return strconv.Itoa(n) })
		stored, _ := json.Marshal(english)
		var message Message
		if err := json.Unmarshal(stored, &message); err != nil {
			t.Fatal(err)
		}
		if got := message.In(English); got != english {
			t.Errorf("got %q, want %q", got, english)
		}
		if got, want := message.In(Chinese), blanks.ReplaceAllString(translation, "10$1"); got != want {
			t.Errorf("%q becomes %q, want %q", format, got, want)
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
