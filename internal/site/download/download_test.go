package download

import (
	"archive/zip"
	"bytes"
	"errors"
	"io"
	"strings"
	"testing"
	"time"

	"quarry/internal/base/sheet"
)

func contentOf(t *testing.T, file File) []byte {
	t.Helper()
	var content bytes.Buffer
	if err := file.Write(&content); err != nil {
		t.Fatalf("write %s: %v", file.Name, err)
	}
	return content.Bytes()
}

func TestBytesAreSentAsTheyAre(t *testing.T) {
	const want = "a\r\n\x00\xff"
	file := Bytes("ring.c", []byte(want))
	if got := string(contentOf(t, file)); got != want || file.Name != "ring.c" {
		t.Errorf("got %q in %s, want %q in ring.c", got, file.Name, want)
	}
}

func TestASpreadsheetsNameAndContentAgreeOnItsFormat(t *testing.T) {
	const csv, zipSignature = "\ufeffuser,rank\r\nann,1\r\n", "PK\x03\x04"
	for _, c := range []struct{ extension, name, start string }{
		{"xlsx", "board.xlsx", zipSignature},
		{"csv", "board.csv", csv},
		{"html", "board.csv", csv},
	} {
		file := Spreadsheet("board", c.extension, sheet.Table{{"user", "rank"}, {"ann", 1}}.Rows)
		if got := string(contentOf(t, file)); file.Name != c.name || !strings.HasPrefix(got, c.start) {
			t.Errorf("%s: got %.30q in %s, want %q in %s", c.extension, got, file.Name, c.start, c.name)
		}
	}
}

func TestAZipsEntriesAreCompressedAndReadBackEachAsItWasWritten(t *testing.T) {
	modified := time.Date(2027, 3, 6, 9, 0, 0, 0, time.UTC)
	entries := []struct{ name, text string }{
		{"ring/ann/1.c", strings.Repeat("int main() {}\n", 1000)},
		{"ring/张三/2.c", strings.Repeat("int main() {}\n", 999)},
		{"empty", ""},
	}
	content := contentOf(t, Zip("sources.zip", func(archive *zip.Writer) error {
		for _, entry := range entries {
			w, err := archive.CreateHeader(ZipHeader(entry.name, modified))
			if err != nil {
				return err
			}
			if _, err := io.WriteString(w, entry.text); err != nil {
				return err
			}
		}
		return nil
	}))
	if most := 2000; len(content) > most {
		t.Errorf("got %d bytes, want at most %d", len(content), most)
	}
	archive, err := zip.NewReader(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		t.Fatal(err)
	}
	if len(archive.File) != len(entries) {
		t.Fatalf("got %d entries, want %d", len(archive.File), len(entries))
	}
	for i, want := range entries {
		got := archive.File[i]
		if got.Name != want.name || !got.Modified.Equal(modified) {
			t.Errorf("got %s of %v, want %s of %v", got.Name, got.Modified, want.name, modified)
		}
		r, err := got.Open()
		if err != nil {
			t.Fatal(err)
		}
		if text, err := io.ReadAll(r); string(text) != want.text || err != nil {
			t.Errorf("%s: got %d bytes and %v, want the %d written", want.name, len(text), err, len(want.text))
		}
	}
}

// Closing the archive would send the headers, and make part of it look like the whole.
func TestAZipThatFailsAtOnceSendsNothing(t *testing.T) {
	want := errors.New("the database is down")
	var sent bytes.Buffer
	err := Zip("sources.zip", func(*zip.Writer) error { return want }).Write(&sent)
	if !errors.Is(err, want) || sent.Len() > 0 {
		t.Errorf("got %d bytes and %v, want none and %v", sent.Len(), err, want)
	}
}
