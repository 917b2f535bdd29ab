package reference

import (
	"cmp"
	"context"
	"io"
	"path"
	"strings"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/base/textenc"
	"quarry/internal/problem"
)

const (
	// sampleExcerpt is how many bytes are shown of each end of a sample.
	sampleExcerpt = 8 << 10
	maxSamples    = 30
)

// addUnjudgedSamples asks the solver only for an answer that is missing. Such samples are often abridged, or
// typed by hand, so nothing is held to them.
func (b *builder) addUnjudgedSamples(ctx context.Context) (err error) {
	for _, source := range b.UnjudgedSamples {
		test := source.Test
		test.Input, err = b.ingest(source.InputFile)
		if err != nil {
			return err
		}
		test.Answer, err = b.suppliedAnswer(source)
		if err != nil {
			return err
		}
		if test.Answer == "" {
			test.Answer, err = b.solve(ctx, test)
			if err != nil {
				return err
			}
		}
		b.built.UnjudgedSamples = append(b.built.UnjudgedSamples, test)
		if err := b.showSample(ctx, source, test); err != nil {
			return err
		}
	}
	return nil
}

// showSample adds a test to the statement, if it is a sample with no dialogue to stand for it.
func (b *builder) showSample(ctx context.Context, source problem.TestSource, test problem.Test) error {
	shownAnswer := cmp.Or(source.ShownAnswer, source.OutputFile)
	switch {
	case !test.Sample || source.HasDialogue:
		return nil
	case b.Interactive && (source.ShownInput == "" || shownAnswer == ""):
		b.warnings.Add(source.File(), i18n.Say("reference.sample_for_interactor_only"))
		return nil
	case b.MultiPass && shownAnswer == "" && test.Answer == blob.Sum(nil):
		b.warnings.Add(source.File(), i18n.Say("reference.sample_of_passes_without_answer"))
		return nil
	case !b.hasRoomToShow(source.File()):
		return nil
	}
	input, err := b.shownText(ctx, source.ShownInput, test.Input)
	if err != nil {
		return err
	}
	output, err := b.shownText(ctx, shownAnswer, test.Answer)
	if err != nil {
		return err
	}
	b.built.Samples = append(b.built.Samples, problem.Sample{Name: test.Name, Input: input, Output: output})
	return nil
}

// hasRoomToShow warns if there is none.
func (b *builder) hasRoomToShow(file string) bool {
	if len(b.built.Samples) < maxSamples {
		return true
	}
	b.warnings.Add(file, i18n.Say("reference.too_many_samples", "limit", maxSamples))
	return false
}

// shownText is what the statement shows for a file of a sample's: the stand-in if there is one, and
// otherwise the file itself.
func (b *builder) shownText(ctx context.Context, standIn string, own blob.ID) (string, error) {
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
		text, err := b.shownText(ctx, name, "")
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
	if _, err := io.Copy(&excerpt, f); err != nil {
		return "", err
	}
	return excerpt.String(), nil
}
