package reference

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

	"quarry/internal/base/blob"
	"quarry/internal/problem"
)

// addIncludes stores the files that are compiled with every submission in a language.
func (b *builder) addIncludes(context.Context) error {
	for _, language := range slices.Sorted(maps.Keys(b.Includes)) {
		include, err := b.storeInclude(language)
		if err != nil {
			return err
		}
		if b.built.Secret.Includes == nil {
			b.built.Secret.Includes = map[string]problem.Include{}
		}
		b.built.Secret.Includes[language] = include
		b.built.Included = append(b.built.Included, language)
	}
	return nil
}

func (b *builder) storeInclude(language string) (problem.Include, error) {
	files, err := b.ReadProgram(problem.Source{Path: b.Includes[language]})
	if err != nil {
		return problem.Include{}, err
	}
	include := problem.Include{Stem: b.submissionStem(language, files)}
	include.Files, err = putJSON(b.slot.Data, files.Text)
	if err != nil {
		return problem.Include{}, err
	}
	if len(files.Data) == 0 {
		return include, nil
	}
	include.Data, err = putJSON(b.slot.Data, files.Data)
	if err != nil {
		return problem.Include{}, err
	}
	return include, nil
}

// submissionStem names a submission as the first accepted solution in its language is named, since that
// is the name which an included driver imports. It is "" if there is no such solution.
func (b *builder) submissionStem(language string, included problem.ProgramFiles) string {
	for _, s := range b.Solutions {
		name := path.Base(s.Path)
		if s.Folder != "accepted" || !problem.IsPlain(name) || included.Text[name] != "" {
			continue
		}
		if own, known := b.slot.Languages.ForFile(name); known && own.ID == language {
			return strings.TrimSuffix(name, path.Ext(name))
		}
	}
	return ""
}

// addWrappings stores the text that is joined to every submission in a language.
func (b *builder) addWrappings(context.Context) error {
	for _, language := range b.Wrapped {
		before, err := b.storeText(b.Wrappings[language].Before)
		if err != nil {
			return err
		}
		after, err := b.storeText(b.Wrappings[language].After)
		if err != nil {
			return err
		}
		if b.built.Secret.Wrappings == nil {
			b.built.Secret.Wrappings = map[string]problem.Wrapping{}
		}
		b.built.Secret.Wrappings[language] = problem.Wrapping{Before: before, After: after}
	}
	return nil
}

// storeText stores an empty text for no name.
func (b *builder) storeText(name string) (blob.ID, error) {
	if name == "" {
		return b.slot.Data.PutText("")
	}
	text, err := b.ReadText(name)
	if err != nil {
		return "", err
	}
	return b.slot.Data.PutText(text)
}
