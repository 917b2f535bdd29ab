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
		`\(a_i\) or $b_*$ or $$$c$$$`:                                                                                         "<p>" + math("a_i") + " or " + math("b_*") + " or " + math("c") + "</p>",
		"<strong>注意：</strong>10<sup>9</sup> 和 a*b*c":                                                                          "<p><strong>注意：</strong>10<sup>9</sup> 和 a*b*c</p>",
		"<pre>  $a_1$\n\n  &lt;b&gt;</pre>":                                                                                   "><code>  $a_1$\n\n  &lt;b&gt;\n</code></pre>",
		"<p>整数 $n$（$1<n≤20$）。</p><p>其余</p>":                                                                                   "<p>整数 " + math("n") + "（" + math("1&lt;n≤20") + "）。</p>\n<p>其余</p>",
		"vector<int>, a<b and c>d, 0<i<=n<o:p></o:p><br />x":                                                                  "<p>vector&lt;int&gt;, a&lt;b and c&gt;d, 0&lt;i&lt;=n<br>\nx</p>",
		`<span class="MathJax">a</span> <script type="math/tex">a<b</script>`:                                                 "<p>" + math("a&lt;b") + "</p>",
		`<span class="MathJax"><nobr>n2</nobr><span><math><msup><mi>n</mi><mn>2</mn></msup></math></span></span>`:             "<p>" + math("{n}^{2}") + "</p>",
		`<mjx-container><svg></svg><math><mfrac><mi>a</mi><mrow><mi>log</mi><mi>b</mi></mrow></mfrac></math></mjx-container>`: "<p>" + math(`\frac{a}{\operatorname{log} b}`) + "</p>",
		`<span class="MathJax"><nobr>n</nobr></span>`:                                                                         "<p>n</p>",
		`<img src="https://latex.codecogs.com/gif.latex?a%5E2&space;+1">`:                                                     "<p>" + math("a^2 +1") + "</p>",
		`<span style="color: #E53333">红</span><span style="color:#333">黑</span>`:                                              `<p><span class="red">红</span>黑</p>`,
		"<table><tr><td><pre> *\n*|*</pre></table>":                                                                           "<code>\u00a0*<br>*|*</code>",
		"<table><tr><td>a<td>b<tr><td>1<td rowspan=2>9<tr><td>2</table>":                                                      "<td>2</td>\n<td>9</td>",
		`<span class="katex"><span class="katex-mathml">0<n≤90<n\le="" 9<="" span=""><span class="katex-html">0&lt;n≤9</span></n≤90<n\le></span>，其余`: "<p>" + math(`0&lt;n\le 9`) + "，其余</p>",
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
