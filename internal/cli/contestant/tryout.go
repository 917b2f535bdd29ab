package contestant

import (
	"context"
	"os"
	"slices"
	"sync"

	"quarry/internal/cli/console"
	"quarry/internal/cli/exit"
	"quarry/internal/cli/remote"
	"quarry/internal/result"
	"quarry/internal/web/wire"
)

// readOwnTest gives nil if no input is named.
func (o *submitOptions) readOwnTest(ctx context.Context, out *console.Console) (*wire.OwnTest, error) {
	if o.inputPath == "" {
		if o.expectedPath != "" {
			return nil, remote.Fail("usage", out.Say("cli.needs_input"))
		}
		return nil, nil
	}
	raw, err := readInput(ctx, out, o.inputPath)
	if err != nil {
		return nil, err
	}
	input, err := o.encoding.Data(out, o.inputPath, raw)
	if err != nil {
		return nil, err
	}
	if o.expectedPath == "" {
		return &wire.OwnTest{Input: input}, nil
	}

	raw, err = readFile(out, o.expectedPath)
	if err != nil {
		return nil, err
	}
	expected, err := o.encoding.Data(out, o.expectedPath, raw)
	if err != nil {
		return nil, err
	}
	return &wire.OwnTest{Input: input, Expected: expected}, nil
}

func readInput(ctx context.Context, out *console.Console, path string) ([]byte, error) {
	if path != "-" {
		return readFile(out, path)
	}
	return readInterruptibly(ctx, func() ([]byte, error) { return readBounded(out, path, os.Stdin) })
}

// try runs a program on the user's own test, or if that is nil on the samples.
func try(ctx context.Context, s *remote.Session, prog program, own *wire.OwnTest) error {
	// The run is announced as soon as the site has taken it, by when it may be done.
	announceOnce := sync.OnceFunc(func() { announce(s, s.Say("cli.trial"), prog) })
	run, err := s.Client.Run(ctx, prog.draft(), own, func(status string) {
		announceOnce()
		s.Status(s.Say("status." + status))
	})
	if err != nil {
		return err
	}
	announceOnce()
	if run.Result == nil || run.Error != "" {
		return remote.Fail(string(result.JudgeError), s.Say("cli.judge_error"))
	}

	if err := s.PrintResult(run, func() { printTryout(s.Console, prog.problem, run.Result) }); err != nil {
		return err
	}
	isJudgeError := func(test wire.TriedTest) bool { return test.Verdict == result.JudgeError }
	if slices.ContainsFunc(run.Result.Tests, isJudgeError) {
		return exit.ErrUnable
	}
	return exit.FaultyIf(!passed(run.Result))
}

// passed counts a test with no verdict as passed, since the program ran to its end.
func passed(tryout *wire.Tryout) bool {
	failed := func(test wire.TriedTest) bool { return test.Verdict != result.Accepted && test.Verdict != "" }
	return tryout.Compiled && !slices.ContainsFunc(tryout.Tests, failed)
}

func printTryout(out *console.Console, p wire.Problem, tryout *wire.Tryout) {
	out.Println()
	printCompileLog(out, tryout.CompileLog, tryout.Advice)
	printAdvice(out, tryout.Advice)

	// One test is shown in full: the user's own, or the first sample that failed.
	shown := slices.IndexFunc(tryout.Tests, func(test wire.TriedTest) bool {
		return !test.Sample || test.Verdict != result.Accepted
	})
	if shown >= 0 {
		test := tryout.Tests[shown]
		if test.Sample {
			name := out.Paint(console.Bold, triedTestName(out, test, shown))
			out.Println(name, out.PaintCell(triedVerdictCell(out, test.Verdict)))
		} else {
			test.Input = "" // The user has it.
		}
		printTest(out, p, test)
		out.Println()
	}

	var rows console.Table
	for i, test := range tryout.Tests {
		if p.OutputOnly {
			rows.Add(console.Word(test.File), triedVerdictCell(out, test.Verdict))
			continue
		}
		rows.Add(
			console.Word(triedTestName(out, test, i)),
			triedVerdictCell(out, test.Verdict),
			console.Figure(formatTime(test.TimeMS)),
			console.Figure(formatMemory(test.MemoryKB)),
		)
	}
	out.PrintTable(rows)

	switch {
	case !tryout.Compiled:
		out.Println(out.PaintCell(verdictCell(out, result.CompileError)))
	case passed(tryout) && len(tryout.Tests) > 0 && tryout.Tests[0].Sample:
		out.Println(out.Say("cli.samples_pass"))
	}
}

func triedTestName(out *console.Console, test wire.TriedTest, index int) string {
	if test.File != "" {
		return test.File
	}
	if test.Sample {
		return out.Say("problem.sample", "N", index+1)
	}
	return out.Say("cli.own_input")
}

func triedVerdictCell(out *console.Console, verdict result.Verdict) console.Cell {
	switch verdict {
	case "":
		return console.Word(out.Say("cli.ran"))
	case result.Accepted:
		// "Accepted" would be taken for the verdict of a submission.
		return console.Styled(console.Green, "✓ "+out.Say("cli.right"))
	default:
		return verdictCell(out, verdict)
	}
}
