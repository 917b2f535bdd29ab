package worker

import (
	"io"
	"strings"
	"testing"
)

func TestADownloadThatBeginsAgainWritesEachByteOnce(t *testing.T) {
	var out strings.Builder
	r := &resumer{out: &out}
	for _, chunks := range [][]string{{"abc"}, {"ab"}, {"ab", "cd"}, {}, {"abc", "def", "g"}} {
		r.skip = r.written
		for _, chunk := range chunks {
			if n, err := io.WriteString(r, chunk); n != len(chunk) || err != nil {
				t.Fatalf("writing %q: got %d, %v", chunk, n, err)
			}
		}
	}
	if got, want := out.String(), "abcdefg"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}
