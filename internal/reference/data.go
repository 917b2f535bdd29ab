package reference

import (
	"context"
	"io"
	"os"
	"slices"
	"strings"

	"golang.org/x/text/encoding"

	"quarry/internal/base/blob"
	"quarry/internal/base/textenc"
	"quarry/internal/result"
)

// surveyData settles which files of test data are to be converted to UTF-8, as sources are. It looks
// at them all together, since a few bytes can be valid in any encoding by chance.
func (b *builder) surveyData(context.Context) error {
	if b.DataEncoding.Raw {
		return nil
	}
	named := b.DataEncoding.Name != ""
	b.encoding = textenc.GBK
	if named {
		b.encoding = b.DataEncoding
	}
	byFit, err := b.surveyFiles()
	if err != nil {
		return err
	}
	fitting, misfits := byFit[textenc.Fits], byFit[textenc.Neither]
	if !named && len(misfits) > 0 {
		for _, name := range slices.Concat(misfits, fitting) {
			b.warnings.AddTempProse(name, "is not UTF-8, and its bytes are kept, so a program that prints the same text will differ. "+
				"In quarry.yaml, set data_encoding to its encoding, such as gbk or windows-1252, or to raw if it is not text")
		}
		return nil
	}
	for _, name := range misfits {
		b.warnings.AddTempProse(name, "is not valid as %s, so its bytes are kept", b.encoding.Name)
	}
	if named || len(fitting) > 0 {
		for _, name := range slices.Concat(fitting, byFit[textenc.Either]) {
			b.recoded[name] = true
			b.warnRecoded(name, named)
		}
	}
	return nil
}

func (b *builder) warnRecoded(name string, named bool) {
	if named {
		b.warnings.AddTempProse(name, "converted from %s to UTF-8", b.encoding.Name)
		return
	}
	b.warnings.AddTempProse(name, "converted from GBK to UTF-8, as sources are. If it is in another encoding, name that as "+
		"data_encoding in quarry.yaml; if the problem is about its bytes, set data_encoding: raw")
}

func (b *builder) surveyFiles() (map[textenc.Fit][]string, error) {
	names := slices.Clone(b.Interactions)
	for _, test := range slices.Concat(b.Tests, b.ValidOutputs) {
		names = append(names, test.DataFiles()...)
	}
	for _, test := range b.InvalidOutputs {
		names = append(names, test.InputFile, test.AnswerFile)
	}
	byFit := map[textenc.Fit][]string{}
	known := map[string]textenc.Fit{}
	for i, name := range names {
		b.progress(i, len(names), result.Say("reference.reading_data"))
		f, err := openWithin(b.FS, name, maxInput)
		if isFault(err) {
			continue // building the test reports it
		} else if err != nil {
			return nil, err
		}
		place := placeOf(f, name)
		f.Close()
		if _, seen := known[place]; !seen {
			known[place], err = b.encoding.Survey(func() (io.ReadCloser, error) { return b.FS.Open(name) })
			if err != nil {
				return nil, err
			}
		}
		byFit[known[place]] = append(byFit[known[place]], name)
	}
	return byFit, nil
}

// placeOf is the same for names that are links to one file.
func placeOf(f io.Reader, name string) string {
	if onDisk, ok := f.(*os.File); ok {
		return onDisk.Name()
	}
	return name
}

// ingest copies a file of test data into the cache in its clean form, and tells the setter what that changed.
func (b *builder) ingest(name string) (blob.ID, error) {
	f, err := openWithin(b.FS, name, maxInput)
	if err != nil {
		return "", err
	}
	defer f.Close()
	place := placeOf(f, name)
	if id, done := b.ingested[place]; done {
		return id, nil
	}
	var from encoding.Encoding
	if b.recoded[name] {
		from = b.encoding.Encoding
	}
	var changes []string
	id, err := b.slot.Data.Put(func(w io.Writer) (err error) {
		if b.DataEncoding.Raw {
			_, err = io.Copy(w, f)
		} else {
			changes, err = textenc.CopyDataFrom(w, f, from)
		}
		return err
	})
	if err != nil {
		return "", err
	}
	if changes == nil {
		b.ingested[place] = id
	} else { // it is read again under its other names, so that each is counted
		b.warnings.AddTempProse(name, "%s", strings.Join(changes, ", "))
	}
	return id, nil
}
