package reference

import (
	"encoding/json"
	"io"
	"io/fs"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
	"quarry/internal/result"
)

// maxDocumentFile bounds an image, a PDF or an attachment.
const maxDocumentFile = 32 * unit.MiB

// CopyFile puts a file in the cache as it is, with none of the cleaning that test data gets.
func CopyFile(cache *blob.Cache, files fs.FS, name string) (blob.ID, error) {
	f, err := openWithin(files, name, maxDocumentFile)
	if err != nil {
		return "", err
	}
	defer f.Close()
	return cache.Put(func(w io.Writer) error {
		_, err := io.Copy(w, f)
		return err
	})
}

func readWithin(files fs.FS, name string, limit unit.Bytes) ([]byte, error) {
	f, err := openWithin(files, name, limit)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return io.ReadAll(f)
}

// openWithin returns a fault for a folder, or for a file that is larger than the limit.
func openWithin(files fs.FS, name string, limit unit.Bytes) (fs.File, error) {
	f, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	info, err := f.Stat()
	if err != nil {
		f.Close()
		return nil, err
	}
	if info.IsDir() || unit.Bytes(info.Size()) > limit {
		f.Close()
		return nil, result.Fault(name, i18n.Say("reference.file_too_large", "limit", limit))
	}
	return f, nil
}

func putJSON(cache *blob.Cache, v any) (blob.ID, error) {
	text, err := json.Marshal(v)
	if err != nil {
		return "", err
	}
	return cache.PutText(string(text))
}
