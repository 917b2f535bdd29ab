package textenc

import (
	"bufio"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/simplifiedchinese"
)

// DataEncoding is what a package's test data was saved in, where it is not Unicode. The zero value
// leaves that to be found out.
type DataEncoding struct {
	Name     string
	Encoding encoding.Encoding
	// Raw data is not text, and every byte of it is kept.
	Raw bool
}

// GBK is the one encoding besides Unicode that test data is taken to be in without being told.
var GBK = DataEncoding{Name: "GBK", Encoding: simplifiedchinese.GB18030}

// ParseDataEncoding takes "", "raw", or any name that a browser knows.
func ParseDataEncoding(name string) (DataEncoding, bool) {
	if name == "" || strings.EqualFold(name, "raw") {
		return DataEncoding{Raw: name != ""}, true
	}
	known, err := htmlindex.Get(name)
	if known == simplifiedchinese.GBK || known == simplifiedchinese.GB18030 {
		return GBK, true
	}
	return DataEncoding{Name: name, Encoding: known}, err == nil && known != encoding.Replacement
}

// Fit is how well a file suits an encoding other than Unicode.
type Fit int

// The fits.
const (
	Unicode Fit = iota // it is ASCII, or surely Unicode
	Either             // it is valid both ways, as 女 in GBK is Ů in UTF-8
	Fits               // it is valid in the encoding alone
	Neither
)

// Survey reads a file, perhaps twice, to see how it suits the encoding.
func (e DataEncoding) Survey(open func() (io.ReadCloser, error)) (Fit, error) {
	asUTF8, err := surveyFile(open, nil)
	switch {
	case err != nil:
		return Unicode, err
	case asUTF8.wide || asUTF8.valid && asUTF8.longest != 2: // Chinese in UTF-8 has three bytes to a character
		return Unicode, nil
	case asUTF8.valid && e != GBK:
		return Unicode, nil
	}
	decoded, err := surveyFile(open, e.Encoding)
	switch {
	case err != nil:
		return Unicode, err
	case asUTF8.valid && decoded.valid:
		return Either, nil
	case asUTF8.valid:
		return Unicode, nil
	case decoded.valid && !decoded.replaced:
		return Fits, nil
	}
	return Neither, nil
}

// survey is what a file looks like as UTF-8.
type survey struct {
	wide     bool // it is UTF-16 or UTF-32, and was read no further
	valid    bool
	replaced bool // it has U+FFFD, which is what a decoder makes of invalid bytes
	longest  int  // of its characters, in bytes
}

func surveyFile(open func() (io.ReadCloser, error), from encoding.Encoding) (survey, error) {
	f, err := open()
	if err != nil {
		return survey{}, err
	}
	defer f.Close()
	in := bufio.NewReaderSize(f, chunkSize)
	if head, _ := in.Peek(headSize); wideEncoding(head) != nil { // a failure to read comes again below
		return survey{wide: true}, nil
	}
	if from != nil {
		in = bufio.NewReaderSize(from.NewDecoder().Reader(in), chunkSize)
	}
	return surveyText(in)
}

func surveyText(in *bufio.Reader) (survey, error) {
	s := survey{valid: true}
	for {
		chunk, err := in.Peek(chunkSize)
		if err != nil && !errors.Is(err, io.EOF) {
			return s, err
		}
		if len(chunk) == 0 {
			return s, nil
		}
		if slices.Max(chunk) < utf8.RuneSelf {
			_, _ = in.Discard(len(chunk)) // they are buffered
			continue
		}
		for left := len(chunk); left > 0; {
			r, size, err := in.ReadRune()
			if err != nil {
				return s, err
			}
			if r == utf8.RuneError && size == 1 {
				return survey{}, nil
			}
			s.replaced = s.replaced || r == utf8.RuneError
			s.longest = max(s.longest, size)
			left -= size
		}
	}
}
