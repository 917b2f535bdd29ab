package answers

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/fstest"

	"quarry/internal/importer/archive"
	"quarry/internal/problem"
)

var facts = &problem.Facts{
	TestFiles:   []problem.Files{{Input: "1.in", Output: "1.out"}, {Input: "题.in", Output: "题.out"}},
	SampleFiles: []problem.Files{{Input: "sample-1.in", Output: "sample-1.out"}},
}

// zipOf takes pairs of a name and a text.
func zipOf(pairs ...string) File {
	var packed bytes.Buffer
	out := zip.NewWriter(&packed)
	for i := 0; i < len(pairs); i += 2 {
		w, _ := out.Create(pairs[i])
		fmt.Fprint(w, pairs[i+1])
	}
	out.Close()
	return File{Name: "mine.zip", Content: packed.Bytes()}
}

func file(name, text string) File { return File{Name: name, Content: []byte(text)} }

// unpacked describes what was packed, or why nothing was.
func unpacked(t *testing.T, packed []byte, err error) string {
	t.Helper()
	var set Set
	var texts map[string]string
	if err == nil {
		set, err = Open(packed)
	}
	if err == nil {
		texts, err = set.Texts(problem.MaxSource)
	}
	if _, refused := errors.AsType[*archive.Error](err); refused {
		return err.Error()
	}
	if err != nil {
		t.Fatal(err)
	}
	return fmt.Sprint(texts)
}

func TestAnswersArePackedAsPeopleSendThem(t *testing.T) {
	const both = "map[1.out:a 题.out:b]"
	whole := zipOf("1.out", "a", "题.out", "b")
	noise := make([]byte, MaxSize+1)
	_, _ = rand.NewChaCha8([32]byte{}).Read(noise)
	for name, c := range map[string]struct {
		sent []File
		want string
	}{
		"loose":            {[]File{file("1.out", "a"), file("题.out", "b")}, both},
		"zipped":           {[]File{whole}, both},
		"partly zipped":    {[]File{zipOf("1.out", "a"), file("题.out", "b")}, both},
		"from Windows":     {[]File{zipOf(`ans\`, "", `ans\1.OUT`, "a", "ans\\\xcc\xe2.out", "b", "Thumbs.db", "")}, both},
		"from macOS":       {[]File{zipOf("a/1.out", "a", "a/题.out", "b", "__MACOSX/a/._1.out", "x", ".DS_Store", "")}, both},
		"with the inputs":  {[]File{whole, file("1.in", ""), file("sample-1.out", "")}, both},
		"some":             {[]File{file("1.out", "")}, "map[1.out:]"},
		"misnamed":         {[]File{zipOf("1.out", "a", "题.ans", "b")}, "题.ans is not among the files that the problem asks for: 1.out, 题.out"},
		"twice":            {[]File{zipOf("old/1.out", "a", "new/1.out", "b")}, "two files named 1.out"},
		"loose and zipped": {[]File{file("1.out", "a"), whole}, "two files named 1.out"},
		"only inputs":      {[]File{file("1.in", "")}, "none of the files"},
		"nothing":          {nil, "none of the files"},
		"typed":            {[]File{file("", "a")}, "each needs its name"},
		"cut short":        {[]File{{Name: "mine.zip", Content: whole.Content[:60]}}, "mine.zip"},
		"too large":        {[]File{{Name: "1.out", Content: noise}}, "more than 16 MiB"},
	} {
		packed, err := ForTests(facts).Pack(c.sent)
		if got := unpacked(t, packed, err); !strings.Contains(got, c.want) {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
		if again, _ := ForTests(facts).Pack(c.sent); !bytes.Equal(packed, again) {
			t.Errorf("%s: packing again gave other bytes", name)
		}
	}
}

func TestARunTakesOnlyTheSamplesAnswers(t *testing.T) {
	for _, sent := range []File{zipOf("1.out", "a", "sample-1.out", "s"), file("", "s")} {
		packed, err := ForSamples(facts).Pack([]File{sent})
		if got, want := unpacked(t, packed, err), "map[sample-1.out:s]"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestAFoldersOtherFilesAreLeftAlone(t *testing.T) {
	folder := fstest.MapFS{"w/1.out": {Data: []byte("a")}, "w/inputs/题.out": {Data: []byte("b")}, "w/a.out": {}, "w/.git/1.out": {}}
	packed, err := ForTests(facts).PackFrom(folder, "w")
	if got, want := unpacked(t, packed, err), "map[1.out:a 题.out:b]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func FuzzAnyZipIsPackedOrRefused(f *testing.F) {
	f.Add(zipOf("a/1.out", "a", "题.out", strings.Repeat("b", 100)).Content)
	f.Fuzz(func(t *testing.T, content []byte) {
		packed, err := ForTests(facts).Pack([]File{{Name: "mine.zip", Content: content}})
		unpacked(t, packed, err)
		if len(packed) > len(content)+1000 {
			t.Errorf("%d bytes grew to %d", len(content), len(packed))
		}
	})
}
