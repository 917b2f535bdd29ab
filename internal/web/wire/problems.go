package wire

import (
	"encoding/json"

	"quarry/internal/base/unit"
	"quarry/internal/judge/compare"
	"quarry/internal/problem"
	"quarry/internal/problem/puzzle"
	"quarry/internal/rating"
)

// ProblemSummary is a problem in a list.
type ProblemSummary struct {
	Slug          string             `json:"slug"`
	Title         string             `json:"title"`
	Kind          problem.Kind       `json:"kind" enum:"classic,puzzle"`
	Version       int                `json:"version"`
	Weight        int                `json:"weight" doc:"Points per star."`
	TimeLimitMS   int64              `json:"time_limit_ms" doc:"CPU time per test, or per call of a puzzle."`
	TimeFactors   map[string]float64 `json:"time_factors,omitempty" doc:"Multiplies the time limit, by language."`
	MemoryLimitKB int64              `json:"memory_limit_kb"`
	OutputLimitKB int64              `json:"output_limit_kb"`
	SourceLimitKB int64              `json:"source_limit_kb"`
	Visibility    string             `json:"visibility" enum:"draft,private,public"`
	Interactive   bool               `json:"interactive"`
	OutputOnly    bool               `json:"output_only,omitempty" doc:"It takes answer files in place of a program."`
	InputFile     string             `json:"input_file,omitempty" doc:"The file that a program reads in place of standard input."`
	OutputFile    string             `json:"output_file,omitempty" doc:"The file that it writes in place of standard output."`
	Passes        int                `json:"passes,omitempty" doc:"The most runs on one test, if the problem is multi-pass."`
	Comparison    compare.Layout     `json:"comparison,omitempty" enum:"lines,tokens-by-line,exact" doc:"If spacing matters."`
	Wrapped       []string           `json:"wrapped,omitempty" doc:"Languages in which the setter's code is joined to a submission."`
	TestLimits    *LimitRange        `json:"test_limits,omitempty" doc:"If tests have limits of their own."`
	Scored        bool               `json:"scored"`
	MaxScore      unit.Score         `json:"max_score" doc:"0 if there is no bound."`
	Rating        int                `json:"rating" doc:"The caller's best stars, or 0."`
	Tags          []string           `json:"tags" nullable:"false" doc:"Those that the caller may see. In a contest there are none."`
	HideTags      bool               `json:"hide_tags" doc:"Its tags are shown only to those who have solved it or given it up."`
	Difficulty    int                `json:"difficulty" doc:"1 to 10; 0 if it has none, and in a contest."`
	Source        string             `json:"source" doc:"Where it comes from. Empty in a contest."`
	Solvers       *int               `json:"solvers,omitempty" doc:"In a list: the people who have solved it."`
	Attempters    *int               `json:"attempters,omitempty" doc:"In a list: the people who have submitted to it."`
}

// ProblemsEdit is a change to many problems. What it leaves out stays as it is.
type ProblemsEdit struct {
	Problems   []string `json:"problems" doc:"Up to 10,000 slugs."`
	Visibility string   `json:"visibility,omitempty" enum:"public,private" doc:"Either also publishes a draft."`
	AddTags    []string `json:"add_tags,omitempty"`
	RemoveTags []string `json:"remove_tags,omitempty"`
	Difficulty *int     `json:"difficulty,omitempty" doc:"1 to 10, or 0 for the package's."`
	HideTags   *bool    `json:"hide_tags,omitempty" doc:"From those who have not solved the problem."`
}

// ProblemsEdited is what came of a ProblemsEdit.
type ProblemsEdited struct {
	Changed int              `json:"changed"`
	Skipped []SkippedProblem `json:"skipped" nullable:"false"`
}

// SkippedProblem is left wholly as it was.
type SkippedProblem struct {
	Slug   string `json:"slug"`
	Code   string `json:"code"`
	Reason string `json:"reason"`
}

// LimitRange spans the limits of a problem's tests.
type LimitRange struct {
	LeastTimeMS   int64 `json:"least_time_ms"`
	MostTimeMS    int64 `json:"most_time_ms"`
	LeastMemoryKB int64 `json:"least_memory_kb"`
	MostMemoryKB  int64 `json:"most_memory_kb"`
}

// Problem is a problem with its statement.
type Problem struct {
	ProblemSummary
	Statement      string                `json:"statement" doc:"As its setter wrote it."`
	Document       Document              `json:"document"`
	Attachments    []string              `json:"attachments,omitempty" doc:"Paths beneath the API, with the files' names not escaped."`
	AttachmentURLs []string              `json:"attachment_urls,omitempty" doc:"The same files, as addresses on the site that can be fetched as they are."`
	Inputs         string                `json:"inputs,omitempty" doc:"A zip of an output-only problem's inputs, beneath the API."`
	TestFiles      []problem.Files       `json:"test_files,omitempty" doc:"Its tests' inputs, and the answer files to submit."`
	SampleFiles    []problem.Files       `json:"sample_files,omitempty" doc:"The same for its samples, which a run checks."`
	Languages      []string              `json:"languages,omitempty" doc:"If the package takes only some."`
	Contest        string                `json:"contest,omitempty" doc:"The contest that it is read through."`
	ContestRating  int                   `json:"contest_rating,omitempty" doc:"The stars that the caller has won in that contest, if it is a hunt."`
	Samples        []problem.Sample      `json:"samples" nullable:"false"`
	Pars           map[string]rating.Par `json:"pars" doc:"By language."`
	Starters       map[string]string     `json:"starters" doc:"Source to begin with, by syntax."`
	Puzzle         *Puzzle               `json:"puzzle,omitempty"`
	Stress         bool                  `json:"stress" doc:"Whether a failing submission can be given a small failing input."`
}

// Document is a statement or an editorial, in the reader's language.
type Document struct {
	Format problem.Format `json:"format,omitempty" enum:"md,tex,pdf"`
	HTML   string         `json:"html" doc:"Sanitised. Maths is TeX in spans of the class math."`
	PDF    string         `json:"pdf,omitempty"`
}

// Puzzle is what a player is told of a puzzle.
type Puzzle struct {
	Signature string       `json:"signature"`
	Params    []Param      `json:"params" nullable:"false"`
	Returns   puzzle.Type  `json:"returns"`
	Clue      string       `json:"clue,omitempty"`
	Tolerance float64      `json:"tolerance" doc:"For doubles, absolute or relative."`
	BudgetMS  int64        `json:"budget_ms" doc:"CPU time for all calls together."`
	Probes    bool         `json:"probes" doc:"Whether you may ask for the result on your own input."`
	Hints     int          `json:"hints" doc:"How many its setter wrote."`
	Repairs   []string     `json:"repairs,omitempty" doc:"The syntaxes whose starter is the setter's code, to be repaired."`
	Examples  []puzzle.Row `json:"examples" nullable:"false"`
}

// Param is a puzzle's parameter. Each of its bounds is an inclusive pair, or absent if its type has no such bound.
type Param struct {
	Name        string          `json:"name"`
	Type        puzzle.Type     `json:"type"`
	Range       json.RawMessage `json:"range,omitempty"`
	Alphabet    string          `json:"alphabet,omitempty"`
	Length      []int           `json:"length,omitempty"`
	InnerLength []int           `json:"inner_length,omitempty"`
}

// Language is a language that submissions may use.
type Language struct {
	ID        string `json:"id"`
	Name      string `json:"name"`
	Version   string `json:"version"`
	Flags     string `json:"flags"`
	Extension string `json:"extension"`
	Syntax    string `json:"syntax" doc:"The built-in language that it is written as, for pars and starters."`
	Puzzles   bool   `json:"puzzles" doc:"Whether puzzles can be played in it."`
	Online    bool   `json:"online" doc:"If false, submissions wait for a worker."`
}
