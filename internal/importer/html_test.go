package importer

import (
	"strings"
	"testing"

	"quarry/internal/problem"
	"quarry/internal/problem/statement"
)

func TestHTMLBecomesMarkdownThatShowsTheSame(t *testing.T) {
	const katex = `<span class="katex"><span class="katex-mathml"><math><semantics><mi>n</mi><annotation encoding="application/x-tex">n_1 &lt; 2</annotation>` +
		`</semantics></math></span><span class="katex-html"><span>n</span></span></span>`
	stripped := func(mathML, drawn string) string {
		return `<span class="katex"><span class="katex-mathml">` + mathML + `</span><span class="katex-html"><span>` + drawn + `</span></span></span>`
	}
	math := func(tex string) string { return `<span class="math">` + tex + "</span>" }
	for source, want := range map[string]string{
		stripped("LL", "L"):                          "<p>" + math("L") + "</p>",
		stripped(`W2\frac{W}{2}`, "<b>2</b>W\u200b"): "<p>" + math(`\frac{W}{2}`) + "</p>",
		stripped(`a≠−1a \ne -1`, "a\u0338=−1"):       "<p>" + math(`a \ne -1`) + "</p>",
		"有 " + katex + " 个":                          "<p>有 " + math("n_1 &lt; 2") + " 个</p>",
		`<span class="MathJax_Preview">x</span><script type="math/tex">x^2</script>`: "<p>" + math("x^2") + "</p>",
		`\(a_i\) or $b_*$ or $$$c$$$`:                          "<p>" + math("a_i") + " or " + math("b_*") + " or " + math("c") + "</p>",
		"<strong>注意：</strong>10<sup>9</sup> 和 a*b*c":           "<p><strong>注意：</strong>10<sup>9</sup> 和 a*b*c</p>",
		"<pre>  $a_1$\n\n  &lt;b&gt;</pre>":                    "><code>  $a_1$\n\n  &lt;b&gt;\n</code></pre>",
		"a<br>b<script>alert(1)</script>":                      "<p>a<br>\nb</p>",
		"<table><tr><td>n<td>$|x|$<tr><td>1<td>2<br>3</table>": "<th>" + math(`\vert x\vert`) + "</th>",
	} {
		c := newConversion(Open(t.Context(), newBench(t).cache, nil), "file")
		markdown := c.markdownFromHTML(source)
		if got, _ := statement.Preview(t.Context(), problem.Document{Format: problem.Markdown, Text: markdown}, nil, ""); !strings.Contains(got, want) {
			t.Errorf("%s\nbecame %q\nwhich shows as %q\nwant %q", source, markdown, got, want)
		}
	}
}
