package archive

import (
	"archive/tar"
	"compress/gzip"
	"errors"
	"io"
	"os"

	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
)

// maxTar allows for headers and padding. They count too, or a stream of them alone would never end.
const maxTar = MaxExpanded + MaxEntries*4*unit.KiB

func (c *Collector) addTarGz(name string, content io.Reader) error {
	unpacked, err := gzip.NewReader(content)
	if err != nil {
		return Refuse(i18n.Say("archive.broken_tar_gz", "name", name, "cause", err))
	}
	return c.addTar(name, unpacked)
}

func (c *Collector) addTar(name string, content io.Reader) error {
	r := tar.NewReader(io.LimitReader(content, int64(maxTar)))
	for {
		header, err := r.Next()
		if errors.Is(err, io.EOF) {
			break
		}
		if err != nil {
			return errors.Join(Refuse(i18n.Say("archive.broken_tar", "name", name)), err)
		}
		if err := c.addTarEntry(header, r); err != nil {
			return err
		}
	}
	// gzip checks its checksum only when the stream is read to the very end.
	_, err := io.Copy(io.Discard, readUpload(name, content, unit.MiB))
	return err
}

func (c *Collector) addTarEntry(header *tar.Header, content io.Reader) error {
	if err := c.count(1, unit.Bytes(header.Size), header.Name); err != nil {
		return err
	}
	switch header.Typeflag {
	case tar.TypeReg, tar.TypeGNUSparse:
		_, err := c.store(header.Name, content)
		return err
	case tar.TypeSymlink, tar.TypeLink:
		return c.link(header.Name, header.Linkname, header.Typeflag == tar.TypeLink)
	case tar.TypeDir, tar.TypeXGlobalHeader:
		return nil
	}
	return Refuse(i18n.Say("archive.special_file", "name", header.Name))
}

// WriteTar packs a folder, links and all, as a tar.gz.
func WriteTar(w io.Writer, dir string) error {
	packed, err := gzip.NewWriterLevel(w, gzip.BestSpeed)
	if err != nil {
		return err
	}
	out := tar.NewWriter(packed)
	writeFile := func(name string, f *os.File, size int64) error {
		if err := out.WriteHeader(&tar.Header{Name: name, Size: size, Mode: 0o644}); err != nil {
			return err
		}
		_, err := io.Copy(out, f)
		return err
	}
	writeLink := func(name, target string) error {
		return out.WriteHeader(&tar.Header{Name: name, Typeflag: tar.TypeSymlink, Linkname: target})
	}
	if err := Walk(dir, writeFile, writeLink); err != nil {
		return err
	}
	if err := out.Close(); err != nil {
		return err
	}
	return packed.Close()
}
