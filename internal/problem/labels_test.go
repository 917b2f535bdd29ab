package problem_test

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"quarry/internal/problem"
)

func TestLabelsAreReadAsPeopleWriteThemAndNeverRefuseAPackage(t *testing.T) {
	for _, c := range []struct{ yaml, want, warning string }{
		{"keywords: dp graphs", `["dp" "graphs"] ""`, ""},
		{"keywords: two pointers, 贪心，dp、dp", `["two pointers" "贪心" "dp"] ""`, ""},
		{"keywords: [two  pointers, 2010, '']", `["two pointers" "2010"] ""`, ""},
		{"keywords:\nsource:", `[] ""`, ""},
		{"keywords: {en: dp}", `[] ""`, "keywords"},
		{"keywords: [dp, " + strings.Repeat("长", 51) + "]", `["dp"] ""`, "not shown"},
		{"source: 2010", `[] "2010"`, ""},
		{"source: [NOIP, {name: \"校\\n赛\", url: x}]", `[] "NOIP; 校 赛"`, ""},
		{"source: [[a]]", `[] ""`, "source"},
		{"source: " + strings.Repeat("长", 201), `[] "` + strings.Repeat("长", 199) + `…"`, ""},
	} {
		pkg, err := problem.Load(fstest.MapFS{
			"problem.yaml":            {Data: []byte("limits: {time_limit: 1}\n" + c.yaml)},
			"statement/problem.en.md": {Data: []byte("Add.")},
			"data/secret/1.in":        {Data: []byte("1\n")},
			"data/secret/1.ans":       {Data: []byte("1\n")},
		})
		if err != nil {
			t.Errorf("%s: %v", c.yaml, err)
			continue
		}
		if got := fmt.Sprintf("%q %q", pkg.Labels.Tags, pkg.Labels.Source); got != c.want {
			t.Errorf("%s: got %s, want %s", c.yaml, got, c.want)
		}
		var warned string
		for _, w := range pkg.Warnings {
			if w.File == "problem.yaml" {
				warned += w.Message.String()
			}
		}
		if !strings.Contains(warned, c.warning) || c.warning == "" && warned != "" {
			t.Errorf("%s: got the warning %q, want %q", c.yaml, warned, c.warning)
		}
	}
}
