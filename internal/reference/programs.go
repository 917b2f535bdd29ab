package reference

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"quarry/internal/blob"
	"quarry/internal/judge"
	"quarry/internal/lang"
	"quarry/internal/problem"
)

// Read returns one of a package's solutions. If it is in no language that we have, the error is lang.ErrUnknown.
func Read(table lang.Table, pkg *problem.Package, s problem.Source) (*lang.Language, lang.Sources, error) {
	if _, known := table.ForFile(s.Path); !known && path.Ext(s.Path) != "" && s.Language == "" && !pkg.IsFolder(s.Path) {
		return nil, lang.Sources{}, lang.ErrUnknown // and perhaps too large to read
	}
	files, err := pkg.ReadProgram(s)
	if err != nil {
		return nil, lang.Sources{}, err
	}
	return table.Arrange(files, problem.LanguageID(s.Language), s.Entry)
}

// Store puts a validator's source in the cache. It may bring scripts, which a Go program has only
// for the sake of other judges.
func Store(slot *judge.Slot, pkg *problem.Package, s problem.Source) (problem.Program, error) {
	files, err := pkg.ReadProgram(s)
	if err != nil {
		return problem.Program{}, err
	}
	scripts := func(name, _ string) bool { return name == "build" || name == "run" }
	plain := maps.Clone(files)
	maps.DeleteFunc(plain, scripts)
	language, sources, err := slot.Languages.Arrange(plain, "", "")
	program := problem.Program{Path: s.Path, Language: problem.Scripted}
	switch {
	case len(plain) < len(files) && (err != nil || language.ID != "go"):
		sources = lang.Sources{Files: files}
	case err != nil:
		return program, err
	default:
		program.Language = language.ID
	}
	program.Sources, err = putJSON(slot.Data, sources)
	return program, err
}

func putJSON(cache *blob.Cache, v any) (blob.ID, error) {
	text, err := json.Marshal(v)
	if err != nil {
		return "", err
	}
	return cache.PutText(string(text))
}

// Lacking reports whether an error means that this host has no toolchain for a program.
func Lacking(err error) bool {
	return errors.Is(err, lang.ErrUnknown) || errors.Is(err, lang.ErrNotInstalled)
}

func (b *builder) addValidators(ctx context.Context) (err error) {
	b.progress(0, 1, "compiling validators")
	sound := true
	store := func(v *problem.Validators) (programs []problem.Program) {
		for i := 0; v != nil && i < len(v.Sources) && err == nil; i++ {
			program, failure := Store(b.slot, b.Package, v.Sources[i])
			if program.Protocol = v.Protocol; failure == nil {
				_, failure = b.slot.Setters(ctx, program)
			}
			if errors.Is(failure, lang.ErrUnknown) { // a toolchain that this host lacks is no fault of the package's
				failure = problem.Fault(v.Sources[i].Path, "cannot be run: %v", failure)
			}
			programs, sound, err = append(programs, program), sound && failure == nil, b.faults.Absorb(failure)
		}
		return programs
	}
	secret := &b.built.Secret
	if secret.Checkers = store(b.Checker); b.Interactor != nil && err == nil {
		secret.Interactor = &store(b.Interactor)[0]
	}
	if err == nil && sound {
		b.checker, err = b.slot.Checker(ctx, b.built)
	}
	return err
}

// addIncludes names a submission beside a driver as the jury's first is named, since that is what
// the driver imports.
func (b *builder) addIncludes(context.Context) error {
	for _, id := range slices.Sorted(maps.Keys(b.Includes)) {
		files, err := b.ReadProgram(problem.Source{Path: b.Includes[id]})
		if err != nil {
			return err
		}
		var include problem.Include
		if include.Files, err = putJSON(b.slot.Data, files); err != nil {
			return err
		}
		for _, s := range slices.Backward(b.Solutions) {
			name := path.Base(s.Path)
			if l, ok := b.slot.Languages.ForFile(name); ok && l.ID == id && s.Folder == "accepted" && problem.IsPlain(name) && files[name] == "" {
				include.Stem = strings.TrimSuffix(name, path.Ext(name))
			}
		}
		if b.built.Secret.Includes == nil {
			b.built.Secret.Includes = map[string]problem.Include{}
		}
		b.built.Secret.Includes[id] = include
	}
	return nil
}
