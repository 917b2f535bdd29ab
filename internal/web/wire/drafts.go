package wire

import (
	"time"

	"quarry/internal/problem"
	"quarry/internal/problem/puzzle"
	"quarry/internal/rating"
)

// DraftStart is the body that starts a problem's draft, and makes the problem if its slug is free.
type DraftStart struct {
	Kind     string `json:"kind,omitempty" enum:"classic,puzzle" doc:"Starts from a blank problem of this kind."`
	Title    string `json:"title,omitempty" maxLength:"100"`
	From     int    `json:"from,omitempty" minimum:"1" doc:"With no kind, the version to start from. By default the newest that has not failed."`
	Revision int64  `json:"revision,omitempty" doc:"That of the draft to replace, if there is one."`
}

// DraftSaved says what came of a change to a draft.
type DraftSaved struct {
	Revision int64    `json:"revision"`
	Made     []string `json:"made" nullable:"false" doc:"The names of the tests, or the paths of the files, for which it chose a place."`
	LeftOut  []string `json:"left_out,omitempty" doc:"Files that were sent among tests, and are not named as tests are."`
}

// ProblemDraft is the package that a problem's setters are writing.
type ProblemDraft struct {
	Revision   int64             `json:"revision"`
	Base       int               `json:"base" doc:"The version that it began from or last made, or 0."`
	Kind       string            `json:"kind" enum:"classic,puzzle"`
	Settings   map[string]string `json:"settings" doc:"Every setting with its present value, as a form has it."`
	Statements []DraftDocument   `json:"statements" nullable:"false"`
	WriteUps   []DraftDocument   `json:"write_ups" nullable:"false"`
	Tests      []DraftTest       `json:"tests" nullable:"false"`
	Places     []string          `json:"places" nullable:"false" doc:"Where tests can be: sample, secret, and the groups."`
	Groups     []DraftGroup      `json:"groups" nullable:"false"`
	Generators []DraftGenerator  `json:"generators" nullable:"false"`
	Programs   []DraftProgram    `json:"programs" nullable:"false"`
	Puzzle     *DraftPuzzle      `json:"puzzle,omitempty"`
	Files      map[string]int64  `json:"files" doc:"The size of each, by its path. GET it at files/PATH beneath the draft."`
	Errors     []Note            `json:"errors" nullable:"false" doc:"What reading the package finds. A check may find more."`
	Warnings   []Note            `json:"warnings" nullable:"false"`
}

// DraftDocument is the file of a statement or a write-up in one language.
type DraftDocument struct {
	Language string `json:"language"`
	Format   string `json:"format" enum:"md,tex,pdf"`
	Path     string `json:"path"`
}

// DraftTest is a test of a draft.
type DraftTest struct {
	Name      string   `json:"name"`
	Sample    bool     `json:"sample"`
	Input     string   `json:"input,omitempty" doc:"Its path. A generated test has none."`
	Answer    string   `json:"answer,omitempty" doc:"Its path. With none, the solver writes it."`
	Generator string   `json:"generator,omitempty"`
	Args      []string `json:"args,omitempty"`
}

// DraftGroup is a scored folder of secret tests.
type DraftGroup struct {
	Name        string   `json:"name"`
	Was         string   `json:"was,omitempty" doc:"Renames the group that has this name."`
	Score       string   `json:"score" doc:"A decimal number."`
	Aggregation string   `json:"aggregation,omitempty" doc:"pass-fail, which is the default; or sum, min, max or mul."`
	Requires    []string `json:"requires,omitempty" doc:"Groups whose names come earlier, or sample."`
}

// DraftGenerator is the secret tests that one program makes with some arguments.
type DraftGenerator struct {
	Place   string   `json:"place"`
	Name    string   `json:"name"`
	Program string   `json:"program"`
	Args    []string `json:"args,omitempty"`
	Seeds   int      `json:"seeds" doc:"With 0, there is one test, and no seed follows the arguments."`
}

// DraftProgram is one of a draft's.
type DraftProgram struct {
	Role  string   `json:"role" doc:"solver, generator, validator, checker, interactor, or a solution's folder."`
	Path  string   `json:"path"`
	Files []string `json:"files" nullable:"false"`
}

// DraftPuzzle is a puzzle's definition. What is empty has its default.
type DraftPuzzle struct {
	Params    []DraftParam      `json:"params,omitempty" doc:"They follow the secret's signature."`
	Returns   string            `json:"returns,omitempty"`
	Clues     map[string]string `json:"clues,omitempty" doc:"By language."`
	Examples  []string          `json:"examples,omitempty" doc:"A call's arguments each, with commas between them."`
	Probes    bool              `json:"probes,omitempty"`
	Tolerance string            `json:"tolerance,omitempty"`
	Budget    string            `json:"budget,omitempty"`
	Starters  map[string]string `json:"starters,omitempty" doc:"The sources that players begin from, by syntax."`
	Hints     []problem.Hint    `json:"hints,omitempty" doc:"Each is by language."`
}

// DraftParam has the least and the most of each bound, as texts.
type DraftParam struct {
	Name        string    `json:"name"`
	Type        string    `json:"type,omitempty" readOnly:"true"`
	Range       [2]string `json:"range,omitzero"`
	Length      [2]string `json:"length,omitzero"`
	InnerLength [2]string `json:"inner_length,omitzero"`
	Alphabet    string    `json:"alphabet,omitempty"`
}

// DraftEdit is the body that changes a draft, whole or not at all. What is left out stays as it is.
type DraftEdit struct {
	Revision    int64             `json:"revision,omitempty" doc:"The one that you read. The edit is refused if it would alter a file that has changed since, and counts once if it is sent twice."`
	Settings    map[string]string `json:"settings,omitempty"`
	Write       map[string]string `json:"write,omitempty" doc:"Texts by their paths."`
	Remove      []string          `json:"remove,omitempty" doc:"The paths of files and folders."`
	AddProgram  *NewProgram       `json:"add_program,omitempty"`
	Groups      *[]DraftGroup     `json:"groups,omitempty" doc:"All that there are to be."`
	Generators  *[]DraftGenerator `json:"generators,omitempty" doc:"All that there are to be."`
	AddTests    []NewTest         `json:"add_tests,omitempty"`
	ChangeTests []TestChange      `json:"change_tests,omitempty"`
	MoveTests   []TestMove        `json:"move_tests,omitempty"`
	RemoveTests []string          `json:"remove_tests,omitempty"`
	Puzzle      *PuzzleEdit       `json:"puzzle,omitempty"`
}

// PuzzleEdit changes a DraftPuzzle. What is left out stays as it is.
type PuzzleEdit struct {
	Params    []DraftParam      `json:"params,omitempty" doc:"Each replaces all the bounds of the parameter that has its name."`
	Clues     map[string]string `json:"clues,omitempty" doc:"By language. An empty one is removed."`
	Examples  []string          `json:"examples,omitempty" doc:"All that there are to be."`
	Probes    *bool             `json:"probes,omitempty"`
	Tolerance *string           `json:"tolerance,omitempty"`
	Budget    *string           `json:"budget,omitempty"`
	Starters  map[string]string `json:"starters,omitempty" doc:"Sources by syntax. An empty one is removed."`
	Hints     []problem.Hint    `json:"hints,omitzero" doc:"All that there are to be, each by language."`
}

// NewProgram is one to add to a draft.
type NewProgram struct {
	Role string `json:"role"`
	Name string `json:"name,omitempty" doc:"Its file's, which gives its language."`
	Text string `json:"text,omitempty" doc:"By default a small example, where there is one."`
}

// NewTest is one to add to a draft. It never replaces another.
type NewTest struct {
	Place  string `json:"place"`
	Name   string `json:"name,omitempty" doc:"By default the next number."`
	Input  string `json:"input"`
	Answer string `json:"answer,omitempty" doc:"Without it, the solver writes the answer."`
}

// TestChange replaces a test's input, its answer, or both.
type TestChange struct {
	Name   string  `json:"name"`
	Input  *string `json:"input,omitempty" doc:"It drops the old answer."`
	Answer *string `json:"answer,omitempty" doc:"If it is empty, the solver writes the answer."`
}

// TestMove takes tests to another place.
type TestMove struct {
	Names []string `json:"names"`
	Place string   `json:"place"`
}

// DraftChange is one that has been made to a draft.
type DraftChange struct {
	Revision  int64     `json:"revision"`
	User      string    `json:"user,omitempty"`
	CreatedAt time.Time `json:"created_at"`
	Files     []string  `json:"files" nullable:"false" doc:"The first five that it changed."`
	FileCount int       `json:"file_count"`
}

// DraftRestoration is the body that makes a draft as it was.
type DraftRestoration struct {
	To       int64 `json:"to" minimum:"1" doc:"The earlier revision."`
	Revision int64 `json:"revision,omitempty" doc:"As in an edit."`
}

// DraftPreview is a statement or a write-up as its readers will see it.
type DraftPreview struct {
	HTML     string   `json:"html"`
	Warnings []string `json:"warnings" nullable:"false"`
}

// DraftRunRequest is something to try of a draft.
type DraftRunRequest struct {
	Program  string   `json:"program,omitempty" doc:"Its path; by default the solver's. For a puzzle, a solution to judge."`
	Test     string   `json:"test,omitempty" doc:"The name of the test to run it on, in place of input."`
	Input    string   `json:"input,omitempty"`
	Answer   string   `json:"answer,omitempty" doc:"By default the solver's."`
	Output   string   `json:"output,omitempty" doc:"For a checker to decide on."`
	Args     []string `json:"args,omitempty" doc:"For a generator."`
	Language string   `json:"language,omitempty" doc:"With source, plays a puzzle as a contestant would."`
	Source   string   `json:"source,omitempty"`
}

// DraftRun has the rest once it is done.
type DraftRun struct {
	Receipt
	Revision int64                 `json:"revision"`
	Errors   []Note                `json:"errors,omitempty"`
	Warnings []Note                `json:"warnings,omitempty"`
	Test     *TriedTest            `json:"test,omitempty" doc:"What the program did. A validator's or a checker's decision is its verdict."`
	Examples []puzzle.Row          `json:"examples,omitempty"`
	Pars     map[string]rating.Par `json:"pars,omitempty"`
	Report   *Report               `json:"report,omitempty" doc:"On a program that played a puzzle."`
}

// DraftReview is what a setter should know before they publish a draft.
type DraftReview struct {
	Difference *DraftDifference `json:"difference,omitempty" doc:"From the published version, if there is one."`
	Version    *Version         `json:"version,omitempty" doc:"The one that has the draft's files, once it has been checked."`
	Rejudge    RejudgeNeed      `json:"rejudge" doc:"On that version once it is ready, and until then on the published one."`
}

// RejudgeNeed says whether results could change.
type RejudgeNeed struct {
	Needed      bool     `json:"needed"`
	Submissions int      `json:"submissions"`
	Aspects     []string `json:"aspects" nullable:"false" doc:"What differs: tests, limits, judging, scoring or stars."`
}

// DraftDifference is what a draft has that the published version has not.
type DraftDifference struct {
	AddedTests    []string  `json:"added_tests,omitempty"`
	ReplacedTests []string  `json:"replaced_tests,omitempty"`
	RemovedTests  []string  `json:"removed_tests,omitempty"`
	MovedTests    []Changed `json:"moved_tests,omitempty"`
	Settings      []Changed `json:"settings,omitempty"`
	Groups        []string  `json:"groups,omitempty" doc:"Those that were added, changed or removed."`
	Files         []Changed `json:"files,omitempty" doc:"All but tests' inputs and answers, with their SHA-256 on each side that has them."`
}

// Changed is something that has another value.
type Changed struct {
	Name string `json:"name"`
	Old  string `json:"old"`
	New  string `json:"new"`
}
