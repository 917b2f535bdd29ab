package judge

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"

	"quarry/internal/base/blob"
	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/internal/result"
)

func (s *Slot) readJSON(ctx context.Context, id blob.ID, into any) error {
	text, err := s.Data.Text(ctx, id)
	if err != nil {
		return err
	}
	return json.Unmarshal([]byte(text), into)
}

// CompileSetterProgram compiles one of a setter's programs, or finds it in the cache. If it does not compile,
// the error is a *result.FaultError.
func (s *Slot) CompileSetterProgram(ctx context.Context, program problem.Program) (*lang.Program, error) {
	var sources lang.Sources
	err := s.readJSON(ctx, program.Sources, &sources)
	toolchain := lang.Scripts(problem.Scripted)
	if err == nil && program.Language != problem.Scripted {
		toolchain, err = s.Toolchain(ctx, program.Language)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", program.Path, err)
	}
	// Not in the slot's own container, which may hold a contestant's program.
	box, err := s.Neighbour()
	if err != nil {
		return nil, err
	}
	compiled, err := toolchain.CompileKept(ctx, box, s.Data, sources)
	if err == nil && compiled.Program == nil {
		err = result.FaultTempProse(program.Path, "does not compile:\n%s", compiled.Log)
	}
	return compiled.Program, err
}

// WithIncludes lays a problem's included files over a program's own.
func (s *Slot) WithIncludes(ctx context.Context, p *problem.Problem, l *lang.Language, own lang.Sources) (lang.Sources, error) {
	include := cmp.Or(p.Secret.Includes[l.ID], p.Secret.Includes[l.Syntax], p.Secret.Includes["default"])
	if include.Files == "" {
		return own, nil
	}
	var included lang.Sources
	if err := s.readJSON(ctx, include.Files, &included.Files); err != nil {
		return own, err
	}
	if include.Data != "" {
		if err := s.readJSON(ctx, include.Data, &included.Data); err != nil {
			return own, err
		}
	}
	return l.Overlay(own, included, cmp.Or(include.Stem, "solution")), nil
}

// Compile builds a program with whatever its problem puts around it.
func (s *Slot) Compile(ctx context.Context, p *problem.Problem, toolchain *lang.Toolchain, sources lang.Sources) (lang.Compilation, error) {
	if p.Kind == problem.Puzzle {
		return s.Hunts().Compile(ctx, toolchain, p.Puzzle, sources.Files[toolchain.Source])
	}
	sources, err := s.WithIncludes(ctx, p, toolchain.Language, sources)
	if err != nil {
		return lang.Compilation{}, err
	}
	compiled, err := toolchain.CompileWithin(ctx, s.Box, sources, lang.Allowance{
		Time:        p.Limits.CompileTime,
		Memory:      p.Limits.CompileMemory,
		ProgramSize: p.Limits.Memory,
	})
	if compiled.Program != nil && p.FileWriting {
		compiled.Program.AllowWriting()
	}
	return compiled, err
}
