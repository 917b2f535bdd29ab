package statement

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"quarry/internal/base/blob"
	"quarry/internal/problem"
)

var files = map[string]blob.ID{"cat.png": "1", "图 1.png": "2", "plan.pdf": "3"}

func render(format problem.Format, text string) string {
	return Render(problem.Document{Format: format, Text: text}, files, "/files/")
}

// check wants each text's page to hold what follows it, however it is spaced.
func check(t *testing.T, format problem.Format, cases [][2]string) {
	t.Helper()
	for _, c := range cases {
		if got := strings.Join(strings.Fields(render(format, c[0])), " "); !strings.Contains(got, c[1]) {
			t.Errorf("%q: got %s, want it to hold %s", c[0], got, c[1])
		}
	}
}

func TestMarkdown(t *testing.T) {
	check(t, problem.Markdown, [][2]string{
		{"## Input\n\n*one* `two`", "<h2>Input</h2> <p><em>one</em> <code>two</code></p>"},
		{"| a |\n|--:|\n| 1 |", `<td align="right">1</td>`},
		{"$a_1 * b_1 * c < 2$", `<span class="math">a_1 * b_1 * c &lt; 2</span>`},
		{"整数$n$和$ m $", `整数<span class="math">n</span>和<span class="math"> m </span>`},
		{"wrapped\n$n$ and\n*this* and\n`that`", `wrapped <span class="math">n</span> and <em>this</em> and <code>that</code>`},
		{"中文\n换行", "中文换行"},
		{"$1 +\n2$", `<span class="math">1 + 2</span>`},
		{`so $$\{x\}$$ holds`, `so <span class="math display">\{x\}</span> holds`},
		{"sum:\n$$\na\n+ b\n\n- c\n$$\nafter", `<p>sum:</p> <p><span class="math display">a + b - c </span></p> <p>after</p>`},
		{"so $$a\n$$\nafter", `<span class="math display">a </span> after`},
		{"- item\n  $$\n  a\n  $$\n- next", `<span class="math display">a </span></p> </li> <li>next</li>`},
		{"from $5 to $7\nfor $n$ days", `from $5 to $7 for <span class="math">n</span> days`},
		{"$5 for $n$ days", `$5 for <span class="math">n</span> days`},
		{"`$a$` and \\$b\\$", "<code>$a$</code> and $b$"},
		{"a{{nextsample}}b", "<p>ab</p>"},
		{"![c](./cat.png)", `<img src="/files/cat.png" alt="c">`},
		{"![](<图 1.png>)", `<img src="/files/%E5%9B%BE%201.png"`},
		{`<img src="cat.png" width="50">`, `<img src="/files/cat.png" width="50">`},
		{"a![](absent.png)![](https://example.org/cat.png)b", "<p>ab</p>"},
	})
}

func TestLaTeX(t *testing.T) {
	check(t, problem.LaTeX, [][2]string{
		{"\\problemname{Hidden}one\n\ntwo", "<p>one</p> <p>two</p>"},
		{"one % remark\n\ntwo 5\\% wo%\n  rd", "<p>one</p> <p>two 5% word</p>"},
		{`\section*{Input} a \emph{b} {\bf c} d`, "<h2>Input</h2><p>a <em>b</em> <strong>c</strong> d</p>"},
		{"``a''---b \\texttt{x---<<1} \\\"o \\c{c}", "“a”—b <code>x---&lt;&lt;1</code> ö ç"},
		{`$a < \$$ \[b\label{e}\]`, `<span class="math">a &lt; \$</span> <span class="math display">b</span>`},
		{`\begin{eqnarray*}x & = & 1\end{eqnarray*}`, `\begin{aligned}x &amp; = 1\end{aligned}`},
		{`\begin{itemize}\item a \begin{enumerate}\item b\end{enumerate}\item[k] c\end{itemize}`, "<ul><li>a <ol><li>b</li></ol></li><li><strong>k</strong> c</li></ul>"},
		{`\begin{tabular}{|l|l|}\hline a & $b$ \\ \hline \multicolumn{2}{c}{d} \\ \hline\end{tabular}`,
			`<tr><td>a</td><td><span class="math">b</span></td></tr><tr><td colspan="2">d</td></tr></tbody>`},
		{"\\begin{verbatim}\n50% <b>\n\\end{verbatim}\\verb+%$+", "<pre>50% &lt;b&gt;</pre><p><code>%$</code></p>"},
		{`\url{https://example.org/a%20b}`, `<a href="https://example.org/a%20b"`},
		{`\newcommand{\two}[1]{#1#1}\def\N{100}\begin{document}\two{ab} $\N$\end{document}`, `<p>abab <span class="math">{100}</span></p>`},
		{`\illustration{0.3}{cat}{A cat}`, `<figure class="illustration"><img src="/files/cat.png" alt=""><figcaption>A cat</figcaption></figure>`},
		{`\includegraphics[width=0.5\textwidth]{cat.png}`, `width="50%"`},
		{`\includegraphics{plan}`, `<a href="/files/plan.pdf"`},
		{`See \ref{b}.\begin{figure}\caption{A}\end{figure}\begin{figure}\caption{B}\label{b}\end{figure}`, "See 2."},
		{`a\footnote{b}`, `a<sup>1</sup></p> <div class="footnotes"><hr><ol><li>b</li>`},
		{`\unknown{kept}`, "<p>kept</p>"},
	})
}

func TestMacrosThatMultiplyComeToAnEnd(t *testing.T) {
	for _, text := range []string{
		`\def\a{x\a\a}\a`,
		`\def\a#1{\a{#1#1#1#1}}\a{x}`,
		`\def\a{` + strings.Repeat("x", 10_000) + `}$` + strings.Repeat(`\a`, 10_000) + `$`,
		strings.Repeat("{", 100_000),
	} {
		if got := len(render(problem.LaTeX, text)); got > 2*maxWork {
			t.Errorf("%.30q: got %d bytes", text, got)
		}
	}
}

var active = []string{"script", "style", "iframe", "object", "embed", "svg", "math", "form", "link", "meta", "base", "video", "audio"}

func FuzzPageRunsNoScriptAndFetchesOnlyItsFiles(f *testing.F) {
	for _, seed := range []string{
		`<script>alert(1)</script><style>*{}</style>`, `<img src=cat.png onerror=alert(1) srcset="//example.org/x 2x">`, `[a](javascript:alert(1))`,
		`<a href=" JaVaScRiPt:x" style="color:red">`, `![](//example.org/cat.png)`, `![](data:image/png;base64,AAAA)`, `<svg onload=x><iframe src=cat.png>`,
		"\x80\na", `$</span><script>$`, "$$\n</span><script>\n$$", `\href{javascript:alert(1)}{a}`, `\url{"><script>}`, `\includegraphics{../x" onerror="y}`,
		`\begin{tabular}{l}\multicolumn{2}{c}{\verb|<script>|}\\\end{tabular}`, `\def\a#1{#1}\a{\ref{x}}\'`, `<img alt=">" src="https://example.org/x">`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, format := range []problem.Format{problem.Markdown, problem.LaTeX} {
			page := render(format, text)
			root, err := html.Parse(strings.NewReader(page))
			if err != nil { // it is nested too deeply for this parser
				continue
			}
			for node := range root.Descendants() {
				if node.Type == html.ElementNode && slices.Contains(active, node.Data) {
					t.Errorf("%s has the element %s", page, node.Data)
				}
				for _, a := range node.Attr {
					scheme, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(a.Val)), ":")
					if strings.HasPrefix(a.Key, "on") || a.Key == "style" || a.Key == "srcset" || a.Key == "src" && !strings.HasPrefix(a.Val, "/files/") ||
						a.Key == "href" && strings.Contains(a.Val, ":") && (scheme == "javascript" || scheme == "data") {
						t.Errorf("%s has %s=%q", page, a.Key, a.Val)
					}
				}
			}
		}
	})
}
