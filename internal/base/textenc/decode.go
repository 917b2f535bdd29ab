// Package textenc reads text as people save it, and makes a program's bytes fit to store and show.
//
// It is the one place where bytes become text. Sources, settings, rosters and file names go through
// Decode or DecodeAs. Test data may be too large for memory, so CopyData converts it as a stream.
package textenc

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/simplifiedchinese"
)

// The encodings that a file is taken to be in when it is not Unicode and nobody has named one.
const (
	nameGBK     = "gbk"
	nameWestern = "windows-1252"
)

// Choices are the encodings that a page offers. DecodeAs takes any label that a browser knows.
var Choices = []string{nameGBK, "big5", "shift_jis", "euc-kr", nameWestern, "windows-1250", "windows-1251", "utf-8"}

// ErrUnknownEncoding means that a label names no encoding that can be read.
var ErrUnknownEncoding = errors.New("unknown encoding")

// Decode is DecodeAs for a caller that has nobody to ask about the encoding.
func Decode(raw []byte) string {
	text, _ := decodeUnnamed(raw)
	return tidy(text)
}

// DecodeAs returns the text of a file as UTF-8 with LF line ends.
//
// The name is "" or the label of an encoding, such as "big5". A byte-order mark overrules it, as in a
// browser. With no name, a file that is not Unicode is read as GBK if it is valid as that, and
// otherwise as Windows-1252.
//
// used is the standard name of the encoding that was used, or "" if the file was found to be Unicode.
func DecodeAs(raw []byte, name string) (text, used string, err error) {
	if name == "" {
		decoded, used := decodeUnnamed(raw)
		return tidy(decoded), used, nil
	}
	named, used, err := lookup(name)
	if err != nil {
		return "", "", err
	}
	if hasByteOrderMark(raw) {
		return DecodeAs(raw, "")
	}
	decoded := convert(named, raw)
	if bytes.Equal(decoded, raw) {
		used = ""
	}
	return tidy(decoded), used, nil
}

// decodeUnnamed goes by validity alone. A statistical detector is no substitute: a source or a file
// name often has just two or three Chinese characters, which such detectors take for Western text.
func decodeUnnamed(raw []byte) (text []byte, used string) {
	if wide := wideEncoding(raw); wide != nil {
		raw = convert(wide, raw)
	}
	raw = bytes.TrimPrefix(raw, []byte(byteOrderMark))
	if utf8.Valid(raw) {
		return raw, ""
	}
	chinese := convert(simplifiedchinese.GB18030, raw)
	if !bytes.ContainsRune(chinese, utf8.RuneError) {
		return chinese, nameGBK
	}
	return convert(charmap.Windows1252, raw), nameWestern
}

// lookup returns the encoding that a label stands for, and its standard name.
func lookup(label string) (found encoding.Encoding, name string, err error) {
	found, err = htmlindex.Get(label)
	if err != nil || found == encoding.Replacement {
		return nil, "", fmt.Errorf("%w: %.40q", ErrUnknownEncoding, label)
	}
	// GB18030 includes GBK, and people say GBK for both.
	if found == simplifiedchinese.GBK || found == simplifiedchinese.GB18030 {
		return simplifiedchinese.GB18030, nameGBK, nil
	}
	name, err = htmlindex.Name(found)
	if err != nil {
		return nil, "", err
	}
	return found, name, nil
}

func convert(from encoding.Encoding, raw []byte) []byte {
	text, _ := from.NewDecoder().Bytes(raw) // A decoder replaces what is invalid, and does not fail.
	return text
}

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n")

// tidy makes line ends LF, and removes the Ctrl-Z and the padding with which DOS tools end a file.
func tidy(text []byte) string {
	return lineEnds.Replace(strings.TrimRight(string(text), "\x1a\x00"))
}
