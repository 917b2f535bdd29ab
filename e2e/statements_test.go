package e2e

import (
	"flag"
	"net/http"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"quarry/internal/base/i18n"
	"quarry/internal/testenv"
	"quarry/internal/web/wire"
	"quarry/internal/worker"
)

var awkwardNames = []string{"C# starter.cs", "why?.txt", "100%.txt", "a%20b.txt", "样例 1.txt"}

func statementPackage(files map[string]string) map[string]string {
	files["problem.yaml"] = "name: Shown\nlimits: {time_limit: 1}"
	files["data/secret/1.in"] = "1"
	files["data/secret/1.ans"] = "1"
	return files
}

func addStatements(t *testing.T, p *testenv.Platform) {
	markdown := statementPackage(map[string]string{
		"statement/problem.zh.md": "**注意：**保证 1~100 或 200~300，<font color=red>红色</font>的 $30%$ 与 $\\mbox{a_b} \\hdots \\nosuch$。\n\n" +
			"| 组 | 限制 |\n|-|-|\n| 1 | $|a_i| \\le 10$ |\n\n![图](图 #1.SVG)\n\n```\n" + strings.Repeat("wide ", 100) + "\n```",
		"statement/图 #1.svg": `<svg xmlns="http://www.w3.org/2000/svg" width="900" height="90"><rect width="900" height="90" fill="teal"/></svg>`,
	})
	for _, name := range awkwardNames {
		markdown["attachments/"+name] = "this is " + name
	}
	p.AddPackage(t, "markdown", markdown)
	p.AddPackage(t, "latex", statementPackage(map[string]string{
		"statement/problem.en.tex": `\illustration{0.3}{square}{A square}See \eqref{e}.\begin{align}a&=b\label{e}\\c&=\num{100000}\end{align}` +
			`\begin{multline*}a\\b\end{multline*}$\begin{tabular}{@{}p{1cm}}\texttt{a^b}\end{tabular}$\Examples\begin{example}\exmp{1 2}{3}\end{example}`,
		"statement/square.pdf": testenv.PDF("1 0 0 rg 50 50 100 100 re f"),
	}))
	p.AddPackage(t, "printed", statementPackage(map[string]string{
		"statement/problem.en.pdf": testenv.PDF("BT /F 20 Tf 20 100 Td (Add two numbers.) Tj ET", "BT /F 20 Tf 20 100 Td (Print the sum.) Tj ET"),
	}))
}

func TestStatementsShowInThePagesTheAPIAndTheClient(t *testing.T) {
	p := testenv.NewPlatform(t)
	addStatements(t, p)
	p.StartWorker(t, worker.Config{}, "python")
	if got := p.Query(t, `SELECT count(*) FROM problem_versions WHERE html IS NULL OR facts::text LIKE '%<p>%'`); got != "0" {
		t.Errorf("%s versions lack their HTML, or have it where lists would read it", got)
	}

	for _, s := range []setup{
		{name: "statements-en", site: p.Client.Site, locale: i18n.English},
		{name: "statements-zh", site: p.Client.Site, locale: i18n.Chinese, phone: true},
	} {
		b := newBrowser(t, s)
		for slug, want := range map[string]string{"markdown": `1 images, 3 formulas, refused \nosuch`, "latex": "1 images, 3 formulas, refused", "printed": "2 images, 0 formulas, refused"} {
			b.open("/problems/" + slug)
			got := b.until(`const all = selector => [...document.querySelectorAll('.document ' + selector)];
				if (!all('img').every(i => i.complete) || !all('.math').every(m => m.firstElementChild)) return;
				const shown = all('img').filter(i => i.naturalWidth && i.width <= i.closest('.document').clientWidth);
				const refused = all(':is(.katex-error, .katex-html .text[data-style*="--bad"])').map(e => e.textContent);
				return (shown.length + ' images, ' + all('.katex').length + ' formulas, refused ' + refused).trim()`)
			if got != want {
				t.Errorf("%s has %s, want %s", slug, got, want)
			}
			b.look(slug)
		}
		b.open("/problems/markdown")
		for _, name := range awkwardNames {
			if got := b.until(`return (await fetch([...document.links].find(a => a.text == %s).href)).text()`, name); got != "this is "+name {
				t.Errorf("the link to %s gives %.100q", name, got)
			}
		}
	}

	var shown wire.Problem
	testenv.Check(t, p.Call(http.MethodGet, "/problems/markdown", nil, http.StatusOK, &shown))
	d, _ := signedIn(t, p, "kim")
	d.run(0, "get", "markdown")
	for i, name := range slices.Sorted(slices.Values(awkwardNames)) {
		served := testenv.Must(p.Do(http.MethodGet, strings.TrimPrefix(shown.AttachmentURLs[i], "/api/v1"), nil))(t)
		if saved := d.read("markdown/attachments/" + name); string(served.Body) != "this is "+name || saved != "this is "+name {
			t.Errorf("%s is %q in the API and %q in the client's folder", name, served.Body, saved)
		}
	}
	if got := d.read("markdown/图 #1.svg"); !strings.HasPrefix(got, "<svg") {
		t.Errorf("the client saved the image as %q", got)
	}
}

var writeKaTeXNames = flag.Bool("write-katex-names", false, "first write the list of what KaTeX knows")

// A build warns of a formula by this list, so it must change when KaTeX does.
func TestTheListOfKaTeXNamesIsThatOfTheBundle(t *testing.T) {
	const listPath = "../internal/problem/statement/katex.txt"
	binary(t, "quarry") // Building it has installed KaTeX.
	source := read(t, "../browser/node_modules/katex/dist/katex.mjs")
	var names []string
	for _, match := range regexp.MustCompile(`["']\\(\\[a-zA-Z]+)["']`).FindAllStringSubmatch(source, -1) {
		names = append(names, match[1])
	}
	for _, match := range regexp.MustCompile(`defineEnvironment\(\{[^\[]*?names: \[([^\]]*)\]`).FindAllStringSubmatch(source, -1) {
		names = append(names, regexp.MustCompile(`[\w*]+`).FindAllString(match[1], -1)...)
	}
	slices.Sort(names)
	want := strings.Join(slices.Compact(names), "\n") + "\n"
	if *writeKaTeXNames {
		testenv.Check(t, os.WriteFile(listPath, []byte(want), 0o644))
	}
	if read(t, listPath) != want {
		t.Errorf("%s is out of date; run this test with -write-katex-names", listPath)
	}
}
