// Package reference builds a package into a problem: it runs the Go generators for inputs and the
// Go solver for expected outputs, all in the sandbox, and measures par.
//
// What a program prints is cached under its source, its toolchain, its arguments and its input, so
// building a package again runs only what has changed.
package reference

import (
	"context"
	"errors"
	"io"
	"io/fs"
	"maps"
	"slices"

	"quarry/internal/base/blob"
	"quarry/internal/base/textenc"
	"quarry/internal/base/unit"
	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/rating"
	"quarry/internal/result"
)

// Progress is told of each step before it is taken.
type Progress func(done, total int, step result.Message)

// Quietly is the Progress that nobody watches.
func Quietly(int, int, result.Message) {}

type builder struct {
	*problem.Package
	built    *problem.Problem
	slot     *judge.Slot
	progress Progress
	tools    map[string]*tool
	checker  judge.Checker
	faults   result.Findings
	warnings problem.Tally
	encoding textenc.DataEncoding // of the files in recoded
	recoded  map[string]bool
	ingested map[string]blob.ID // by the file on disk, which links may share
	Findings
}

// Findings is what a build learns that is of use in checking the package.
type Findings struct {
	// Inputs is by test, and includes the tests that the solver could not answer.
	Inputs map[string]blob.ID
	// Timed has, by path, the reports from deriving a time limit that hold under that limit too.
	Timed map[string]Run
	// Outputs are the package's examples of what a program might print.
	Outputs []Output
}

// Build returns the problem, whose files are then in the slot's cache, and warnings for the setter.
// If the package is to blame, the error is a *result.FaultError, and the problem has what could be made.
func Build(ctx context.Context, slot *judge.Slot, pkg *problem.Package, progress Progress) (*problem.Problem, result.Findings, error) {
	p, _, warnings, err := Examine(ctx, slot, pkg, progress)
	return p, warnings, err
}

// Examine is Build, with its findings.
func Examine(ctx context.Context, slot *judge.Slot, pkg *problem.Package, progress Progress) (*problem.Problem, Findings, result.Findings, error) {
	p := &problem.Problem{
		Facts:   pkg.Facts,
		Samples: []problem.Sample{},
		Measure: rating.Version,
		Secret:  problem.Secret{Scoring: pkg.Scoring, Scale: pkg.Scale, Transcript: pkg.Transcript},
	}
	b := &builder{
		Package:  pkg,
		built:    p,
		slot:     slot,
		progress: progress,
		tools:    map[string]*tool{},
		ingested: map[string]blob.ID{},
		recoded:  map[string]bool{},
		Findings: Findings{Inputs: map[string]blob.ID{}, Timed: map[string]Run{}},
	}
	for _, step := range []func(context.Context) error{
		b.checkLanguages,
		b.addDocuments,
		b.addIncludes,
		b.addValidators,
		b.surveyData,
		b.addTests,
		b.addDialogues,
		b.addOutputs,
		b.addSecrets,
		b.measurePars,
		b.deriveTimeLimit,
	} {
		if err := b.faults.Absorb(step(ctx)); err != nil {
			return nil, Findings{}, nil, err
		}
	}
	return p, b.Findings, slices.Concat(pkg.Warnings, b.warnings.Findings()), b.faults.AsError()
}

// checkLanguages names those that the package mentions and Quarry does not know.
func (b *builder) checkLanguages(context.Context) error {
	isUnknown := func(id string) bool {
		_, known := b.slot.Languages.Find(id)
		return !known && id != "default"
	}
	for _, list := range []struct {
		file string
		ids  []string
	}{
		{"problem.yaml", b.Languages},
		{"quarry.yaml", slices.Sorted(maps.Keys(b.Limits.TimeFactors))},
		{"include", slices.Sorted(maps.Keys(b.Includes))},
		{"attachments/templates", slices.Sorted(maps.Keys(b.Templates))},
	} {
		for _, id := range list.ids {
			if isUnknown(id) {
				b.warnings.AddTempProse(list.file, "Quarry has no language %.40q", id)
			}
		}
	}
	if len(b.Languages) > 0 && !slices.ContainsFunc(b.Languages, func(id string) bool { return !isUnknown(id) }) {
		b.warnings.AddTempProse("problem.yaml", "nobody can submit to the problem, since Quarry has none of its languages")
	}
	for _, id := range slices.Sorted(maps.Keys(b.Includes)) {
		if id != "default" && !isUnknown(id) && !b.Takes(id) {
			b.warnings.AddTempProse(b.Includes[id], "is for a language that the problem does not take")
		}
	}
	return nil
}

// maxDocumentFile bounds an image, a PDF or an attachment.
const maxDocumentFile = 32 * unit.MiB

func (b *builder) addDocuments(context.Context) error {
	for _, d := range []*problem.Documents{&b.built.Statement, &b.built.WriteUp} {
		d.Files = map[string]blob.ID{}
		for name, path := range d.Paths {
			id, err := Copy(b.slot.Data, b.FS, path)
			if d.Files[name] = id; b.faults.Absorb(err) != nil {
				return err
			}
		}
	}
	return nil
}

// Copy puts a file that is not a test in the cache, as it is.
func Copy(cache *blob.Cache, files fs.FS, name string) (blob.ID, error) {
	f, err := openWithin(files, name, maxDocumentFile)
	if err != nil {
		return "", err
	}
	defer f.Close()
	return cache.Put(func(w io.Writer) error { _, err := io.Copy(w, f); return err })
}

func openWithin(files fs.FS, name string, limit unit.Bytes) (fs.File, error) {
	f, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	if info, err := f.Stat(); err == nil && (info.IsDir() || unit.Bytes(info.Size()) > limit) {
		f.Close()
		return nil, result.FaultTempProse(name, "must be a file of at most %s", limit)
	}
	return f, nil
}

// addSecrets keeps what a worker needs to hunt in a puzzle, or to stress a classic problem.
func (b *builder) addSecrets(ctx context.Context) error {
	p := b.built
	if p.Kind == problem.Puzzle {
		b.progress(0, 1, result.Say("reference.drawing_inputs"))
		warnings, err := b.slot.Hunts().Build(ctx, b.Package, p)
		for _, warning := range warnings {
			b.warnings.AddTempProse(warning.File, "%s", warning.Message)
		}
		return err
	}
	if !p.Stress {
		return nil
	}
	// One input proves that the generator compiles and takes its arguments.
	trial := problem.TestSource{Test: problem.Test{Name: "stress 1 1"}, Generator: b.Generator, GeneratorArgs: []string{"1", "1"}}
	var err error
	if trial.Input, err = b.generate(ctx, trial); err == nil {
		_, err = b.solve(ctx, trial.Test)
	}
	if err == nil {
		p.Secret.Generator, p.Secret.Solver = &b.tools[b.Generator].Program, &b.tools[b.Reference].Program
	}
	return err
}

// isFault tells the setter's doing from ours.
func isFault(err error) bool {
	_, ok := errors.AsType[*result.FaultError](err)
	return ok
}
