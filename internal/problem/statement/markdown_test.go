package statement

import (
	"testing"

	"quarry/internal/problem"
)

func TestMarkdownKeepsWhatPeopleWrite(t *testing.T) {
	check(t, problem.Markdown, []example{
		shows("# Input\n\n*one* `two` _three_ ~~four~~", "<h2>Input</h2> <p><em>one</em> <code>two</code> <em>three</em> <del>four</del></p>"),
		shows("保证 1~100 或 200~300。", "<p>保证 1~100 或 200~300。</p>"),
		shows("**注意：**答案可能为负。请输出**「是」**或否。", "<strong>注意：</strong>答案可能为负。请输出<strong>「是」</strong>或否。"),
		shows("输出**$n$**行，~~（旧）~~的", "输出<strong>"+inMath("n")+"</strong>行，<del>（旧）</del>的"),
		shows("n*m 的网格有n*m个格子，(a+b)*(c+d)*2, 10**9 or 2**31", "<p>n*m 的网格有n*m个格子，(a+b)*(c+d)*2, 10**9 or 2**31</p>"),
		shows("the *i*th, **B**inary", "the <em>i</em>th, <strong>B</strong>inary"),
		shows("“*”是墙，“*”不能走", "<p>“*”是墙，“*”不能走</p>"),
		shows("中文\n换行", "中文换行"),
		shows("##输入格式\n#表示墙", "<h2>输入格式</h2> <p>#表示墙</p>"),
		shows("a{{nextsample}}b", "<p>ab</p>"),
		shows("3. c\n4. d", `<ol start="3">`),
		shows("a[^1]\n\n[^1]: b", `<sup id="fnref:1"><a href="#fn:1">1</a></sup>`),
		shows("```cpp\n<b> $a$\n```", "<code>&lt;b&gt; $a$ </code></pre>"),
	})
}

func TestAngleBracketsAreTagsOnlyWhereTheyAreMeantAsTags(t *testing.T) {
	check(t, problem.Markdown, []example{
		shows("Print <count> and keep a vector<int>.", "<p>Print &lt;count&gt; and keep a vector&lt;int&gt;.</p>"),
		shows("Print <a> <b> <input>, if a<b and c>d", "<p>Print &lt;a&gt; &lt;b&gt; &lt;input&gt;, if a&lt;b and c&gt;d</p>"),
		shows("<count>\n*then*", "<p>&lt;count&gt; <em>then</em></p>"),
		shows("vector<std::string> <https://example.org>", `vector&lt;std::string&gt; <a href="https://example.org">`),
		shows("<pre>#include <map>\nfor (i=0;i<n;i++) $a$</pre>", "#include &lt;map&gt; for (i=0;i&lt;n;i++) $a$</pre>"),
		shows("10<sup>9</sup><br><kbd>A</kbd><!-- hidden -->", "<p>10<sup>9</sup><br><kbd>A</kbd></p>"),
		shows("<center>$x^2 &lt; y$ $a<b$ ![](cat.png)</center>\n## Input", `<div class="center">`+inMath("x^2 &lt; y")+" "+inMath("a&lt;b")+` <img src="/files/cat.png" alt=""></div> <h2>Input`),
		shows(`<font color="#f00">红</font><p style="text-align: center; font-size: 9px">`+"中", `<span class="red">红</span></p><p class="center">中</p>`),
		shows("<div>a</div></div></article><div id=send class=card>b", "<div>a</div><div>b</div>"),
		shows("<table><tr><td rowspan=2>a<td>b<tr><td>c</table>", `<td rowspan="2">a</td><td>b</td></tr><tr><td>c</td></tr></table>`),
		shows(`a<iframe src="x">b`, "<p>ab</p>", `<iframe src="x"> is left out`),
		shows("a<script>b</script>c", "<p>ac</p>", "<script> is left out"),
		shows(`<span onclick="x" style="display:none;color:peru">a</span>`, "a", "the attribute onclick", `the style "display: none"`, `the colour "peru"`),
	})
}

func TestMathInMarkdown(t *testing.T) {
	check(t, problem.Markdown, []example{
		shows("$a_1 * b_1 * c < 2$", inMath("a_1 * b_1 * c &lt; 2")),
		shows("整数$n$和$ m $", "整数"+inMath("n")+"和"+inMath(" m ")),
		shows("wrapped\n$n$ and\n*this* and\n`that`", "wrapped "+inMath("n")+" and <em>this</em> and <code>that</code>"),
		shows("> $1 +\n> 2$ so", inMath("1 + 2")+" so"),
		shows(`so $$\{x\}$$ holds`, "so "+inDisplay(`\{x\}`)+" holds"),
		shows("sum:\n$$\na\n+ b\n\n- c\n$$\nafter", "<p>sum:</p> <p>"+inDisplay("a + b - c ")+"</p> <p>after</p>"),
		shows("so $$a\n$$\nafter", inDisplay("a ")+" after"),
		shows("- item\n  $$\n  a\n  $$\n- next", inDisplay("a ")+"</p> </li> <li>next</li>"),
		shows("```math\na\n```", inDisplay("a ")),
		shows(`Here \(n \le 9\), \[x^2\], $$$k$$$ and a\[i\].`, "Here "+inMath(`n \le 9`)+", "+inDisplay("x^2")+", "+inMath("k")+" and a[i]."),
		shows(`$\text{if $x$}$`, inMath(`\text{if $x$}`)),
		shows("from $5 to $7\nfor $n$ days", "from $5 to $7 for "+inMath("n")+" days"),
		shows("$5 for $n$ days", "$5 for "+inMath("n")+" days"),
		shows("'$' ends $s$", "&#39;$&#39; ends "+inMath("s")),
		shows("`$a$` and \\$b\\$", "<code>$a$</code> and $b$"),
		shows(`有<span class="katex"><span class="katex-mathml"><math><mi>n</mi><annotation encoding="application/x-tex">n_1&lt;2</annotation></math></span><span>n1</span></span>个`, "<p>有"+inMath("n_1&lt;2")+"个</p>"),
	})
}

func TestBarsInMathDoNotEndACell(t *testing.T) {
	const header = "| a | b |\n|---|--:|\n"
	check(t, problem.Markdown, []example{
		shows(header+`| $|a_i| \le 10$ | 30 |`, "<td>"+inMath(`|a_i| \le 10`)+`</td> <td align="right">30</td>`),
		shows("| $|S|$ | `a|b` |\n|-|-|", "<th>"+inMath("|S|")+"</th> <th><code>a|b</code></th>"),
		shows(header+`| $\|a\|$ | 30 |`, inMath("|a|")),
		shows(header+"| `a\\|<` | 30 |", "<td><code>a|&lt;</code></td>"),
		shows(header+"| $5 | $7 |", `<td>$5</td> <td align="right">$7</td>`),
		shows(header+"| 1 | 2 | 3 |", ">2</td> </tr>", `the table row "| 1 | 2 | 3 |"`),
	})
}

func TestTeXThatKaTeXRefusesIsMendedOrNamed(t *testing.T) {
	check(t, problem.Markdown, []example{
		shows("$30%$ $#$ $a&b$", inMath(`30\%`)+" "+inMath(`\#`)+" "+inMath(`a\&amp;b`)),
		shows("$$\na % why\n+ b\n$$", inDisplay("a + b ")),
		shows(`$\mbox{a_b} \hdots \num{100000}$`, inMath(`\text{a\_b} \dots {100\,000}`)),
		shows(`$\begin{align}a&=b\end{align}$`, inDisplay(`\begin{align}a&amp;=b\end{align}`)),
		shows(`$\begin{array}{@{}l|p{1cm}}a\end{array}$`, inMath(`\begin{array}{l|l}a\end{array}`)),
		shows(`$\gdef\own#1{#1}$ $\own{a} \\b$`, inMath(`\own{a} \\b`)),
		shows(`$\foo + \begin{tikzcd}\end{tikzcd}$`, `\foo`, `a formula uses \foo,`, `a formula uses \begin{tikzcd},`),
		shows("编号为 $1~n$，输入 $1~l~r$", inMath("1~n"), "the ~ in the formula 1~n "),
		shows(`$\frac{a$ b`, `\frac{a`, `the formula \frac{a is`),
		shows(`$\left( a$ $a_i_j$ $2^$`, "a_i_j", `the formula \left( a`, "the formula a_i_j", "the formula 2^"),
	})
}
