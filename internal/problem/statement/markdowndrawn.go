package statement

import (
	"html"
	"regexp"
	"strings"
)

var (
	drawnStart = regexp.MustCompile(`<span class="katex(-display)?[" ]`)
	spanTag    = regexp.MustCompile(`</?span\b[^<>]*>`)
	annotation = regexp.MustCompile(`<annotation\b[^<>]*>([^<]*)<`)
)

// withoutDrawnMath puts back the TeX of formulas that were pasted from a page on which KaTeX had drawn them. Each
// would otherwise show as its symbols, with its layout lost.
func withoutDrawnMath(source string) string {
	var out strings.Builder
	for {
		at := drawnStart.FindStringSubmatchIndex(source)
		if at == nil {
			return out.String() + source
		}
		fence := "$"
		if isDisplay := at[2] >= 0; isDisplay {
			fence = "$$"
		}
		end := at[0] + spanLength(source[at[0]:])
		if match := annotation.FindStringSubmatch(source[at[0]:end]); match != nil {
			tex := strings.Join(strings.Fields(html.UnescapeString(match[1])), " ")
			out.WriteString(source[:at[0]] + fence + tex + fence)
		} else {
			out.WriteString(source[:end])
		}
		source = source[end:]
	}
}

// spanLength is that of the span with which a text starts, or of the text if the span has no end.
func spanLength(text string) int {
	length := 0
	for depth := 0; ; {
		at := spanTag.FindStringIndex(text[length:])
		if at == nil {
			return len(text)
		}
		if text[length+at[0]+1] == '/' {
			depth--
		} else {
			depth++
		}
		length += at[1]
		if depth <= 0 {
			return length
		}
	}
}
