package statement

import (
	"strings"
	"testing"

	"quarry/internal/problem"
)

func TestLaTeXText(t *testing.T) {
	check(t, problem.LaTeX, []example{
		shows("\\problemname{Hidden}one\\\\\n\ntwo", "<p>one</p> <p>two</p>"),
		shows("one % remark\n\ntwo 5\\% wo%\n  rd \\dots%\nand", "<p>one</p> <p>two 5% word …and</p>"),
		shows(`\section*{Input} a \emph{b} {\bf c} d`, "<h2>Input</h2><p>a <em>b</em> <strong>c</strong> d</p>"),
		shows("{\\it a\n\nb}", "<p><em>a</em></p> <p><em>b</em></p>"),
		shows("``a''---b \\texttt{x---<<1 'c'} \\\"o \\c{c} \\char92", `“a”—b <code>x---&lt;&lt;1 &#39;c&#39;</code> ö ç \`),
		shows("中文\n换行", "中文换行"),
		shows("\\begin{verbatim}\n50% <b>{\n\\end{verbatim}\\textbf{\\verb+%$}+}", "50% &lt;b&gt;{</pre><p><strong><code>%$}</code></strong></p>"),
		shows(`\url{https://example.org/a%20b}`, `<a href="https://example.org/a%20b"`),
		shows(`a\footnote{b}`, `a<sup>1</sup></p> <div class="footnotes"><hr><ol><li>b</li>`),
		shows(`\definecolor{sky}{HTML}{1080FF}\textcolor{sky}{a}{\color{red!50}b}`, `<span class="blue">a</span><span class="red">b</span>`),
		shows(`\vspace*{1cm}\parindent=0pt\noindent\parbox[t]{2cm}{a}\\[2mm]b`, "<p>a<br>b</p>"),
		shows(`a \iffalse secret \ifx b\fi\else b \fi c\begin{comment}d\end{comment}`, "<p>a b c</p>"),
		shows(`\newif\ifdraft\drafttrue\ifdraft a\else b\fi`, "<p>a</p>"),
		shows(`a \times b`, "a "+inMath(`\times`)+" b"),
	})
}

func TestLaTeXListsAndTables(t *testing.T) {
	check(t, problem.LaTeX, []example{
		shows(`\begin{itemize}\itemsep0em\item a \begin{enumerate}[(a)]\item b\end{enumerate}\item[k] c\end{itemize}`,
			`<ul><li>a<ol type="a"><li>b</li></ol></li><li class="labelled"><strong>k</strong> c</li></ul>`),
		shows("\\begin {itemize}\\item a\n\nb\\end {itemize}", "<li><p>a</p> <p>b</p> </li>"),
		shows(`\begin{tabular}{|l|r|}\hline a & $b$ \\ \hline \multicolumn{2}{c}{d} \\[1ex] \hline e & \end{tabular}`,
			`<tr><td>a</td><td align="right">`+inMath("b")+`</td></tr><tr><td colspan="2" align="center">d</td></tr><tr><td>e</td><td align="right"></td></tr></tbody>`),
		shows(`\begin{tabularx}{\textwidth}{*{2}{X}}\toprule\multirow{2}{*}{a} & b \\ \cline{2-2} & c \\ d & e\end{tabularx}`,
			`<tr><td rowspan="2">a</td><td>b</td></tr><tr><td>c</td></tr><tr><td>d</td><td>e</td></tr>`),
	})
}

func TestLaTeXMacros(t *testing.T) {
	check(t, problem.LaTeX, []example{
		shows(`\documentclass{a}\foo\newcommand{\two}[1]{#1#1}\def\N{10}\begin{document}\two{ab} $2^\N \le\N$\end{document}`, "<p>abab "+inMath(`2^{10} \le 10`)+"</p>"),
		shows(`\newcommand*{\hi}[2][Dear]{#1 #2}\hi{Ann}, \hi[Hey]{Bob}`, "Dear Ann, Hey Bob"),
		shows(`\renewcommand{\t}{\texttt}\let\code\t\code{a}`, "<code>a</code>"),
		shows(`\newcommand{\A}{Ann\xspace}\A and \A.`, "Ann and Ann."),
		shows(`\newcommand{\abs}[1]{\lvert#1\rvert}\DeclareMathOperator{\mex}{mex}$\abs{x}\mex$`, inMath(`\lvert x\rvert \operatorname{mex}`)),
		shows(`\newenvironment{box}[1]{\begin{center}#1: }{\end{center}}\begin{box}{a}b\end{box}`, `<div class="center"><p>a: b</p>`),
	})
}

func TestLaTeXFiguresAndReferences(t *testing.T) {
	check(t, problem.LaTeX, []example{
		shows(`\illustration{0.25}{cat}{A cat}`, `<figure class="illustration"><img src="/files/cat.png" alt="" width="170"><figcaption>A cat</figcaption></figure>`),
		shows("\\illustration{0.25}{cat}\nOnce", `width="170"></figure><p>Once</p>`),
		shows(`\illustration{cat}{A cat}Once`, "<figcaption>A cat</figcaption></figure><p>Once</p>"),
		shows(`\includegraphics[width=0.5\textwidth]{cat}\includegraphics[height=2cm]{cat}`, `width="340"><img src="/files/cat.png" alt="" height="80">`),
		shows(`\begin{minipage}{.5\linewidth}\includegraphics[width=\linewidth]{cat}\end{minipage}`, `width="340"`),
		shows(`See \ref{b}, \autoref{b}.\begin{figure}\caption{A}\end{figure}\begin{figure}\caption{B}\label{b}\end{figure}`, "See 2, Figure 2."),
		shows(`这是一张很好看的表\begin{table}\caption{得分}\end{table}`, "<figcaption>表 1: 得分</figcaption>"),
		shows(`\begin{figure}\begin{subfigure}{2cm}\caption{A}\label{a}\end{subfigure}\caption{B}\end{figure}\ref{a}`, "(a) A</figcaption></figure><figcaption>Figure 1: B</figcaption></figure><p>1a</p>"),
		shows(`\begin{enumerate}\item a\item b\label{b}\end{enumerate}\ref{b}`, "<p>2</p>"),
		shows(`$a < \$$ \[b\label{e}\]`, inMath(`a &lt; \$`)+" "+inDisplay("b ")),
		shows(`\begin{eqnarray*}x & = & 1\end{eqnarray*}`, `\begin{align*}x &amp; = 1\end{align*}`),
		shows(`\begin{align}a\nonumber\\b\label{b}\\\end{align}\eqref{b}`, inDisplay(`\begin{align*}a\\ b \tag{1}\end{align*}`)+"(1)"),
	})
}

func TestWhatLaTeXLeavesOutIsNamed(t *testing.T) {
	check(t, problem.LaTeX, []example{
		shows(`See Figure~\ref{gone}.`, "See Figure ??.", `no figure, table, equation, section or item has the label "gone"`),
		shows(`\unknown{kept} by \Ann.`, `<p>kept by <span class="gap">[\Ann]</span>.</p>`, `the command \unknown is`, `the command \Ann is`),
		shows(`\begin{odd}kept\end{odd}`, "<p>kept</p>", `the environment "odd"`),
		shows(`\begin{tikzpicture}\draw (0,0);\end{tikzpicture}`, "[a drawing that cannot be shown here]", "a drawing (tikzpicture)"),
		shows(`\includegraphics[angle=90]{cat}`, "<img", `the option "angle=90"`),
		shows(`\ifodd1 a\else b\fi`, "<p>b</p>", `the condition \ifodd`),
		shows(`\input{gone}`, "[gone]", `the file "gone" is not included`),
	})
}

func TestOlympStatementsShowEachExampleOnce(t *testing.T) {
	const text = `\begin{problem}{Sum}{standard input}{standard output}
{1 second}{256 megabytes}{}

{\bf Add} them.
\InputFile
Two numbers.
\Examples
\begin{example}
\exmp{
  1 2
  a\_b
}{3}%
\end{example}
\Note
Easy.
\end{problem}`
	check(t, problem.LaTeX, []example{
		shows(text, `<p><strong>Add</strong> them.</p> <h2>Input</h2><p>Two numbers.</p> <h2>Examples</h2><div class="sample"><figure><figcaption>Input</figcaption><pre tabindex="0" class="copyable">1 2 a_b</pre>`),
		shows(`求两个整数的和。\InputFile`, "<h2>输入</h2>"),
	})
	around := Surroundings{Samples: []problem.Sample{{Input: "1 2\na_b\n", Output: "3\n"}}}
	got := Render(t.Context(), problem.Document{Format: problem.LaTeX, Text: text}, around).HTML
	if !strings.HasPrefix(got, "<p><strong>Add") || !strings.Contains(got, "Two numbers.</p>\n<h2>Notes</h2>") {
		t.Errorf("with the example among the samples, got %s", got)
	}
}
