package reference

import (
	"context"
	"errors"
	"strings"

	"quarry/internal/base/i18n"
	"quarry/internal/judge"
	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/internal/result"
)

// CompileValidator stores and compiles a checker, an interactor or an input validator. One that does
// not compile is still returned beside the fault, so that it can be named.
func CompileValidator(
	ctx context.Context, slot *judge.Slot, pkg *problem.Package, s problem.Source,
) (problem.Program, *lang.Program, error) {
	program, err := storeValidator(slot, pkg, s)
	if err != nil {
		return program, nil, err
	}
	program, compiled, err := compileInSomeDialect(ctx, slot, program)
	return program, compiled, explainMissingTestlib(pkg, s, err)
}

// explainMissingTestlib replaces a program's fault, if the cause is a header that other judges supply. It
// comes after compiling, since a host may have the header among its own.
func explainMissingTestlib(pkg *problem.Package, s problem.Source, failure error) error {
	if !isFault(failure) || !strings.Contains(failure.Error(), "testlib.h: No such file") {
		return failure
	}
	files, err := pkg.ReadProgram(s)
	if err != nil || !problem.LacksTestlib(files.Text) {
		return failure
	}
	return result.Fault(s.Path, i18n.Say("reference.needs_testlib"))
}

// compileInSomeDialect tries a program that its language refuses in the language's other dialects, since an
// old one may not be valid in the newest.
func compileInSomeDialect(
	ctx context.Context, slot *judge.Slot, program problem.Program,
) (problem.Program, *lang.Program, error) {
	compiled, firstErr := slot.CompileSetterProgram(ctx, program)
	language, known := slot.Languages.Find(program.Language)
	if !isFault(firstErr) || !known {
		return program, compiled, firstErr
	}
	for _, dialect := range slot.Languages.Dialects(language)[1:] {
		other := program
		other.Language = dialect.ID
		compiled, err := slot.CompileSetterProgram(ctx, other)
		if !isFault(err) && !LacksToolchain(err) {
			return other, compiled, err
		}
	}
	return program, nil, firstErr
}

// storeValidator puts a validator's source in the cache. If it is in no language that we have, the
// program has its path beside the error.
func storeValidator(slot *judge.Slot, pkg *problem.Package, s problem.Source) (problem.Program, error) {
	files, err := pkg.ReadProgram(s)
	if err != nil {
		return problem.Program{}, err
	}
	language, sources, err := arrangeValidator(slot.Languages.Table, files)
	if err != nil {
		return problem.Program{Path: s.Path}, err
	}
	sources.Data = files.Data
	id, err := putJSON(slot.Data, sources)
	if err != nil {
		return problem.Program{}, err
	}
	return problem.Program{Path: s.Path, Language: language, Sources: id}, nil
}

// arrangeValidator lets a program's own scripts build and run it, unless it is in Go. A Go program has
// scripts only for the sake of other judges.
func arrangeValidator(table lang.Table, files problem.ProgramFiles) (string, lang.Sources, error) {
	language, sources, err := table.Arrange(files.WithoutScripts(), "", "")
	isGo := err == nil && language.ID == "go"
	if files.HasScripts() && !isGo {
		return problem.Scripted, lang.Sources{Files: files.Text}, nil
	}
	if err != nil {
		return "", lang.Sources{}, err
	}
	return language.ID, sources, nil
}

// addValidators leaves the builder with no checker if any of the programs is at fault.
func (b *builder) addValidators(ctx context.Context) error {
	b.progress(0, 1, i18n.Say("reference.compiling_validators"))
	faultsBefore := len(b.faults)
	checkers, err := b.compileValidators(ctx, b.Checker)
	if err != nil {
		return err
	}
	b.built.Secret.Checkers = checkers
	interactors, err := b.compileValidators(ctx, b.Interactor)
	if err != nil {
		return err
	}
	if len(interactors) > 0 {
		b.built.Secret.Interactor = &interactors[0]
	}
	if len(b.faults) > faultsBefore {
		return nil
	}
	b.checker, err = b.slot.Checker(ctx, b.built)
	return err
}

func (b *builder) compileValidators(ctx context.Context, v *problem.Validators) ([]problem.Program, error) {
	if v == nil {
		return nil, nil
	}
	var programs []problem.Program
	for _, source := range v.Sources {
		program, _, err := CompileValidator(ctx, b.slot, b.Package, source)
		// A language that Quarry does not know is the package's fault. One that this host lacks is not.
		if errors.Is(err, lang.ErrUnknown) {
			err = result.Fault(source.Path, i18n.Say("reference.cannot_run", "cause", err))
		}
		if err := b.faults.Absorb(err); err != nil {
			return nil, err
		}
		program.Protocol = v.Protocol
		programs = append(programs, program)
	}
	return programs, nil
}
