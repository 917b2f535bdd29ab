// Package compare checks a program's output against the expected answer as both stream by, in
// constant memory, by the rules of the package format's default validator.
//
// Both streams are normalised and then compared as plain bytes. Tokens are looked at only where
// the bytes differ and a tolerance might excuse it. lines.go has the stricter comparisons of other judges.
package compare

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
)

// maxNumber is the longest token that is compared by value. A longer one must match exactly.
const maxNumber = 4096

// Comparer is written the program's output.
type Comparer struct {
	options Options
	answer  io.Reader
	err     error // from answer; io.EOF once it is used up
	differs bool

	outputNorm, answerNorm normalizer
	outputBuf, answerBuf   [chunkSize]byte
	ahead                  []byte // normalised answer that is not yet matched

	// got is the output's current token so far. Once that has strayed from the answer, want is the
	// answer's whole token.
	got, want []byte
	strayed   bool

	lines lineState // for a Layout
}

// Reset makes the comparer ready for another output. A zero Comparer must be reset before use.
func (c *Comparer) Reset(answer io.Reader, options Options) {
	c.options = options
	// Both streams get a final space, which ends their last token.
	c.answer = io.MultiReader(answer, strings.NewReader(" "))
	c.lines = lineState{afterSpace: true}
	if options.Layout != "" {
		c.answer = answer
		options = Options{CaseSensitive: true, SpaceSensitive: true} // which normalise nothing
	}
	c.err = nil
	c.differs = false
	c.outputNorm = newNormalizer(options)
	c.answerNorm = newNormalizer(options)
	c.ahead = nil
	c.got = c.got[:0]
	c.strayed = false
}

// Write takes more output. It fails only if the answer cannot be read.
func (c *Comparer) Write(p []byte) (int, error) {
	for chunk := range slices.Chunk(p, chunkSize) {
		if c.differs {
			break
		}
		if c.options.Layout != "" {
			c.matchLines(chunk)
		} else {
			c.match(c.outputNorm.apply(&c.outputBuf, chunk))
		}
	}
	if err := c.readError(); err != nil {
		return 0, err
	}
	return len(p), nil
}

func (c *Comparer) readError() error {
	if c.err == nil || errors.Is(c.err, io.EOF) {
		return nil
	}
	return fmt.Errorf("read the expected output: %w", c.err)
}

// Finish reports whether the output, now complete, matches.
func (c *Comparer) Finish() (bool, error) {
	if c.options.Layout != "" {
		c.skipAnswer(isSpace)
	} else if _, err := c.Write([]byte{' '}); err != nil {
		return false, err
	}
	same := !c.differs && !c.fill()
	if err := c.readError(); err != nil {
		return false, err
	}
	return same, nil
}

// fill reports whether any of the answer is left, reading more if need be.
func (c *Comparer) fill() bool {
	for len(c.ahead) == 0 && c.err == nil {
		var n int
		n, c.err = c.answer.Read(c.answerBuf[:])
		c.ahead = c.answerNorm.apply(&c.answerBuf, c.answerBuf[:n])
	}
	return len(c.ahead) > 0
}

// match takes normalised output, and uses up as much of the answer.
func (c *Comparer) match(output []byte) {
	for len(output) > 0 && !c.differs {
		if c.strayed {
			output = c.finishToken(output)
			continue
		}
		if !c.fill() {
			c.differs = true
			return
		}
		n := commonPrefix(output, c.ahead)
		if c.options.tolerant() {
			c.remember(output[:n])
		}
		output, c.ahead = output[n:], c.ahead[n:]
		if len(output) == 0 || len(c.ahead) == 0 {
			continue
		}
		// The next bytes differ. A tolerance can excuse that within a token, but not in white space.
		if !c.options.tolerant() || isSpace(output[0]) && isSpace(c.ahead[0]) {
			c.differs = true
			return
		}
		c.stray()
	}
}

// remember keeps the part of the current token that has matched.
func (c *Comparer) remember(matched []byte) {
	start := len(matched)
	for start > 0 && !isSpace(matched[start-1]) {
		start--
	}
	if start > 0 {
		c.got = c.got[:0]
	}
	c.got = appendCapped(c.got, matched[start:])
}

// stray reads the rest of the answer's token, which the output has just departed from.
func (c *Comparer) stray() {
	c.strayed = true
	c.want = append(c.want[:0], c.got...)
	for len(c.want) <= maxNumber && c.fill() {
		n := tokenLength(c.ahead)
		c.want = appendCapped(c.want, c.ahead[:n])
		c.ahead = c.ahead[n:]
		if len(c.ahead) > 0 {
			return
		}
	}
}

// finishToken collects a token that has strayed, and compares it by value once it is whole.
func (c *Comparer) finishToken(output []byte) (rest []byte) {
	n := tokenLength(output)
	c.got = appendCapped(c.got, output[:n])
	if n < len(output) {
		c.differs = max(len(c.got), len(c.want)) > maxNumber || !c.options.near(c.got, c.want)
		c.strayed = false
		c.got = c.got[:0]
	}
	return output[n:]
}

func appendCapped(token, more []byte) []byte {
	return append(token, more[:min(len(more), maxNumber+1-len(token))]...)
}

func tokenLength(text []byte) int {
	if n := slices.IndexFunc(text, isSpace); n >= 0 {
		return n
	}
	return len(text)
}

func commonPrefix(a, b []byte) int {
	n := min(len(a), len(b))
	if bytes.Equal(a[:n], b[:n]) {
		return n
	}
	for n = 0; a[n] == b[n]; {
		n++
	}
	return n
}

// Streams compares a whole output with its answer.
func Streams(output, answer io.Reader, options Options) (bool, error) {
	var c Comparer
	c.Reset(answer, options)
	if _, err := io.Copy(&c, output); err != nil {
		return false, err
	}
	return c.Finish()
}
