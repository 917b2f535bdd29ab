package textenc

import (
	"bufio"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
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
	if name == "" {
		return DataEncoding{}, true
	}
	if strings.EqualFold(name, "raw") {
		return DataEncoding{Raw: true}, true
	}
	known, standardName, err := lookup(name)
	if err != nil {
		return DataEncoding{}, false
	}
	if standardName == nameGBK {
		return GBK, true
	}
	return DataEncoding{Name: name, Encoding: known}, true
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
	if err != nil {
		return Unicode, err
	}
	// GBK that happens to be valid UTF-8 reads as characters of two bytes, where real Chinese has three.
	mayBeGBK := e == GBK && asUTF8.longestRune == 2
	if asUTF8.wide || asUTF8.valid && !mayBeGBK {
		return Unicode, nil
	}
	decoded, err := surveyFile(open, e.Encoding)
	if err != nil {
		return Unicode, err
	}
	switch {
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
	wide        bool // it is UTF-16 or UTF-32, and was read no further
	valid       bool
	replaced    bool // it has U+FFFD, which is what a decoder makes of invalid bytes
	longestRune int  // in bytes
}

func surveyFile(open func() (io.ReadCloser, error), from encoding.Encoding) (survey, error) {
	f, err := open()
	if err != nil {
		return survey{}, err
	}
	defer f.Close()
	in := bufio.NewReaderSize(f, chunkSize)
	head, _ := in.Peek(headSize) // A failure to read comes again in surveyText.
	if wideEncoding(head) != nil {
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
			return survey{}, err
		}
		if len(chunk) == 0 {
			return s, nil
		}
		if slices.Max(chunk) < utf8.RuneSelf {
			_, _ = in.Discard(len(chunk)) // Bytes that were peeked at can always be discarded.
			continue
		}
		for left := len(chunk); left > 0; {
			r, size, err := in.ReadRune()
			if err != nil {
				return survey{}, err
			}
			if r == utf8.RuneError && size == 1 {
				return survey{}, nil
			}
			s.replaced = s.replaced || r == utf8.RuneError
			s.longestRune = max(s.longestRune, size)
			left -= size
		}
	}
}
