package pages

import (
	"strings"
	"testing"

	"quarry/internal/base/i18n"
	"quarry/internal/contest"
	"quarry/internal/site/access"
)

func TestNamesOnABoardStayText(t *testing.T) {
	var named, nameless contest.Line
	named.Name, named.User, named.School, nameless.User = `<i>"%s`, "<u>", "<s>", "<b>"
	table := boardTable{view: view{visit: &visit{locale: i18n.English, contest: &access.Contest{}}}, Lines: []contest.Line{named}, Pinned: &nameless}
	rows := string(table.Rows())
	for _, want := range []string{"<bdi>&lt;i&gt;&#34;%s</bdi>", "<bdi>&lt;u&gt;</bdi> · <bdi>&lt;s&gt;</bdi>", "<bdi>&lt;b&gt;</bdi>"} {
		if !strings.Contains(rows, want) {
			t.Errorf("%s lacks %s", rows, want)
		}
	}
}
