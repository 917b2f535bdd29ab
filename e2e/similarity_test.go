package e2e

import (
	"strings"
	"testing"
	"time"

	"quarry/internal/base/i18n"
	"quarry/internal/testenv"
	"quarry/internal/worker"
)

const (
	longAddition = `def digits(text):
    return [ord(c) - 48 for c in reversed(text)]

def add(left, right):
    total, carry = [], 0
    while left or right or carry:
        carry += (left.pop(0) if left else 0) + (right.pop(0) if right else 0)
        total.append(carry % 10)
        carry //= 10
    return total

first, second = input().split()
print("".join(str(d) for d in reversed(add(digits(first), digits(second)))))
`
	disguisedAddition = `# 竖式加法 <b>by myself</b>
def plus(xs, ys):
    out, up = [], 0
    spare = 17
    while xs or ys or up:
        up += (xs.pop(0) if xs else 0) + (ys.pop(0) if ys else 0)
        out.append(up % 10)
        up //= 10
    return out

def never(n):
    return n * n + 1

def read(s):
    return [ord(ch) - 48 for ch in reversed(s)]

p, q = input().split()
print("".join(str(k) for k in reversed(plus(read(p), read(q)))))
`
)

func TestStaffFindACopyInThePages(t *testing.T) {
	p := testenv.NewPlatform(t)
	p.StartWorker(t, worker.Config{Slots: 1}, "python")
	s := oldSite{t: t, url: p.Client.Site, record: &record{Tokens: map[string]string{}}}
	s.Tokens["admin"] = testenv.Must(p.SignIn("admin", testenv.Password))(t).Token
	for slug, title := range map[string]string{"mon": "Monday's class", "tue": "周二班"} {
		s.do("admin", "POST /contests", object{
			"slug": slug, "title": title, "format": "ioi", "sectors": []object{{"problems": []object{{"slug": "sum"}}}},
			"starts_at": time.Now().Add(-time.Hour), "ends_at": time.Now().Add(time.Hour),
		})
	}
	for _, try := range [][3]string{
		{"ann", "mon", longAddition}, {"bob", "mon", disguisedAddition}, {"cat", "tue", longAddition}, {"dan", "mon", testenv.RightPython},
	} {
		s.Tokens[try[0]] = testenv.Must(p.As(try[0]))(t).Token
		s.do(try[0], "POST /contests/"+try[1]+"/entries", nil)
		testenv.Must(submitPython(s.as(try[0]), try[1], "sum", try[2]))(t)
	}

	for _, way := range []setup{
		{name: "copies-en", locale: i18n.English},
		{name: "copies-zh", locale: i18n.Chinese, phone: true},
	} {
		t.Run(way.name, func(t *testing.T) {
			p.Query(t, `DELETE FROM similarity_runs`)
			way.site = s.url
			b := newBrowser(t, way)
			b.signIn("admin", testenv.Password)
			b.open("/contests/mon")
			b.follow(`.contest-bar a[href$="/similarity"]`)
			b.want("#similarity-none", "similarity_status.none")
			b.click(`[name=with][value=tue]`)
			b.followTwice("#find-copies button")
			b.want("#similarity-done", "similarity.compared", "N", 4)
			if got := b.until("return [...document.querySelectorAll('#similar-groups li > bdi')].map(e => e.innerText).join(' ')"); got != "ann bob cat" {
				t.Errorf("the group is %q", got)
			}
			testenv.Must(submitPython(s.as("dan"), "mon", "sum", testenv.RightPython))(t)
			b.reload()
			b.want("#similarity-since", "similarity.since", "N", 1)
			b.look("pairs")
			p.Query(t, `UPDATE submissions SET after_end = true WHERE id = (SELECT max(id) FROM submissions)`)

			b.follow("#similar-pairs a.pair")
			b.want("#evidence", "similarity.evidence")
			b.want("#side-a h2", "ann")
			b.want("#side-a #sent-first", "similarity.first")
			b.want("#side-b pre", "<b>by myself</b>")
			marked := b.until("return [...document.querySelectorAll('#side-b mark')].map(e => e.innerText).join(' ')")
			if !strings.Contains(marked, "out.append(up % 10)") || strings.Contains(marked, "never") {
				t.Errorf("these parts are marked: %s", marked)
			}
			b.click("#a2")
			b.until("return document.querySelector('#side-b :target')?.id")
			b.look("pair")
		})
	}
}
