package e2e

import (
	"strings"
	"testing"

	"quarry/internal/base/i18n"
	"quarry/internal/testenv"
)

// wantCosts waits for the gutter to show some figures, with spaces between them.
func (b browser) wantCosts(costs string) {
	b.t.Helper()
	b.until(`return [...document.querySelectorAll('.cm-costs span')].map(e => e.textContent).join(' ') == %s`, costs)
}

func (b browser) wantSize(size string, stars int) {
	b.t.Helper()
	b.until(`return !document.querySelector('#size').ariaBusy && document.querySelector('#size-now').innerText == %s &&
		document.querySelector('#size .stars').ariaLabel == %s`, size, b.locale.Say("stars.count", "N", stars))
}

func TestTheEditorShowsSizeAndStarsAsOneTypes(t *testing.T) {
	_, stranger := up(t, t.TempDir(), "--workers", "1")
	const disputed = "../internal/rating/testdata/disputed/"
	const loops = "def Puzzle(a):\n    ranks = []\n    for x in a:\n        n = 0  # how many are smaller\n" +
		"        for y in a:\n            if y < x:\n                n += 1\n        ranks.append(n)\n    return ranks\n"
	for _, s := range []setup{
		{name: "sizes-en", site: stranger.Site, locale: i18n.English},
		{name: "sizes-zh", site: stranger.Site, locale: i18n.Chinese, phone: true},
	} {
		b := newBrowser(t, s)
		b.open("/register")
		b.enter(s.name, testenv.Password)
		b.open("/problems/bop0001")
		b.write("cpp", read(t, disputed+"2_unused_template.bop0001.cpp"))
		b.wantSize("20", 3)
		b.look("template")

		b.write("python", loops)
		b.wantSize("24", 2)
		b.wantCosts("3 3 3 3 4 3 3 2")
		b.want("#size-hint", "submission.next_star", "Size", 20)
		b.look("loops")

		// The answer about one text is held back until the editor has another, and is never shown.
		b.until(`const realFetch = fetch;
			window.fetch = async (...request) => {
				const response = await realFetch(...request);
				if (!window.release) await new Promise(done => window.release = done);
				return response;
			};
			const figure = document.querySelector('#size-now');
			window.shown = [];
			new MutationObserver(() => shown.push(figure.textContent)).observe(figure, {childList: true});
			return true`)
		b.paste("Puzzle = 1")
		b.until("return !!window.release")
		b.paste(read(t, disputed+"4_own_test.bop0001.py"))
		b.until("return release() ?? true")
		b.wantSize("13", 3)
		b.wantCosts("13")
		if shown := b.until("return shown.join()"); shown != "13" {
			t.Errorf("the sizes shown were %s, want only 13", shown)
		}

		b.paste(strings.Repeat("# too long\n", 12_000))
		b.want("#size-hint", "size.too_large", "Limit", "128 KiB")
		b.wantCosts("")

		// Only the judge can tell that a docstring is run, and the result says so.
		b.open("/problems/bop0003")
		b.wantVerdict(b.submit("python", read(t, disputed+"6_docstring.bop0003.py")), "accepted")
		b.want("#size-note", i18n.Say("size.copy_crashed").In(s.locale))
		b.look("paid")
	}
}
