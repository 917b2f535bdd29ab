package importer

import (
	"cmp"
	"maps"
	"path"
	"regexp"
	"slices"

	"quarry/internal/base/blob"
	"quarry/internal/problem"
	"quarry/internal/result"
)

// Outline is a package as the editor shows it, whatever is wrong with it.
type Outline struct {
	Package    *problem.Package
	Files      blob.Tree
	Settings   Settings
	Statements []Document
	WriteUps   []Document
	Tests      []Test
	// Places are where tests can be, in order.
	Places []string
	Groups []Group
	// HasLegacyScoring says that its groups cannot be edited as Groups, which is then empty.
	HasLegacyScoring bool
	Generators       []Generator
	Programs         []Program
	Puzzle           *PuzzleForm // nil for a classic problem
	// Faults are those that reading the package finds. A build may find more.
	Faults result.Findings
}

// Document is the file of a statement or a write-up in one language.
type Document struct {
	Language string
	Format   problem.Format
	Path     string
}

// Test is one of an Outline.
type Test struct {
	Name   string
	Sample bool
	// Input and Answer are paths. A generated test has no input, and the solver writes a missing answer.
	Input     string
	Answer    string
	Generator string
	Args      []string // the generator's
}

// Place is the folder that it is in.
func (t Test) Place() string { return path.Dir(t.Name) }

func (d *Draft) inspect() (*problem.Package, result.Findings, error) {
	return problem.Inspect(d.cache.FS(d.ctx, d.Files))
}

// Outline reads the package. That needs no test's content.
func (d *Draft) Outline() (*Outline, error) {
	pkg, faults, err := d.inspect()
	if err != nil {
		return nil, err
	}
	o := &Outline{
		Package:          pkg,
		Files:            d.Files,
		Places:           slices.Sorted(maps.Keys(d.places(pkg))),
		HasLegacyScoring: hasLegacyScoring(pkg),
		Programs:         d.listPrograms(pkg),
		Faults:           faults,
	}
	o.Statements, o.WriteUps = d.listDocuments()
	for _, test := range slices.Concat(pkg.UnjudgedSamples, pkg.Tests) {
		o.Tests = append(o.Tests, Test{
			Name:      test.Name,
			Sample:    test.Sample,
			Input:     test.InputFile,
			Answer:    test.AnswerFile,
			Generator: test.Generator,
			Args:      test.GeneratorArgs,
		})
	}
	if o.Settings, err = d.readSettings(pkg); err != nil {
		return nil, err
	}
	if o.Generators, err = d.readGenerators(); err != nil {
		return nil, err
	}
	if !o.HasLegacyScoring {
		if o.Groups, err = d.readGroups(); err != nil {
			return nil, err
		}
	}
	if pkg.Kind == problem.Puzzle {
		return o, d.outlinePuzzle(o)
	}
	return o, nil
}

func (d *Draft) outlinePuzzle(o *Outline) (err error) {
	for i, fault := range o.Faults {
		o.Faults[i].Message = inDesignersWords(fault.Message)
	}
	if o.Puzzle, err = d.readPuzzle(o.Package); err != nil || o.Package.Reference == "" {
		return err
	}
	_, err = readSignature(o.Package)
	return o.Faults.Absorb(err)
}

// FindTest returns nil if there is none of that name.
func (o *Outline) FindTest(name string) *Test {
	if i := slices.IndexFunc(o.Tests, func(test Test) bool { return test.Name == name }); i >= 0 {
		return &o.Tests[i]
	}
	return nil
}

// ProgramOf returns the program that has a path, or that a file is part of, or else nil.
func (o *Outline) ProgramOf(name string) *Program {
	isIt := func(program Program) bool { return program.Path == name || slices.Contains(program.Files, name) }
	if i := slices.IndexFunc(o.Programs, isIt); i >= 0 {
		return &o.Programs[i]
	}
	return nil
}

// StatementFolder is where a new statement goes.
func (o *Outline) StatementFolder() string {
	switch {
	case len(o.Statements) > 0:
		return path.Dir(o.Statements[0].Path)
	case o.Package.Legacy:
		return "problem_statement"
	default:
		return "statement"
	}
}

var documentPath = regexp.MustCompile(
	`^(?:(?:problem_)?statement/problem|(solution)/solution)(?:\.([a-zA-Z]{2,3}(?:[-_]\w{2,8})*))?\.(md|tex|pdf)$`)

func isDocument(name string) bool { return documentPath.MatchString(name) }

// ParseDocument reports whether a path is that of a statement or a write-up.
func ParseDocument(name string) (document Document, isWriteUp, ok bool) {
	match := documentPath.FindStringSubmatch(name)
	if match == nil {
		return Document{}, false, false
	}
	document = Document{Language: cmp.Or(match[2], "en"), Format: problem.Format(match[3]), Path: name}
	return document, match[1] != "", true
}

func (d *Draft) listDocuments() (statements, writeUps []Document) {
	for _, name := range slices.Concat(d.beneath("statement"), d.beneath("problem_statement"), d.beneath("solution")) {
		document, isWriteUp, ok := ParseDocument(name)
		if isWriteUp {
			writeUps = append(writeUps, document)
		} else if ok {
			statements = append(statements, document)
		}
	}
	return statements, writeUps
}
