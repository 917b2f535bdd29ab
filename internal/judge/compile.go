package judge

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/internal/result"
)

// Compile builds a program with whatever its problem puts around it.
func (s *Slot) Compile(
	ctx context.Context, p *problem.Problem, toolchain *lang.Toolchain, sources lang.Sources,
) (lang.Compilation, error) {
	s.GiveWay()
	return kindOf(p).compile(ctx, s, p, toolchain, sources)
}

// newTesterFromSource returns a Tester for a program that has compiled before.
func (s *Slot) newTesterFromSource(
	ctx context.Context, p *problem.Problem, toolchain *lang.Toolchain, sources lang.Sources,
) (*Tester, error) {
	compiled, err := s.Compile(ctx, p, toolchain, sources)
	if err != nil {
		return nil, err
	}
	if compiled.Program == nil {
		return nil, fmt.Errorf("the program no longer compiles: %.500s", compiled.Log)
	}
	return s.Tester(ctx, p, compiled.Program)
}

// WithSettersCode joins a problem's wrapping to a program, and lays its included files over the program's own.
func (s *Slot) WithSettersCode(
	ctx context.Context, p *problem.Problem, language *lang.Language, own lang.Sources,
) (lang.Sources, error) {
	wrapping := cmp.Or(p.Secret.Wrappings[language.ID], p.Secret.Wrappings[language.Syntax])
	if wrapping == (problem.Wrapping{}) {
		return s.withIncludes(ctx, p, language, own)
	}
	before, err := s.Data.Text(ctx, wrapping.Before)
	if err != nil {
		return lang.Sources{}, err
	}
	after, err := s.Data.Text(ctx, wrapping.After)
	if err != nil {
		return lang.Sources{}, err
	}
	return s.withIncludes(ctx, p, language, language.Wrap(own, before, after))
}

func (s *Slot) withIncludes(
	ctx context.Context, p *problem.Problem, language *lang.Language, own lang.Sources,
) (lang.Sources, error) {
	includes := p.Secret.Includes
	include := cmp.Or(includes[language.ID], includes[language.Syntax], includes["default"])
	if include.Files == "" {
		return own, nil
	}
	var included lang.Sources
	if err := s.readJSON(ctx, include.Files, &included.Files); err != nil {
		return lang.Sources{}, err
	}
	if include.Data != "" {
		if err := s.readJSON(ctx, include.Data, &included.Data); err != nil {
			return lang.Sources{}, err
		}
	}
	return language.Overlay(own, included, cmp.Or(include.Stem, "solution")), nil
}

// CompileSetterProgram compiles one of a setter's programs, or finds it in the cache. If it does not compile,
// the error is a *result.FaultError.
func (s *Slot) CompileSetterProgram(ctx context.Context, program problem.Program) (*lang.Program, error) {
	s.GiveWay()
	var sources lang.Sources
	if err := s.readJSON(ctx, program.Sources, &sources); err != nil {
		return nil, fmt.Errorf("%s: %w", program.Path, err)
	}
	toolchain, err := s.setterToolchain(ctx, program.Language)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", program.Path, err)
	}
	// The slot's own container may hold a contestant's program.
	box, err := s.Neighbour()
	if err != nil {
		return nil, err
	}
	compiled, err := toolchain.CompileKept(ctx, box, s.Data, sources)
	if err != nil {
		return nil, err
	}
	if compiled.Program == nil {
		return nil, result.Fault(program.Path, i18n.Say("judge.does_not_compile", "log", compiled.Log))
	}
	return compiled.Program, nil
}

func (s *Slot) setterToolchain(ctx context.Context, language string) (*lang.Toolchain, error) {
	if language == problem.Scripted {
		return lang.Scripts(problem.Scripted), nil
	}
	return s.Toolchain(ctx, language)
}

func (s *Slot) readJSON(ctx context.Context, id blob.ID, into any) error {
	text, err := s.Data.Text(ctx, id)
	if err != nil {
		return err
	}
	return json.Unmarshal([]byte(text), into)
}
