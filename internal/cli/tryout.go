package cli

import (
	"context"
	"os"

	"quarry/internal/base/textenc"
	"quarry/internal/cli/client"
	"quarry/internal/result"
)

// readOwnTest gives nil if no input is named.
func (r *remote) readOwnTest(ctx context.Context, inputPath, expectedPath string) (_ *result.OwnTest, err error) {
	var input, expected []byte
	switch {
	case inputPath == "" && expectedPath != "":
		return nil, r.fail("usage", r.Say("cli.needs_input"))
	case inputPath == "":
		return nil, nil
	case inputPath == "-":
		input, err = interruptible(ctx, func() ([]byte, error) { return r.readAll(inputPath, os.Stdin) })
	default:
		input, err = r.readFile(inputPath)
	}
	if err == nil && expectedPath != "" {
		expected, err = r.readFile(expectedPath)
	}
	return &result.OwnTest{Input: textenc.Decode(input), Expected: textenc.Decode(expected)}, err
}

func (r *remote) try(ctx context.Context, e entry, own *result.OwnTest) error {
	announced := false
	announce := func() {
		if !announced {
			r.announce(r.Say("cli.trial"), e)
		}
		announced = true
	}
	run, err := r.Run(ctx, e.draft(), own, func(status string) {
		announce()
		r.progress(r.Say("status."+status), 0, 0)
	})
	if err != nil {
		return err
	} else if announce(); run.Result == nil || run.Error != "" {
		return r.fail(string(result.JudgeError), r.Say("cli.judge_error"))
	}
	status := exitIf(!run.Result.Compiled)
	for _, t := range run.Result.Tests {
		if t.Verdict == result.JudgeError {
			status = exitError(cannotStatus)
		} else if status == nil {
			status = exitIf(t.Verdict != result.Accepted && t.Verdict != "")
		}
	}
	return r.finish(run, status, func() { r.printTryout(e.problem, run.Result, status == nil) })
}

func (r *remote) printTryout(p client.Problem, got *result.Tryout, passed bool) {
	r.println()
	r.printCompileLog(got.CompileLog, got.Advice)
	r.printAdvice(got.Advice)
	var rows table
	shown := false
	for i, t := range got.Tests {
		name, verdict := r.Say("cli.own_input"), r.verdict(t.Verdict)
		if t.Sample {
			name = r.Say("problem.sample", "N", i+1)
		} else {
			t.Input = "" // the user has it
		}
		switch t.Verdict {
		case "":
			verdict = word(r.Say("cli.ran"))
		case result.Accepted:
			verdict.text = "✓ " + r.Say("cli.right") // "Accepted" would be taken for the verdict of a submission
		}
		if rows.add(word(name), verdict, figure(timeOf(t.TestResult)), figure(memoryOf(t.TestResult))); !shown && (t.Verdict != result.Accepted || !t.Sample) {
			if t.Sample {
				r.println(r.paint(bold, name), r.painted(verdict))
			}
			r.printTest(p, t)
			r.println()
			shown = true
		}
	}
	if r.printTable(rows); !got.Compiled {
		r.println(r.painted(r.verdict(result.CompileError)))
	} else if passed && len(got.Tests) > 0 && got.Tests[0].Sample {
		r.println(r.Say("cli.samples_pass"))
	}
}
