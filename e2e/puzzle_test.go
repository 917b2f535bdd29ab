package e2e

import (
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
)

func TestAPuzzleIsPlayedAndAWrongAnswerStressedInTheBrowser(t *testing.T) {
	_, stranger := up(t, t.TempDir())
	b := newBrowser(t, stranger.Site)
	want := func(selector, text string) {
		t.Helper()
		if got := strings.Join(strings.Fields(b.text(selector)), " "); !strings.Contains(got, text) {
			t.Errorf("%s reads %q, want %q in it", selector, got, text)
		}
	}
	try := func(slug, source string) {
		b.open("/problems/" + slug + "?language=python")
		b.do(paste(source), chromedp.Evaluate[chromedp.Void]("document.querySelector('#result')?.remove()"), chromedp.Click("#submit button"))
	}
	b.register("player")
	b.open("/problems/tutorial2?language=python")
	want("#known", "values -100 to 100")
	want("#known tbody", "[1, 2, 3] 6")
	b.screenshot("puzzle-new")

	try("tutorial2", "def Puzzle(a): return sum(a)")
	want("#verdict", "Wrong answer")
	want("#result .mismatch", "[-1] 1 -1")
	b.screenshot("puzzle-wrong")
	b.do(chromedp.SendKeys("[name=arg]", "[-40, 2]"), chromedp.Click("#probe button"))
	want("#probe-result", "Puzzle([-40, 2]) = 42")

	try("tutorial2", "def Puzzle(a):\n s = 0\n for x in a:\n  if x < 0: s -= x\n  else: s += x\n return s")
	want("#verdict", "Accepted")
	want("#next-star", "earns the next star")
	want("#known tbody", "[-40, 2] 42")
	want("#known tbody", "[-1] 1")
	b.screenshot("puzzle-accepted")
	try("bop0003", "def Puzzle(a, b, c, d, g):\n print(g)\n return str(abs(a - c) + abs(b - d) + 0 // (len(g) - 5))")
	want("#verdict", "Wrong answer")
	b.screenshot("puzzle-grid")

	b.submit("ring", "c", paste(read(t, solution("ring", "wrong_answer/wraps_around.c"))))
	b.do(chromedp.Click("#stress button"))
	want("#stress-result", "Wrong answer")
	b.screenshot("stress")
}
