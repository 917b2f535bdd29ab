package api

import (
	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
	"quarry/internal/importer"
	"quarry/internal/problem"
	"quarry/internal/site/setting"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
	"quarry/internal/web/wire"
)

func newProblemDraft(
	draft setting.Draft, o *importer.Outline, sizes map[string]unit.Bytes, locale i18n.Locale,
) wire.ProblemDraft {
	document := func(d importer.Document) wire.DraftDocument {
		return wire.DraftDocument{Language: d.Language, Format: string(d.Format), Path: d.Path}
	}
	generator := func(g importer.Generator) wire.DraftGenerator { return wire.DraftGenerator(g) }
	out := wire.ProblemDraft{
		Revision:   draft.Revision,
		Base:       draft.Base,
		Kind:       string(o.Package.Kind),
		Settings:   o.Settings,
		Statements: jsonList(o.Statements, document),
		WriteUps:   jsonList(o.WriteUps, document),
		Tests:      jsonList(o.Tests, func(t importer.Test) wire.DraftTest { return wire.DraftTest(t) }),
		Places:     o.Places,
		Groups:     jsonList(o.Groups, func(g importer.Group) wire.DraftGroup { return wire.DraftGroup(g) }),
		Generators: jsonList(o.Generators, generator),
		Programs:   jsonList(o.Programs, func(p importer.Program) wire.DraftProgram { return wire.DraftProgram(p) }),
		Files:      map[string]int64{},
		Errors:     wire.NewNotes(o.Faults, locale),
		Warnings:   wire.NewNotes(o.Package.Warnings, locale),
	}
	for name, size := range sizes {
		out.Files[name] = int64(size)
	}
	if form := o.Puzzle; form != nil {
		out.Puzzle = &wire.DraftPuzzle{
			Params:    jsonList(form.Params, func(p importer.ParamForm) wire.DraftParam { return wire.DraftParam(p) }),
			Returns:   form.Returns,
			Clues:     form.Clues,
			Examples:  form.Examples,
			Probes:    form.Probes,
			Tolerance: form.Tolerance,
			Budget:    form.Budget,
			Starters:  form.Starters,
			Hints:     form.Hints,
		}
	}
	return out
}

func editOf(body wire.DraftEdit) importer.Edit {
	edit := importer.Edit{
		Settings: body.Settings,
		Write:    body.Write,
		Remove:   body.Remove,
		Program:  (*importer.NewProgram)(body.AddProgram),
		Tests: importer.TestEdits{
			Remove: body.RemoveTests,
			Add:    jsonList(body.AddTests, func(t wire.NewTest) importer.NewTest { return importer.NewTest(t) }),
			Move:   jsonList(body.MoveTests, func(m wire.TestMove) importer.TestMove { return importer.TestMove(m) }),
			Change: jsonList(body.ChangeTests, func(c wire.TestChange) importer.TestChange {
				return importer.TestChange{Name: c.Name, Input: c.Input, Answer: c.Answer}
			}),
		},
	}
	if body.Groups != nil {
		edit.Groups = new(jsonList(*body.Groups, func(g wire.DraftGroup) importer.Group { return importer.Group(g) }))
	}
	if body.Generators != nil {
		convert := func(g wire.DraftGenerator) importer.Generator { return importer.Generator(g) }
		edit.Generators = new(jsonList(*body.Generators, convert))
	}
	if form := body.Puzzle; form != nil {
		param := func(p wire.DraftParam) importer.ParamForm { return importer.ParamForm(p) }
		edit.Puzzle = &importer.PuzzleEdit{
			Params:    jsonList(form.Params, param),
			Clues:     form.Clues,
			Examples:  form.Examples,
			Probes:    form.Probes,
			Tolerance: form.Tolerance,
			Budget:    form.Budget,
			Starters:  form.Starters,
			Hints:     form.Hints,
		}
	}
	return edit
}

func newDraftRun(run store.DraftRun, locale i18n.Locale) wire.DraftRun {
	out := wire.DraftRun{
		Receipt:  wire.Receipt{ID: httpx.FormatID(run.ID), Status: string(run.Status)},
		Revision: run.Revision,
	}
	outcome := run.Outcome
	if outcome == nil {
		return out
	}
	out.Errors = wire.NewNotes(outcome.Faults, locale)
	out.Warnings = wire.NewNotes(outcome.Warnings, locale)
	out.Pars = outcome.Pars
	if outcome.Test != nil {
		out.Test = new(wire.NewTriedTest(*outcome.Test))
	}
	if outcome.Puzzle != nil {
		out.Examples = outcome.Puzzle.Examples
	}
	if outcome.Report != nil {
		out.Report = new(wire.NewReport(*outcome.Report))
	}
	return out
}

func newDraftReview(review setting.Review, locale i18n.Locale) (out wire.DraftReview) {
	if d := review.Difference; d != nil {
		changed := func(c importer.Changed) wire.Changed { return wire.Changed(c) }
		out.Difference = &wire.DraftDifference{
			AddedTests:    d.AddedTests,
			ReplacedTests: d.ReplacedTests,
			RemovedTests:  d.RemovedTests,
			MovedTests:    jsonList(d.MovedTests, changed),
			Settings:      jsonList(d.Settings, changed),
			Groups:        jsonList(d.Groups, func(c importer.GroupChange) string { return c.Name }),
			Files: jsonList(d.Files, func(c importer.FileChange) wire.Changed {
				return wire.Changed{Name: c.Path, Old: string(c.Old), New: string(c.New)}
			}),
		}
	}
	if review.Checked != nil {
		out.Version = new(newVersion(*review.Checked, locale))
	}
	out.Rejudge = wire.RejudgeNeed{
		Needed:      review.Need.Submissions > 0,
		Submissions: review.Need.Submissions,
		Aspects:     jsonList(review.Need.Aspects, func(aspect problem.Aspect) string { return string(aspect) }),
	}
	return out
}
