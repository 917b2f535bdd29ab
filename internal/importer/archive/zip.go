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
	// directoryPerFile bounds a zip's list of files, which the library reads into memory whole. It is in bytes.
	directoryPerFile = 336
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
		return Refuse(i18n.Say("archive.too_large", "name", name, "limit", MaxPacked))
	}
	files, err := ListZip(name, scratch, size, MaxEntries)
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

// ListZip returns a zip's entries, whose names are yet to be cleaned. It stops reading a list that is longer than
// that of so many files would be.
func ListZip(name string, content io.ReaderAt, size int64, maxFiles int) ([]*zip.File, error) {
	source := &budgetedReader{content: content, budget: int64(maxFiles) * directoryPerFile}
	listing, err := zip.NewReader(source, size)
	if errors.Is(err, errBudgetSpent) {
		return nil, Refuse(i18n.Say("archive.zip_too_many_files", "limit", maxFiles))
	}
	// Clean has better words for an insecure path.
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return nil, Refuse(i18n.Say("archive.broken_zip", "name", name, "cause", err))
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

// IsFolder reports whether a zip's entry is one.
func IsFolder(file *zip.File) bool {
	isWindowsFolder := strings.HasSuffix(file.Name, `\`) && file.UncompressedSize64 == 0
	return file.Mode().IsDir() || isWindowsFolder
}

// OpenEntry says why it cannot in an *Error.
func OpenEntry(file *zip.File) (io.ReadCloser, error) {
	if file.Flags&encryptedFlag != 0 {
		return nil, Refuse(i18n.Say("archive.encrypted", "name", file.Name))
	}
	content, err := file.Open()
	if err != nil {
		return nil, Refuse(i18n.Say("archive.cannot_unpack", "name", file.Name, "cause", err))
	}
	return content, nil
}

func (c *Collector) addZipEntry(file *zip.File) error {
	if IsFolder(file) {
		return nil
	}
	content, err := OpenEntry(file)
	if err != nil {
		return err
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
