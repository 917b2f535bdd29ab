// Package verify tells a setter whether a package is sound: it builds it, and holds each of its
// solutions to the verdict that its folder promises.
package verify

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"quarry/internal/judge"
	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/internal/rating"
	"quarry/internal/reference"
)

// Report is what came of checking a package.
type Report struct {
	Sound       bool                  `json:"sound"`
	Errors      problem.Notes         `json:"errors" nullable:"false"`
	Warnings    problem.Notes         `json:"warnings" nullable:"false"`
	TimeLimitMS int64                 `json:"time_limit_ms,omitempty"`
	Pars        map[string]rating.Par `json:"pars,omitempty"`
	Solutions   []Solution            `json:"solutions" nullable:"false"`
	Mutants     *Mutants              `json:"mutants,omitempty"`
}

// Solution is how one of the package's own programs did.
type Solution struct {
	Path       string `json:"path"`
	Language   string `json:"language"`
	AsPromised bool   `json:"as_promised"`
	// Secret marks a puzzle's reference, whose size as a submission counts Valid and Generate.
	Secret bool `json:"secret,omitempty"`
	judge.Report
}

// Progress is told of each step before it is taken.
type Progress func(done, total int, step string)

// Faulty is the report of a package that could not be loaded or built.
func Faulty(fault *problem.FaultError, warnings problem.Notes) Report {
	return Report{Errors: fault.Faults, Warnings: append(problem.Notes{}, warnings...), Solutions: []Solution{}}
}

// Package returns the built problem too, unless the build failed. An error means that we could not check.
func Package(ctx context.Context, slot *judge.Slot, pkg *problem.Package, progress Progress) (*problem.Problem, Report, error) {
	progress(0, len(pkg.Solutions)+1, "building")
	p, warnings, err := reference.Build(ctx, slot, pkg)
	if fault, ok := errors.AsType[*problem.FaultError](err); ok {
		return nil, Faulty(fault, warnings), nil
	} else if err != nil {
		return nil, Report{}, err
	}
	r := Report{
		Errors: problem.Notes{}, Warnings: append(problem.Notes{}, warnings...), Solutions: []Solution{},
		TimeLimitMS: p.Limits.Time.Milliseconds(), Pars: p.Pars,
	}
	for i, s := range pkg.Solutions {
		progress(i+1, len(pkg.Solutions)+1, s.Path)
		if err := r.check(ctx, slot, pkg, p, s); err != nil {
			return nil, r, fmt.Errorf("%s: %w", s.Path, err)
		}
	}
	r.Sound = len(r.Errors) == 0
	return p, r, nil
}

var promised = map[string][]judge.Verdict{
	"accepted":            {judge.Accepted},
	"wrong_answer":        {judge.WrongAnswer},
	"time_limit_exceeded": {judge.TimeLimit},
	"run_time_error":      {judge.RuntimeError, judge.MemoryLimit, judge.OutputLimit},
}

func (r *Report) check(ctx context.Context, slot *judge.Slot, pkg *problem.Package, p *problem.Problem, s problem.Solution) error {
	language, ok := slot.Languages.ForFile(s.Path)
	if !ok || promised[s.Folder] == nil || p.Kind == problem.Puzzle && !language.Puzzles {
		r.Warnings.Add(s.Path, "skipped: its language or its folder is not one that this problem takes")
		return nil
	}
	source, err := pkg.ReadText(s.Path)
	if err != nil {
		return err
	}
	report, err := slot.Judge(ctx, p, judge.Submission{Language: language.ID, Source: []byte(source)})
	if errors.Is(err, lang.ErrNotInstalled) {
		r.Warnings.Add(s.Path, "skipped: %v", err)
		return nil
	} else if err != nil {
		return err
	}
	result := Solution{s.Path, language.ID, slices.Contains(promised[s.Folder], report.Verdict), p.Kind == problem.Puzzle && s.Path == pkg.Reference, report}
	if r.Solutions = append(r.Solutions, result); !result.AsPromised {
		r.Errors.Add(s.Path, "is filed under %s, but gets %s", s.Folder, describe(p, report))
	}
	for _, failure := range report.SecretFailures {
		r.Warnings.Add(pkg.Reference, "%s", failure)
	}
	if p.Kind == problem.Puzzle && report.Verdict == judge.Accepted {
		took, budget := time.Duration(report.Tests[0].TimeMS)*time.Millisecond, p.Limits.Scaled(p.Puzzle.Budget, language.ID)
		if took > budget/10 {
			r.Warnings.Add(s.Path, "uses %v of the hunt's %v, which is over a tenth; raise puzzle.budget, or slower right programs will fail", took, budget)
		}
	}
	return nil
}

// describe gives a verdict with where it came from.
func describe(p *problem.Problem, report judge.Report) string {
	switch {
	case report.Verdict == judge.Accepted:
		return string(report.Verdict)
	case report.Verdict == judge.CompileError:
		return fmt.Sprintf("%s:\n%s", report.Verdict, report.CompileLog)
	case p.Kind == problem.Puzzle:
		return fmt.Sprintf("%s on %s", report.Verdict, p.Puzzle.Call(report.Cases[0].Row))
	}
	return fmt.Sprintf("%s on test %s", report.Verdict, report.Tests[len(report.Tests)-1].Name)
}
