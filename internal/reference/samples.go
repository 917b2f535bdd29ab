package reference

import (
	"cmp"
	"context"
	"io"
	"path"
	"strings"

	"quarry/internal/base/blob"
	"quarry/internal/base/textenc"
	"quarry/internal/problem"
)

const (
	// sampleExcerpt is shown of each end of a sample.
	sampleExcerpt = 8 << 10
	maxShown      = 30 // samples
)

// showSample adds a test to the statement, if it is a sample with no dialogue to stand for it.
func (b *builder) showSample(ctx context.Context, source problem.TestSource, test problem.Test) error {
	shownAnswer := cmp.Or(source.ShownAnswer, source.OutputFile)
	switch {
	case !test.Sample || source.HasDialogue:
		return nil
	case b.Interactive && (source.ShownInput == "" || shownAnswer == ""):
		b.warnings.AddTempProse(source.File(), "is not shown, since its files are for the interactor alone; "+
			"add an .interaction, or an .in.statement and an .ans.statement")
		return nil
	case !b.hasRoomToShow(source.File()):
		return nil
	}
	input, err := b.shown(ctx, source.ShownInput, test.Input)
	if err != nil {
		return err
	}
	output, err := b.shown(ctx, shownAnswer, test.Answer)
	if err != nil {
		return err
	}
	b.built.Samples = append(b.built.Samples, problem.Sample{Name: test.Name, Input: input, Output: output})
	return nil
}

func (b *builder) hasRoomToShow(file string) bool {
	if len(b.built.Samples) < maxShown {
		return true
	}
	b.warnings.AddTempProse(file, "is not shown, since a statement has at most %d samples", maxShown)
	return false
}

// shown is the text of the file that stands for one of a sample's, or with none that of the sample's own.
func (b *builder) shown(ctx context.Context, standIn string, own blob.ID) (string, error) {
	if standIn == "" {
		return b.excerpt(ctx, own)
	}
	id, err := b.ingest(standIn)
	if err != nil {
		return "", err
	}
	return b.excerpt(ctx, id)
}

func (b *builder) addDialogues(ctx context.Context) error {
	for _, name := range b.Interactions {
		if !b.hasRoomToShow(name) {
			continue
		}
		text, err := b.shown(ctx, name, "")
		if err != nil {
			return err
		}
		stem := strings.TrimSuffix(path.Base(name), path.Ext(name))
		b.built.Samples = append(b.built.Samples, problem.Sample{Name: "sample/" + stem, Interaction: text})
	}
	return nil
}

func (b *builder) excerpt(ctx context.Context, id blob.ID) (string, error) {
	f, err := b.slot.Data.Open(ctx, id)
	if err != nil {
		return "", err
	}
	defer f.Close()
	excerpt := textenc.Excerpt{Keep: sampleExcerpt}
	_, err = io.Copy(&excerpt, f)
	return excerpt.String(), err
}
