package archive

import (
	"archive/zip"
	"errors"
	"io"
	"io/fs"
	"math"
	"strings"

	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
)

const (
	// maxDirectory bounds a zip's list of files, which the library reads into memory whole.
	maxDirectory = 16 << 20
	// encryptedFlag is among the flags of a file in a zip.
	encryptedFlag = 1
)

// AddZip refuses content that is no zip. It checks the sizes that the zip declares before it unpacks
// anything. The library holds each file to its declared size.
func (c *Collector) AddZip(name string, content io.Reader) error {
	// A zip lists its files at its end, so it cannot be read as a stream.
	scratch, err := c.cache.Scratch()
	if err != nil {
		return err
	}
	defer scratch.Close()
	size, err := io.Copy(scratch, readUpload(name, content, MaxPacked+1))
	if err != nil {
		return err
	}
	if unit.Bytes(size) > MaxPacked {
		return refuse(i18n.Say("archive.too_large", "name", name, "limit", MaxPacked))
	}
	files, err := listZip(name, scratch, size)
	if err != nil {
		return err
	}
	for _, file := range files {
		if _, err := Clean(file.Name); err != nil {
			return err
		}
		if err := c.count(1, unit.Bytes(file.UncompressedSize64), file.Name); err != nil {
			return err
		}
	}
	for _, file := range files {
		if err := c.addZipEntry(file); err != nil {
			return err
		}
	}
	return nil
}

func listZip(name string, content io.ReaderAt, size int64) ([]*zip.File, error) {
	source := &budgetedReader{content: content, budget: maxDirectory}
	listing, err := zip.NewReader(source, size)
	if errors.Is(err, errBudgetSpent) {
		return nil, refuse(i18n.Say("archive.zip_too_many_files", "limit", MaxEntries))
	}
	// Clean has better words for an insecure path.
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, refuse(i18n.Say("archive.broken_zip", "name", name, "cause", err))
	}
	// The files' contents come through the same reader.
	source.budget = math.MaxInt64
	return listing.File, nil
}

var errBudgetSpent = errors.New("too much has been read")

// budgetedReader fails once it has been asked for more bytes than its budget.
type budgetedReader struct {
	content io.ReaderAt
	budget  int64
}

func (r *budgetedReader) ReadAt(p []byte, offset int64) (int, error) {
	r.budget -= int64(len(p))
	if r.budget < 0 {
		return 0, errBudgetSpent
	}
	return r.content.ReadAt(p, offset)
}

func (c *Collector) addZipEntry(file *zip.File) error {
	isWindowsFolder := strings.HasSuffix(file.Name, `\`) && file.UncompressedSize64 == 0
	if file.Mode().IsDir() || isWindowsFolder {
		return nil
	}
	if file.Flags&encryptedFlag != 0 {
		return refuse(i18n.Say("archive.encrypted", "name", file.Name))
	}
	content, err := file.Open()
	if err != nil {
		return refuse(i18n.Say("archive.cannot_unpack", "name", file.Name, "cause", err))
	}
	defer content.Close()
	if file.Mode()&fs.ModeSymlink == 0 {
		_, err := c.store(file.Name, content)
		return err
	}
	target, err := io.ReadAll(readUpload(file.Name, content, maxPath+1))
	if err != nil {
		return err
	}
	return c.link(file.Name, string(target), false)
}
