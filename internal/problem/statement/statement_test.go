package statement

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/problem"
)

var files = map[string]blob.ID{
	"cat.png": "1", "图 1.png": "2", "plan.pdf": "3", "a#1?.png": "4", "50%.png": "5", "img/Deep.JPG": "6", "old.eps": "7",
	"tool.py": "8", "part.tex": "9", "one/same.png": "10", "two/same.png": "11", "cafe\u0301.png": "12",
}

// example is a text, what its page must hold however that is spaced, and the start of what each warning must say.
type example struct {
	text, html string
	warnings   []string
}

func check(t *testing.T, format problem.Format, examples []example) {
	t.Helper()
	for _, e := range examples {
		page, warnings := Preview(t.Context(), problem.Document{Format: format, Text: e.text}, files, "/files/")
		page = strings.ReplaceAll(strings.Join(strings.Fields(page), " "), ` rel="nofollow"`, "")
		if !strings.Contains(page, e.html) {
			t.Errorf("%q:\ngot  %s\nwant %s", e.text, page, e.html)
		}
		startsRight := func(got i18n.Message, want string) bool { return strings.HasPrefix(got.String(), want) }
		if !slices.EqualFunc(warnings, e.warnings, startsRight) {
			t.Errorf("%q: got the warnings %q, want %q", e.text, warnings, e.warnings)
		}
	}
}

func shows(text, html string, warnings ...string) example { return example{text, html, warnings} }

func inMath(tex string) string    { return `<span class="math">` + tex + "</span>" }
func inDisplay(tex string) string { return `<span class="math display">` + tex + "</span>" }

func TestFilesAreFoundAsTheirAuthorsNamedThem(t *testing.T) {
	check(t, problem.Markdown, []example{
		shows("![猫（一）：](./cat.png)", `<img src="/files/cat.png" alt="猫（一）：">`),
		shows("![](<图 1.png>) ![](图 1.png) ![](%E5%9B%BE%201.png)", strings.TrimSpace(strings.Repeat(`<img src="/files/%E5%9B%BE%201.png" alt=""> `, 3))),
		shows("![](a#1?.png)", `src="/files/a%231%3F.png"`),
		shows("![](50%.png)", `src="/files/50%25.png"`),
		shows("![](Cat.PNG)", `src="/files/cat.png"`),
		shows("![](cat.png?v=2#pic_center)", `src="/files/cat.png"`),
		shows("![](café.png)", `src="/files/cafe%CC%81.png"`),
		shows(`![](img\deep.jpg)`, `src="/files/img/Deep.JPG"`),
		shows(`<img src="C:\Users\me\cat.png" style="zoom:50%;" />`, `<img src="/files/cat.png" alt="" class="scale-5">`),
		shows("![](cat.png =300x)", `width="300"`),
		shows("![](plan.pdf)", `<a href="/files/plan.pdf">plan.pdf</a>`),
		shows("[it](Tool.py) [that](/problems/x) [top](#a)", `<a href="/files/tool.py">it</a> <a href="/problems/x">that</a> <a href="#a">top</a>`),
		shows("![](same.png)", `<span class="gap">[same.png]</span>`, `the image "same.png" is not shown`),
		shows("![map](https://example.org/cat.png)", `<a href="https://example.org/cat.png"><span class="gap">[map]</span></a>`, `the image "https://example.org/cat.png" is only a link`),
		shows("![](data:image/png;base64,AAAA)", "[Figure]", `the image "data:image/png`),
		shows("[gone](data.zip)", "<p>gone</p>", `the link to "data.zip"`),
	})
	check(t, problem.LaTeX, []example{
		shows(`\includegraphics{IMG/deep}`, `src="/files/img/Deep.JPG"`),
		shows(`\includegraphics{a\#1?}`, `src="/files/a%231%3F.png"`),
		shows(`\def\f{cat}\includegraphics{\f.png}`, `src="/files/cat.png"`),
		shows(`\includegraphics{plan}`, `<a href="/files/plan.pdf">`),
		shows(`\includegraphics{old}`, `<a href="/files/old.eps">`, `the image "old.eps" is only a link`),
		shows(`\includegraphics{无}`, "[无]", `the image "无" is not shown`),
		shows(`\input{part}`, "[part]", `the file "part.tex" is included when`),
	})
}

func TestTextCannotPassForTheAddressOfAFile(t *testing.T) {
	check(t, problem.Markdown, []example{shows("`a=\"/quarry-file/b`", "a=&#34;/quarry-file/b")})
}

func TestARenderingNamesOnlyTheFilesThatItShows(t *testing.T) {
	doc := problem.Document{Format: problem.LaTeX, Text: "\\includegraphics[scale=2]{plan} % \\includegraphics{solution}\n\\input{part}"}
	around := Surroundings{
		Names:    []string{"plan.pdf", "solution.pdf", "part.tex", "cat.png"},
		ReadText: func(string) (string, bool) { return `\includegraphics{cat}`, true },
	}
	if got := Render(t.Context(), doc, around); fmt.Sprint(got.Files, got.Undrawn) != "[cat.png plan.pdf] [plan.pdf]" {
		t.Errorf("before its PDF is drawn, got %+v", got)
	}
	around.Pages = map[string][]Picture{"plan.pdf": {{Name: "1.png", Width: 100}, {Name: "2.png", Width: 50}}}
	got := Render(t.Context(), doc, around)
	if fmt.Sprint(got.Files, got.Undrawn) != "[1.png cat.png plan.pdf] []" || !strings.Contains(got.HTML, `1.png" alt="" width="200"`) {
		t.Errorf("afterwards, got %+v", got)
	}
	got = Render(t.Context(), problem.Document{Format: problem.PDF, PDF: "plan.pdf"}, around)
	if !strings.Contains(got.HTML, `width="100%"><img src="/quarry-file/2.png" alt="plan.pdf (2/2)" width="50%">`) {
		t.Errorf("as a statement, got %+v", got)
	}
}

func TestAVersionWithNoHTMLIsShownAsWritten(t *testing.T) {
	documents := problem.Documents{ByLanguage: map[string]problem.Document{"en": {Format: problem.Markdown, Text: "*a* <b>"}}}
	if got, want := Stored(documents, "en", "/files/"), `<pre class="as-written">*a* &lt;b&gt;</pre>`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestATextThatPassesALimitIsShownAsWritten(t *testing.T) {
	for _, c := range []struct {
		format      problem.Format
		text, cause string
	}{
		{problem.Markdown, strings.Repeat(">", 64<<10), "nested"},
		{problem.Markdown, strings.Repeat("1. ", 20_000) + "a", "nested"},
		{problem.Markdown, strings.Repeat("<div>", 1000) + "</div>", "nested"},
		{problem.Markdown, "$" + strings.Repeat(`\text{`, 200) + "$", "nested"},
		{problem.Markdown, strings.Repeat("a|", 1000) + "\n" + strings.Repeat("-|", 1000) + strings.Repeat("\na", 1000), "cells"},
		{problem.Markdown, strings.Repeat("[a]: b\n", 10_000), "lines"},
		{problem.Markdown, "[a]: /" + strings.Repeat("b", 100_000) + "\n\n" + strings.Repeat("[a] ", 1000), "larger"},
		{problem.LaTeX, `\def\a{x\a\a}\a`, "macros"},
		{problem.LaTeX, `\def\a#1{\a{#1#1#1#1}}\a{x}`, "macros"},
		{problem.LaTeX, `\def\a{` + strings.Repeat("x", 10_000) + `}$` + strings.Repeat(`\a`, 10_000) + `$`, "macros"},
		{problem.LaTeX, strings.Repeat("{", 100_000), "nested"},
	} {
		doc := problem.Document{Format: c.format, Text: c.text}
		got := Render(t.Context(), doc, Surroundings{})
		if got.HTML != asWritten(doc) || len(got.Warnings) != 1 || !strings.Contains(got.Warnings[0].String(), c.cause) {
			t.Errorf("%.30q: got %.50q with %q, want a warning with %q", c.text, got.HTML, got.Warnings, c.cause)
		}
	}
}

func TestRenderingStopsWhenItsTimeIsUp(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, format := range []problem.Format{problem.Markdown, problem.LaTeX} {
		page, warnings := Preview(ctx, problem.Document{Format: format, Text: "*a*"}, nil, "/")
		if !strings.Contains(page, "*a*</pre>") || fmt.Sprint(warnings) != "[is shown as plain text, since rendering it took too long]" {
			t.Errorf("%s: got %s with %q", format, page, warnings)
		}
	}
}

func TestWarningsAreGivenOnceAndCounted(t *testing.T) {
	var text strings.Builder
	for i := range maxWarnings + 7 {
		fmt.Fprintf(&text, "![](%d.png) ![](%d.png)\n", i, i)
	}
	_, warnings := Preview(t.Context(), problem.Document{Format: problem.Markdown, Text: text.String()}, nil, "/")
	if len(warnings) != maxWarnings+1 || warnings[maxWarnings] != i18n.Say("result.and_more", "count", 7) {
		t.Errorf("got %q", warnings)
	}
}

var active = []string{"script", "style", "iframe", "object", "embed", "svg", "math", "form", "link", "meta", "base", "video", "audio"}

func FuzzPageRunsNoScriptAndFetchesOnlyItsFiles(f *testing.F) {
	for _, seed := range []string{
		`<script>alert(1)</script><style>*{}</style>`, `<img src=cat.png onerror=alert(1) srcset="//example.org/x 2x">`, `[a](javascript:alert(1))`,
		`<a href=" JaVaScRiPt:x" style="color:red">`, `![](//example.org/cat.png)`, `![](data:image/png;base64,AAAA)`, `<svg onload=x><iframe src=cat.png>`,
		"\x80\na", `$</span><script>$`, "$$\n</span><script>\n$$", `\href{javascript:alert(1)}{a}`, `\url{"><script>}`, `\includegraphics{../x" onerror="y}`,
		`\begin{tabular}{l}\multicolumn{2}{c}{\verb|<script>|}\\\end{tabular}`, `\def\a#1{#1}\a{\ref{x}}\'`, `<img alt=">" src="https://example.org/x">`,
		"|a|b|\n|-|-|\n|$|x|$|`|`|\n\n> - ##输入\n\n<center>\\(a\\)![](图 1.png)</center>**注：**a",
		`\begin{problem}{a}{b}\exmp{1}{2}\iffalse a\else\begin{align}a\label{x}\end{align}\fi\char92\begin{tabular}{*{2}{p{1cm}}}a&b\end{tabular}`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, format := range []problem.Format{problem.Markdown, problem.LaTeX} {
			page, warnings := Preview(t.Context(), problem.Document{Format: format, Text: text}, files, "/files/")
			if strings.Contains(fmt.Sprint(warnings), "renderer failed") {
				t.Errorf("%s: %v", format, warnings)
			}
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
