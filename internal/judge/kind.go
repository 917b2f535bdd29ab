package judge

import (
	"context"

	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/internal/result"
)

// kind is how one kind of problem is judged.
type kind interface {
	// compile builds a submission with whatever the problem puts around it.
	compile(
		ctx context.Context, s *Slot, p *problem.Problem, toolchain *lang.Toolchain, sources lang.Sources,
	) (lang.Compilation, error)
	// judge fills in the report's verdict, score and tests. Beside a *result.FaultError it still lists
	// the tests that were run.
	judge(ctx context.Context, s *Slot, submission compiledSubmission, report *result.Report) error
	// newRunner prepares to run programs on single tests.
	newRunner(ctx context.Context, s *Slot, p *problem.Problem) (runner, error)
}

// kinds registers every kind of problem. The first row that matches is taken, and the last matches all.
var kinds = []struct {
	matches func(*problem.Problem) bool
	kind    kind
}{
	{matches: isPuzzle, kind: puzzleKind{}},
	{matches: isMultiPass, kind: testedBy(newMultiPassRunner)},
	{matches: isInteractive, kind: testedBy(newInteractiveRunner)},
	{matches: anyProblem, kind: testedBy(newBatchRunner)},
}

func anyProblem(*problem.Problem) bool { return true }

func kindOf(p *problem.Problem) kind {
	for _, row := range kinds {
		if row.matches(p) {
			return row.kind
		}
	}
	panic("the last of the kinds must match every problem")
}

// compiledSubmission is a program that is ready to be judged.
type compiledSubmission struct {
	problem   *problem.Problem
	toolchain *lang.Toolchain
	sources   lang.Sources
	program   *lang.Program
	options   Options
}
