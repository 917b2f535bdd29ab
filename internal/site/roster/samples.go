package roster

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"quarry/internal/base/textenc"
)

// Sample is some of a file as one encoding reads it. Many files are valid in several, and only a person can tell
// which is right.
type Sample struct {
	Encoding string
	Text     string
}

// sampleEncodings takes the first cell that is not ASCII, from a little before where it stops being so.
func sampleEncodings(data []byte) (samples []Sample) {
	const (
		before, longest = 12, 24 // characters
		// No encoding among the choices has one of these inside a character.
		separators = ",;\t\r\n"
	)
	first := slices.IndexFunc(data, func(b byte) bool { return b >= utf8.RuneSelf })
	if first < 0 {
		return nil
	}
	start := max(first-before, bytes.LastIndexAny(data[:first], separators)+1)
	cell := data[start:min(len(data), start+longest*utf8.UTFMax)]
	if end := bytes.IndexAny(cell, separators); end >= 0 {
		cell = cell[:end]
	}
	for _, encoding := range textenc.Choices {
		text, _, _ := textenc.DecodeAs(cell, encoding) // Every choice is known.
		runes := []rune(clean(text))
		samples = append(samples, Sample{Encoding: encoding, Text: string(runes[:min(len(runes), longest)])})
	}
	return samples
}
