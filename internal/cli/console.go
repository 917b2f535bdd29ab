package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"strings"
	"unicode"

	"github.com/rivo/uniseg"
	"golang.org/x/term"

	"quarry/internal/base/i18n"
)

// style is the parameter of an escape sequence. Words or signs always say what a style does.
type style string

const (
	plain  style = ""
	bold   style = "1"
	faint  style = "2"
	red    style = "1;31"
	green  style = "1;32"
	yellow style = "33"
)

// console is where a client command speaks: results on out, and all else on notices.
type console struct {
	locale       i18n.Locale
	out, notices io.Writer
	colour       bool
	width        int // of out, or 0 if that is no terminal
	liveWidth    int // the same for notices
	drawn        int // how wide the line of progress now is
}

func newConsole(out, notices io.Writer) *console {
	c := &console{locale: userLocale(), out: out, notices: notices, width: columns(out), liveWidth: columns(notices)}
	c.colour = c.width > 0 && os.Getenv("NO_COLOR") == "" && enableColour(out.(*os.File))
	return c
}

// userLocale reads names such as zh_CN.UTF-8.
func userLocale() i18n.Locale {
	name := cmp.Or(os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"))
	if name == "" {
		return i18n.Match(systemLanguages()...)
	}
	return i18n.Match(name[:strings.IndexAny(name+".", "_.@")])
}

func columns(w io.Writer) int {
	f, ok := w.(*os.File)
	if !ok || !term.IsTerminal(int(f.Fd())) || os.Getenv("TERM") == "dumb" {
		return 0
	}
	width, _, _ := term.GetSize(int(f.Fd())) // a serial line has no size
	return cmp.Or(max(width, 0), 80)
}

// inline makes text safe to put within a line: it can neither steer the terminal, nor start a line
// that seems ours, nor turn its neighbours round.
func inline(text string) string {
	return strings.Map(func(r rune) rune {
		if r == '\n' || r == '\t' {
			return ' '
		} else if unicode.Is(unicode.Bidi_Control, r) {
			return -1
		}
		return r
	}, tame(text))
}

// lines splits text into lines that are safe to print.
func lines(text string) []string {
	return strings.Split(tame(strings.TrimRight(strings.ReplaceAll(text, "\r\n", "\n"), "\n")), "\n")
}

// clip cuts text to a width on the screen.
func clip(text string, width int) string {
	if uniseg.StringWidth(text) <= width {
		return text
	}
	used, end := 0, 0
	for g := uniseg.NewGraphemes(text); g.Next() && used+g.Width() < width; used += g.Width() {
		_, end = g.Positions()
	}
	return text[:end] + "…"
}

// Say is the locale's, made safe, since its blanks are filled with the site's text.
func (c *console) Say(id string, pairs ...any) string { return inline(c.locale.Say(id, pairs...)) }

// paint makes text safe as well.
func (c *console) paint(s style, text string) string {
	if text = inline(text); c.colour && s != plain && text != "" {
		return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
	}
	return text
}

// println takes text that Say or paint has made safe.
func (c *console) println(parts ...string) {
	c.erase()
	fmt.Fprintln(c.out, strings.Join(parts, "  "))
}

func (c *console) notice(text string) {
	c.erase()
	fmt.Fprintln(c.notices, text)
}

// block prints a program's or a compiler's text, if there is any. It is indented so that it cannot pass for ours.
func (c *console) block(title, text string) {
	if text == "" {
		return
	}
	c.println(c.paint(bold, title))
	for _, line := range lines(text) {
		c.println("", line)
	}
}

// progress redraws one line on a terminal, with a bar if there is a total. It needs no escape sequence.
func (c *console) progress(text string, done, total int) {
	if c.liveWidth == 0 {
		return
	}
	const bar = 20
	if text = inline(text); total > 0 {
		filled := max(0, min(bar, bar*done/total))
		text = "[" + strings.Repeat("#", filled) + strings.Repeat(".", bar-filled) + "] " + text
	}
	text = clip(text, c.liveWidth-1)
	width := uniseg.StringWidth(text)
	fmt.Fprint(c.notices, "\r", text, strings.Repeat(" ", max(0, c.drawn-width)))
	c.drawn = width
}

func (c *console) erase() {
	if c.drawn > 0 {
		fmt.Fprint(c.notices, "\r", strings.Repeat(" ", c.drawn), "\r")
		c.drawn = 0
	}
}

// starsOf is stars for a number that the site chose.
func starsOf(n int) string { return stars(max(0, min(3, n))) }
