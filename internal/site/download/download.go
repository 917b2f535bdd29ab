// Package download describes the files that the site sends.
package download

import (
	"archive/zip"
	"io"
	"time"

	"github.com/klauspost/compress/flate"

	"quarry/internal/base/sheet"
)

// File is a file to send. Write is called once, and its first byte sends the headers.
type File struct {
	Name  string
	Write func(io.Writer) error
}

// Bytes is a file that is in memory.
func Bytes(name string, content []byte) File {
	return File{Name: name, Write: func(w io.Writer) error {
		_, err := w.Write(content)
		return err
	}}
}

// Spreadsheet takes a name with no extension, and the extension xlsx or else csv.
func Spreadsheet(name, extension string, rows sheet.Rows) File {
	if extension == "xlsx" {
		return File{Name: name + ".xlsx", Write: func(w io.Writer) error { return sheet.WriteXLSX(w, rows) }}
	}
	return File{Name: name + ".csv", Write: func(w io.Writer) error { return sheet.WriteCSV(w, rows) }}
}

// Zip is an archive that fill writes as it is sent.
func Zip(name string, fill func(*zip.Writer) error) File {
	return File{Name: name, Write: func(w io.Writer) error {
		// One fast compressor serves every entry, since there may be thousands of small ones.
		compressor, err := flate.NewWriter(nil, 3)
		if err != nil {
			return err
		}
		archive := zip.NewWriter(w)
		archive.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
			compressor.Reset(w)
			return compressor, nil
		})
		if err := fill(archive); err != nil {
			return err
		}
		return archive.Close()
	}}
}

// ZipHeader is that of a compressed entry.
func ZipHeader(name string, modified time.Time) *zip.FileHeader {
	return &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: modified}
}
