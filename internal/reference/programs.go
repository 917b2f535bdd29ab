package reference

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"path"
	"slices"
	"strings"

	"quarry/internal/base/blob"
	"quarry/internal/judge"
	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/internal/result"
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
	language, sources, err := table.Arrange(files.Text, problem.LanguageID(s.Language), s.Entry)
	sources.Data = files.Data
	return language, sources, err
}

// Store puts a validator's source in the cache. It may bring scripts, which a Go program has only
// for the sake of other judges.
func Store(slot *judge.Slot, pkg *problem.Package, s problem.Source) (problem.Program, error) {
	files, err := pkg.ReadProgram(s)
	if err != nil {
		return problem.Program{}, err
	}
	scripts := func(name, _ string) bool { return name == "build" || name == "run" }
	plain := maps.Clone(files.Text)
	maps.DeleteFunc(plain, scripts)
	language, sources, err := slot.Languages.Arrange(plain, "", "")
	program := problem.Program{Path: s.Path, Language: problem.Scripted}
	switch {
	case len(plain) < len(files.Text) && (err != nil || language.ID != "go"):
		sources = lang.Sources{Files: files.Text}
	case err != nil:
		return program, err
	default:
		program.Language = language.ID
	}
	sources.Data = files.Data
	program.Sources, err = putJSON(slot.Data, sources)
	return program, err
}

// CompileValidator stores and compiles one. A program that its language refuses is tried in the
// language's other dialects, since an old checker may not be valid in the newest.
func CompileValidator(
	ctx context.Context, slot *judge.Slot, pkg *problem.Package, s problem.Source,
) (problem.Program, *lang.Program, error) {
	program, err := Store(slot, pkg, s)
	if err != nil {
		return program, nil, err
	}
	compiled, firstErr := slot.CompileSetterProgram(ctx, program)
	language, known := slot.Languages.Find(program.Language)
	if !isFault(firstErr) || !known {
		return program, compiled, firstErr
	}
	for _, dialect := range slot.Languages.Dialects(language)[1:] {
		other := program
		other.Language = dialect.ID
		if compiled, err := slot.CompileSetterProgram(ctx, other); !isFault(err) && !Lacking(err) {
			return other, compiled, err
		}
	}
	return program, nil, firstErr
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

// addValidators leaves the builder with no checker if any of the programs is at fault.
func (b *builder) addValidators(ctx context.Context) (err error) {
	b.progress(0, 1, result.Say("reference.compiling_validators"))
	faultsBefore := len(b.faults)
	secret := &b.built.Secret
	if secret.Checkers, err = b.compileValidators(ctx, b.Checker); err != nil {
		return err
	}
	interactors, err := b.compileValidators(ctx, b.Interactor)
	if err != nil {
		return err
	}
	if len(interactors) > 0 {
		secret.Interactor = &interactors[0]
	}
	if len(b.faults) > faultsBefore {
		return nil
	}
	b.checker, err = b.slot.Checker(ctx, b.built)
	return err
}

func (b *builder) compileValidators(ctx context.Context, v *problem.Validators) (programs []problem.Program, err error) {
	if v == nil {
		return nil, nil
	}
	for _, source := range v.Sources {
		program, _, err := CompileValidator(ctx, b.slot, b.Package, source)
		if errors.Is(err, lang.ErrUnknown) { // a toolchain that this host lacks is no fault of the package's
			err = result.FaultTempProse(source.Path, "cannot be run: %v", err)
		}
		if err := b.faults.Absorb(err); err != nil {
			return nil, err
		}
		program.Protocol = v.Protocol
		programs = append(programs, program)
	}
	return programs, nil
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
		if include.Files, err = putJSON(b.slot.Data, files.Text); err != nil {
			return err
		}
		if len(files.Data) > 0 {
			if include.Data, err = putJSON(b.slot.Data, files.Data); err != nil {
				return err
			}
		}
		for _, s := range slices.Backward(b.Solutions) {
			name := path.Base(s.Path)
			l, known := b.slot.Languages.ForFile(name)
			if known && l.ID == id && s.Folder == "accepted" && problem.IsPlain(name) && files.Text[name] == "" {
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
