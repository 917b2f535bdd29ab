package reference

import (
	"context"
	"io"
	"os"
	"slices"

	"golang.org/x/text/encoding"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/base/textenc"
)

// surveyData settles which files of test data are to be converted to UTF-8, as sources are. It looks
// at them all together, since a few bytes can be valid in any encoding by chance.
func (b *builder) surveyData(context.Context) error {
	if b.DataEncoding.Raw {
		b.built.Secret.RawAnswers = b.OutputOnly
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
	fitting := byFit[textenc.Fits]
	misfits := byFit[textenc.Neither]
	b.built.Secret.RawAnswers = b.OutputOnly && len(misfits) > 0
	if !named && len(misfits) > 0 {
		for _, name := range slices.Concat(misfits, fitting) {
			b.warnings.Add(name, i18n.Say("reference.data_not_utf8"))
		}
		return nil
	}
	for _, name := range misfits {
		b.warnings.Add(name, i18n.Say("reference.data_not_in_encoding", "encoding", b.encoding.Name))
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
		b.warnings.Add(name, i18n.Say("reference.data_converted", "encoding", b.encoding.Name))
		return
	}
	b.warnings.Add(name, i18n.Say("reference.data_converted_from_gbk"))
}

// surveyFiles sorts the files of test data by how they fit the builder's encoding.
func (b *builder) surveyFiles() (map[textenc.Fit][]string, error) {
	names := b.dataFiles()
	byFit := map[textenc.Fit][]string{}
	fitByPlace := map[string]textenc.Fit{}
	step := i18n.Say("reference.reading_data")
	for i, name := range names {
		b.progress(i, len(names), step)
		f, err := openWithin(b.FS, name, maxInput)
		if isFault(err) {
			continue // Building the test reports it.
		}
		if err != nil {
			return nil, err
		}
		place := placeOf(f, name)
		f.Close()
		fit, seen := fitByPlace[place]
		if !seen {
			fit, err = b.encoding.Survey(func() (io.ReadCloser, error) { return b.FS.Open(name) })
			if err != nil {
				return nil, err
			}
			fitByPlace[place] = fit
		}
		byFit[fit] = append(byFit[fit], name)
	}
	return byFit, nil
}

// dataFiles leaves out the inputs and outputs that are meant to be invalid, which are taken as they are.
func (b *builder) dataFiles() []string {
	names := slices.Clone(b.Interactions)
	for _, test := range slices.Concat(b.UnjudgedSamples, b.Tests, b.ValidOutputs) {
		names = append(names, test.DataFiles()...)
	}
	for _, test := range b.InvalidOutputs {
		names = append(names, test.InputFile, test.AnswerFile)
	}
	return names
}

// placeOf identifies a file, and is the same for names that are links to one file.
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
	var changes []i18n.Message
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
	if len(changes) > 0 {
		// It is not remembered, so that it is read again under its other names and each is counted.
		b.warnings.Add(name, i18n.Join(", ", changes...))
		return id, nil
	}
	b.ingested[place] = id
	return id, nil
}
