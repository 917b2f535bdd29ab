package console

import (
	"fmt"
	"strings"

	"github.com/rivo/uniseg"
)

// ShowsProgress reports whether Progress draws anything, which it does only on a terminal.
func (c *Console) ShowsProgress() bool { return c.noticesWidth > 0 }

// Status is Progress with no bar.
func (c *Console) Status(text string) { c.Progress(text, 0, 0) }

// Progress redraws one line, with a bar if there is a total. It needs no escape sequence.
func (c *Console) Progress(text string, done, total int) {
	if !c.ShowsProgress() {
		return
	}
	line := Inline(text)
	if total > 0 {
		line = Bar(20, done, total) + " " + line
	}
	line = Clip(line, c.noticesWidth-1)
	width := uniseg.StringWidth(line)
	leftOver := max(0, c.progressWidth-width)
	fmt.Fprint(c.Notices, "\r", line, strings.Repeat(" ", leftOver))
	c.progressWidth = width
}

// EraseProgress removes the line of progress, if one is on the screen.
func (c *Console) EraseProgress() {
	if c.progressWidth == 0 {
		return
	}
	fmt.Fprint(c.Notices, "\r", strings.Repeat(" ", c.progressWidth), "\r")
	c.progressWidth = 0
}

// Bar draws a share as in [##...], with width places between the brackets.
func Bar(width, done, total int) string {
	filled := width * done / max(total, 1)
	filled = max(0, min(width, filled))
	return "[" + strings.Repeat("#", filled) + strings.Repeat(".", width-filled) + "]"
}
