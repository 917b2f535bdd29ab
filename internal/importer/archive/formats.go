package archive

import (
	"archive/tar"
	"archive/zip"
	"bufio"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"quarry/internal/base/unit"
)

// AddAny unpacks content that is a zip, tar or tar.gz, whatever its name, and otherwise adds it as a file.
func (c *Collector) AddAny(name string, content io.Reader) error {
	r := bufio.NewReader(content)
	head, _ := r.Peek(262) // an error comes again on reading
	switch starts := func(magic string) bool { return bytes.HasPrefix(head, []byte(magic)) }; {
	case starts("PK\x03\x04") || starts("PK\x05\x06"):
		return c.addZip(name, r)
	case starts("\x1f\x8b"):
		unpacked, err := gzip.NewReader(r)
		if err != nil {
			return refuse("%.200s is not a whole tar.gz: %v", name, err)
		}
		return c.addTar(name, unpacked)
	case bytes.HasSuffix(head, []byte("ustar")) && len(head) == 262:
		return c.addTar(name, r)
	case starts("Rar!") || starts("7z\xbc\xaf") || starts("\xfd7zXZ") || starts("BZh9") || starts("\x28\xb5\x2f\xfd"):
		return refuse("%.200s is a kind of archive that cannot be read; send a zip or a tar.gz", name)
	}
	return c.Add(name, r)
}

func (c *Collector) addTar(name string, content io.Reader) error {
	// Headers and padding count too, or a stream of them alone would never end.
	r := tar.NewReader(io.LimitReader(content, int64(MaxExpanded)+MaxEntries*4096))
	for {
		h, err := r.Next()
		if errors.Is(err, io.EOF) {
			// The checksum is at the very end.
			_, err := io.Copy(io.Discard, io.LimitReader(unreadable{content, name}, 1<<20))
			return err
		} else if err != nil {
			return errors.Join(refuse("%.200s is not a whole tar archive", name), err)
		}
		if err := c.count(1, unit.Bytes(h.Size), h.Name); err != nil {
			return err
		}
		switch h.Typeflag {
		case tar.TypeReg, tar.TypeGNUSparse:
			_, err = c.store(h.Name, r)
		case tar.TypeSymlink, tar.TypeLink:
			err = c.link(h.Name, h.Linkname, h.Typeflag == tar.TypeLink)
		case tar.TypeDir, tar.TypeXGlobalHeader:
		default:
			err = refuse("%.200s is a device or a pipe, not a file", h.Name)
		}
		if err != nil {
			return err
		}
	}
}

// maxDirectory bounds a zip's list of files, which the library reads into memory whole.
const maxDirectory = 16 << 20

type rationed struct {
	io.ReaderAt
	left int64
}

var errLongDirectory = refuse("the zip lists more than %d files, which is the limit", MaxEntries)

func (r *rationed) ReadAt(p []byte, offset int64) (int, error) {
	if r.left -= int64(len(p)); r.left < 0 {
		return 0, errLongDirectory
	}
	return r.ReaderAt.ReadAt(p, offset)
}

// addZip checks the sizes that the zip declares before it unpacks anything. The library holds each
// file to its declared size.
func (c *Collector) addZip(name string, content io.Reader) error {
	f, err := c.cache.Scratch()
	if err != nil {
		return err
	}
	defer f.Close()
	size, err := io.Copy(f, io.LimitReader(unreadable{content, name}, int64(MaxPacked)+1))
	if err != nil {
		return err
	} else if unit.Bytes(size) > MaxPacked {
		return refuse("%.200s is larger than the limit of %v", name, MaxPacked)
	}
	source := &rationed{f, maxDirectory}
	z, err := zip.NewReader(source, size)
	if errors.Is(err, errLongDirectory) {
		return err
	} else if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return refuse("%.200s is not a whole zip: %v", name, err)
	}
	source.left = 1 << 62
	for _, file := range z.File {
		if _, err := Clean(file.Name); err != nil {
			return err
		}
		if err := c.count(1, unit.Bytes(file.UncompressedSize64), file.Name); err != nil {
			return err
		}
	}
	for _, file := range z.File {
		if err := c.addZipped(file); err != nil {
			return err
		}
	}
	return nil
}

func (c *Collector) addZipped(file *zip.File) error {
	if file.Mode().IsDir() || bytes.HasSuffix([]byte(file.Name), []byte(`\`)) && file.UncompressedSize64 == 0 {
		return nil
	} else if file.Flags&1 != 0 {
		return refuse("%.200s is encrypted; send a zip with no password", file.Name)
	}
	r, err := file.Open()
	if err != nil {
		return refuse("%.200s cannot be unpacked: %v", file.Name, err)
	}
	defer r.Close()
	if file.Mode()&fs.ModeSymlink == 0 {
		_, err = c.store(file.Name, r)
		return err
	}
	target, err := io.ReadAll(io.LimitReader(unreadable{r, file.Name}, maxPath+1))
	if err != nil {
		return err
	}
	return c.link(file.Name, string(target), false)
}

// Walk calls file for each regular file in a folder and link for each link, by slash-separated path.
// It follows no link, and passes over or refuses what Clean does.
func Walk(dir string, file func(name string, f *os.File, size int64) error, link func(name, target string) error) error {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return err
	}
	defer root.Close()
	var walk func(folder string) error
	walk = func(folder string) error {
		listing, err := root.Open(folder)
		if err != nil {
			return err
		}
		defer listing.Close()
		entries, err := listing.ReadDir(-1)
		for _, entry := range entries {
			name := filepath.ToSlash(filepath.Join(folder, entry.Name()))
			switch clean, refusal := Clean(name); {
			case err != nil:
			case refusal != nil:
				err = refusal
			case clean == "":
			case entry.IsDir():
				err = walk(name)
			case entry.Type()&fs.ModeSymlink != 0:
				var target string
				if target, err = root.Readlink(name); err == nil {
					err = link(name, filepath.ToSlash(target))
				}
			case entry.Type().IsRegular():
				err = visit(root, name, file)
			}
		}
		return err
	}
	return walk(".")
}

func visit(root *os.Root, name string, file func(string, *os.File, int64) error) error {
	f, err := root.Open(name)
	if err != nil {
		return err
	}
	defer f.Close()
	info, err := f.Stat()
	if err != nil {
		return err
	}
	return file(name, f, info.Size())
}

// AddFolder takes all that is in a folder of the host.
func (c *Collector) AddFolder(dir string) error {
	return Walk(dir, func(name string, f *os.File, size int64) error {
		if err := c.count(1, unit.Bytes(size), name); err != nil {
			return err
		}
		_, err := c.store(name, f)
		return err
	}, func(name, target string) error {
		return errors.Join(c.count(1, 0, name), c.link(name, target, false))
	})
}

// WriteTar packs a folder, links and all.
func WriteTar(w io.Writer, dir string) error {
	packed, _ := gzip.NewWriterLevel(w, gzip.BestSpeed) // the level is valid
	t := tar.NewWriter(packed)
	err := Walk(dir, func(name string, f *os.File, size int64) error {
		if err := t.WriteHeader(&tar.Header{Name: name, Size: size, Mode: 0o644}); err != nil {
			return err
		}
		_, err := io.Copy(t, f)
		return err
	}, func(name, target string) error {
		return t.WriteHeader(&tar.Header{Name: name, Typeflag: tar.TypeSymlink, Linkname: target})
	})
	if err != nil {
		return err
	}
	return errors.Join(t.Close(), packed.Close())
}
