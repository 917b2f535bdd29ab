package reference

import (
	"context"
	"maps"
	"path"
	"slices"
	"strings"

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
