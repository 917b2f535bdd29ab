package archive

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"cmp"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"quarry/internal/base/blob"
	"quarry/internal/base/unit"
)

// entry is a file, a folder if its name ends in a slash, or a link if it has a target.
type entry struct {
	name, text, target string
	claimed            unit.Bytes // a size to declare in place of the true one
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func zipped(t testing.TB, entries ...entry) []byte {
	var out bytes.Buffer
	z := zip.NewWriter(&out)
	for _, e := range entries {
		header, create := &zip.FileHeader{Name: e.name}, z.CreateHeader
		if e.target != "" {
			header.SetMode(fs.ModeSymlink)
		} else if e.claimed != 0 {
			header.UncompressedSize64, header.CompressedSize64, create = uint64(e.claimed), uint64(len(e.text)), z.CreateRaw
		}
		w, err := create(header)
		check(t, err)
		_, err = io.WriteString(w, e.text+e.target)
		check(t, err)
	}
	check(t, z.Close())
	return out.Bytes()
}

// tarred ends at the header of an entry that claims a size.
func tarred(t testing.TB, entries ...entry) []byte {
	var out bytes.Buffer
	w := tar.NewWriter(&out)
	for _, e := range entries {
		header := &tar.Header{Name: e.name, Size: cmp.Or(int64(e.claimed), int64(len(e.text))), Linkname: e.target}
		if e.target != "" {
			header.Typeflag = tar.TypeSymlink
		}
		if check(t, w.WriteHeader(header)); e.claimed != 0 {
			return out.Bytes()
		}
		_, err := io.WriteString(w, e.text)
		check(t, err)
	}
	check(t, w.Close())
	return out.Bytes()
}

func gzipped(t testing.TB, entries ...entry) []byte {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, err := w.Write(tarred(t, entries...))
	check(t, errors.Join(err, w.Close()))
	return out.Bytes()
}

var packers = map[string]func(testing.TB, ...entry) []byte{"zip": zipped, "tar": tarred, "tar.gz": gzipped}

func newCache(t testing.TB) *blob.Cache {
	cache, err := blob.Open(t.TempDir(), unit.GiB)
	check(t, err)
	return cache
}

func unpack(cache *blob.Cache, packed []byte) (blob.Tree, error) {
	c := NewCollector(cache)
	if err := c.AddAny("upload", bytes.NewReader(packed)); err != nil {
		return nil, err
	}
	return c.Tree()
}

func wantFiles(t *testing.T, what string, got blob.Tree, err error, texts map[string]string) {
	t.Helper()
	want := blob.Tree{}
	for name, text := range texts {
		want[name] = blob.Sum([]byte(text))
	}
	if err != nil || !maps.Equal(got, want) {
		t.Errorf("%s: got %.8v and error %v, want %q", what, got, err, texts)
	}
}

func wantRefusal(t *testing.T, what string, err error, want string) {
	t.Helper()
	if refusal, ok := errors.AsType[*Error](err); !ok || !strings.Contains(refusal.Cause, want) {
		t.Errorf("%s: got %v, want a refusal with %q", what, err, want)
	}
}

func TestArchivesAsPeopleMakeThemGiveTheSameFiles(t *testing.T) {
	cache := newCache(t)
	in, out := entry{name: "数据/1.in", text: "1 2"}, entry{name: "数据/1.out", text: "3"}
	for how, entries := range map[string][]entry{
		"clean":       {in, out},
		"folders":     {{name: "./"}, {name: "./数据/"}, {name: "./数据/1.in", text: "1 2"}, {name: "数据//1.out", text: "3"}},
		"backslashes": {{name: `数据\1.in`, text: "1 2"}, {name: `数据\1.out`, text: "3"}},
		"GBK":         {{name: "\xca\xfd\xbe\xdd/1.in", text: "1 2"}, {name: "\xca\xfd\xbe\xdd\\1.out", text: "3"}},
		"macOS":       {in, out, {name: "__MACOSX/数据/._1.in", text: "x"}, {name: "数据/.DS_Store"}, {name: "数据/._1.out"}, {name: "数据/Icon\r"}},
		"leftovers":   {in, out, {name: "Thumbs.db"}, {name: ".git/config"}, {name: "数据/__pycache__/x.pyc"}},
		"repeated":    {in, out, in},
	} {
		for kind, pack := range packers {
			tree, err := unpack(cache, pack(t, entries...))
			wantFiles(t, how+" "+kind, tree, err, map[string]string{in.name: in.text, out.name: out.text})
		}
	}
}

func TestLinksWithinThePackageBecomeWhatTheyPointTo(t *testing.T) {
	for kind, pack := range packers {
		tree, err := unpack(newCache(t), pack(t,
			entry{name: "a/through", target: "../c/1.in"}, entry{name: "b/1.in", target: "../g/1.in"}, entry{name: "c", target: "b"},
			entry{name: "g/1.in", text: "x"}, entry{name: ".timelimit", text: "2"}))
		wantFiles(t, kind, tree, err, map[string]string{"a/through": "x", "b/1.in": "x", "c/1.in": "x", "g/1.in": "x", ".timelimit": "2"})
	}
}

func TestAFolderGivesTheSameFilesDirectlyAndPacked(t *testing.T) {
	dir, cache := t.TempDir(), newCache(t)
	write := func(name string) error { return os.WriteFile(filepath.Join(dir, name), []byte("x"), 0o600) }
	check(t, errors.Join(os.Mkdir(dir+"/g", 0o700), write("g/a:1.in"), write(".hidden"), os.Symlink("g", dir+"/h")))
	read := func() (blob.Tree, error) {
		c := NewCollector(cache)
		if err := c.AddFolder(dir); err != nil {
			return nil, err
		}
		return c.Tree()
	}
	want := map[string]string{"g/a:1.in": "x", "h/a:1.in": "x"}
	tree, err := read()
	wantFiles(t, "directly", tree, err, want)
	var packed bytes.Buffer
	check(t, WriteTar(&packed, dir))
	tree, err = unpack(cache, packed.Bytes())
	wantFiles(t, "packed", tree, err, want)

	check(t, os.Symlink(t.TempDir(), dir+"/out"))
	_, err = read()
	wantRefusal(t, "a link to another folder", err, "the link out leaves the package")
}

func TestBadEntriesAreRefusedByName(t *testing.T) {
	cache := newCache(t)
	// Each level holds ten links to the one below.
	multiplying := func(size int) []entry {
		entries := []entry{{name: "0/x", text: strings.Repeat("x", size)}}
		for i := range 90 {
			entries = append(entries, entry{name: fmt.Sprint(i/10+1, "/", i%10), target: fmt.Sprint("../", i/10)})
		}
		return entries
	}
	for want, entries := range map[string][]entry{
		`"../x" leaves`:                   {{name: "../x"}},
		`"a/../../x" leaves`:              {{name: `a\..\..\x`}},
		`"/x" leaves`:                     {{name: "/x"}},
		`"C:/x" leaves`:                   {{name: `C:\x`}},
		"control character":               {{name: "a\x1b[2J"}},
		"longer than 512":                 {{name: strings.Repeat("a/", 300) + "x"}},
		"the link a/up leaves":            {{name: "a/up", target: "../../x"}},
		"the link root leaves":            {{name: "root", target: "/x"}},
		"the link dangling leads to no":   {{name: "dangling", target: "absent"}},
		"the link a leads to no":          {{name: "a", target: "b"}, {name: "b", target: "a"}},
		"the link d/self leads to no":     {{name: "d/self", target: "."}, {name: "d/x"}},
		"two different files named a":     {{name: "a", text: "1"}, {name: "./a", text: "2"}},
		"a is both a file and a folder":   {{name: "a"}, {name: "a/b"}},
		"there are no files":              {{name: "empty/"}},
		"big is larger than the limit of": {{name: "big", claimed: MaxFile + 1}},
		"more than 50000 files":           multiplying(1),
		"the links expand to more":        multiplying(2 << 20),
	} {
		for kind, pack := range packers {
			_, err := unpack(cache, pack(t, entries...))
			wantRefusal(t, kind, err, want)
		}
	}
}

func TestDamagedAndForeignArchivesAreRefused(t *testing.T) {
	file := entry{name: "1.in", text: strings.Repeat("123456789 ", 100)}
	z, gz := zipped(t, file), gzipped(t, file)
	encrypted, badSum := bytes.Clone(z), bytes.Clone(gz)
	encrypted[bytes.Index(z, []byte("PK\x01\x02"))+8] |= 1
	badSum[len(gz)-8]++
	var pipe bytes.Buffer
	check(t, tar.NewWriter(&pipe).WriteHeader(&tar.Header{Name: "p", Typeflag: tar.TypeFifo}))
	for _, c := range []struct {
		packed []byte
		want   string
	}{
		{z[:len(z)/2], "not a whole zip"},
		{bytes.Replace(z, []byte("123"), []byte("321"), 1), "1.in cannot be read"},
		{zipped(t, entry{name: "1.in", text: file.text, claimed: 1}), "1.in cannot be read"},
		{encrypted, "1.in is encrypted"},
		{gz[:4], "not a whole tar.gz"},
		{badSum, "cannot be read"},
		{tarred(t, file)[:600], "1.in cannot be read"},
		{pipe.Bytes(), "p is a device or a pipe"},
		{[]byte("Rar!\x1a\x07"), "send a zip or a tar.gz"},
		{[]byte("7z\xbc\xaf\x27\x1c"), "send a zip or a tar.gz"},
	} {
		_, err := unpack(newCache(t), c.packed)
		wantRefusal(t, fmt.Sprintf("%.8q", c.packed), err, c.want)
	}
}

func TestBombsAreRefusedInBoundedMemoryWithNothingUnpacked(t *testing.T) {
	many := func(n int, e entry) (entries []entry) {
		for i := range n {
			entries = append(entries, entry{name: fmt.Sprint(i, e.name), claimed: e.claimed})
		}
		return entries
	}
	for _, c := range []struct {
		packed []byte
		want   string
	}{
		{zipped(t, many(5, entry{claimed: MaxFile})...), "expand to more than the limit of 4 GiB"},
		{zipped(t, entry{name: "x", claimed: -1}), "larger than the limit"},
		{zipped(t, many(MaxEntries+1, entry{})...), "more than 50000 files"},
		{zipped(t, many(400_000, entry{})...), "more than 50000 files"},
		{gzipped(t, many(MaxEntries+1, entry{name: "/"})...), "more than 50000 files"},
	} {
		dir := t.TempDir()
		cache, err := blob.Open(dir, unit.GiB)
		check(t, err)
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err = unpack(cache, c.packed)
		runtime.ReadMemStats(&after)
		wantRefusal(t, "a bomb", err, c.want)
		kept, _ := os.ReadDir(dir)
		if allocated := unit.Bytes(after.TotalAlloc - before.TotalAlloc); allocated > 100*unit.MiB || len(kept) > 0 {
			t.Errorf("%s: allocated %d MiB in all, and kept %d files", c.want, allocated/unit.MiB, len(kept))
		}
	}
}

func FuzzAnyBytesGiveCleanPathsOrARefusal(f *testing.F) {
	for _, pack := range packers {
		f.Add(pack(f, entry{name: "a/1.in", text: "1"}, entry{name: "b", target: "a"}), `a\..\b`, "../b/1.in")
	}
	cache := newCache(f)
	f.Fuzz(func(t *testing.T, packed []byte, name, target string) {
		// Checksums keep most changes to an archive from reaching its names, so those are also given apart.
		c := NewCollector(cache)
		err := cmp.Or(c.AddAny(name, bytes.NewReader(packed)), c.link(name+"/l", target, false))
		direct, directErr := unpack(cache, packed)
		var linked blob.Tree
		if err == nil {
			linked, err = c.Tree()
		}
		for _, err := range []error{err, directErr} {
			if _, refused := errors.AsType[*Error](err); err != nil && !refused {
				t.Fatalf("got %v, which blames us", err)
			}
		}
		for _, tree := range []blob.Tree{direct, linked} {
			for name, id := range tree {
				if !fs.ValidPath(name) || name == "." || len(name) > maxPath || strings.ContainsAny(name, "\\\x00") || id == "" {
					t.Errorf("got the file %q with ID %q", name, id)
				}
			}
		}
	})
}
