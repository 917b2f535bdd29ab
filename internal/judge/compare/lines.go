package compare

// Layout is a comparison in which the spacing of an output matters, as letter case does. Each ignores white
// space at the very end.
type Layout string

// The layouts.
const (
	Lines        Layout = "lines"          // ignores blanks at the ends of lines
	TokensByLine Layout = "tokens-by-line" // wants the same tokens on each line, however they are spaced
	Exact        Layout = "exact"          // ignores carriage returns
)

// IsValid reports whether it is one of the layouts.
func (l Layout) IsValid() bool { return l == Lines || l == TokensByLine || l == Exact }

// lineState is all that is kept of the output so far, so no run of blanks is too long.
type lineState struct {
	afterSpace bool // the last byte that matched was white space, or there was none
	// spaceOnly is set once the answer has nothing more on this line, or for Exact nothing more at all.
	spaceOnly bool
}

func isBlank(c byte) bool  { return c != '\n' && isSpace(c) }
func isReturn(c byte) bool { return c == '\r' }

// matchLines passes over what is the same in both, and asks the layout to excuse each other byte.
func (c *Comparer) matchLines(output []byte) {
	for len(output) > 0 && !c.differs {
		same := 0
		if !c.lines.spaceOnly && c.fill() {
			same = commonPrefix(output, c.ahead)
		}
		if same > 0 {
			c.lines.afterSpace = isSpace(output[same-1])
			output, c.ahead = output[same:], c.ahead[same:]
			continue
		}
		c.differs = !c.excuse(output[0])
		output = output[1:]
	}
}

func (c *Comparer) excuse(got byte) bool {
	switch c.options.Layout {
	case Lines:
		return c.excuseAtLineEnd(got)
	case TokensByLine:
		return c.excuseBetweenTokens(got)
	case Exact:
		return c.excuseExactly(got)
	}
	return false
}

func (c *Comparer) excuseAtLineEnd(got byte) bool {
	if !c.lines.spaceOnly {
		c.skipAnswer(isBlank)
		if c.fill() && !c.takeFromAnswer('\n') {
			return false
		}
	}
	c.lines.spaceOnly = got != '\n'
	return isSpace(got)
}

func (c *Comparer) excuseBetweenTokens(got byte) bool {
	answerTokenGoesOn := c.fill() && !isSpace(c.ahead[0])
	if !c.lines.afterSpace && (!isSpace(got) || answerTokenGoesOn) {
		return false
	}
	c.lines.afterSpace = isSpace(got)
	if isBlank(got) {
		return true
	}
	c.skipAnswer(isBlank)
	return c.takeFromAnswer(got) || got == '\n' && !c.fill()
}

func (c *Comparer) excuseExactly(got byte) bool {
	if isReturn(got) {
		return true
	}
	c.skipAnswer(isReturn)
	if c.takeFromAnswer(got) {
		return true
	}
	c.skipAnswer(isSpace)
	c.lines.spaceOnly = true
	return isSpace(got) && !c.fill()
}

func (c *Comparer) skipAnswer(skips func(byte) bool) {
	for c.fill() && skips(c.ahead[0]) {
		c.ahead = c.ahead[1:]
	}
}

// takeFromAnswer uses up the answer's next byte, if that is the one wanted.
func (c *Comparer) takeFromAnswer(want byte) bool {
	if !c.fill() || c.ahead[0] != want {
		return false
	}
	c.ahead = c.ahead[1:]
	return true
}
