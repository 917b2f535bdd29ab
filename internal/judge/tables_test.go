package judge

import (
	"os"
	"slices"
	"strings"
	"testing"

	"quarry/internal/base/textenc"
	"quarry/internal/problem"
	"quarry/internal/sandbox"
)

func TestEachProblemFindsItsKind(t *testing.T) {
	if _, ok := kindOf(&problem.Problem{Facts: problem.Facts{Kind: problem.Puzzle}}).(puzzleKind); !ok {
		t.Error("a puzzle is not hunted")
	}
	batch, err := kindOf(&problem.Problem{}).newRunner(t.Context(), nil, &problem.Problem{})
	if r, ok := batch.(*batchRunner); err != nil || !ok {
		t.Errorf("a plain problem got %T and %v, want the batch runner", batch, err)
	} else if _, streams := r.checker.(streamingChecker); !streams {
		t.Errorf("a plain problem's outputs are stored for %T, and not compared as they come", r.checker)
	}
	// Only the interactive runner looks at the interactor, and so notices its protocol.
	interactive := &problem.Problem{Secret: problem.Secret{Interactor: &problem.Program{Protocol: "unheard-of"}}}
	_, err = kindOf(interactive).newRunner(t.Context(), nil, interactive)
	if err == nil || !strings.Contains(err.Error(), `unknown protocol "unheard-of"`) {
		t.Errorf("an interactor of an unknown protocol got %v", err)
	}
}

func TestEachConventionCallsItsCheckerInItsOwnWay(t *testing.T) {
	const icpcCall = "check /dev/fd/3 /dev/fd/4 " + sandbox.OutDir + "/ case_sensitive --group"
	test := problem.Test{ValidatorArgs: []string{"case_sensitive", "--group"}}
	output := new(os.File)
	for _, c := range []struct {
		protocol problem.Protocol
		call     string
		onStdin  bool
	}{
		{"", icpcCall, true},
		{problem.ICPC, icpcCall, true},
		{problem.Testlib, "check /dev/fd/3 /dev/fd/5 /dev/fd/4 --group", false},
	} {
		convention, err := conventionOf(problem.Program{Protocol: c.protocol})
		if err != nil {
			t.Fatal(err)
		}
		spec := convention.callChecker(sandbox.Spec{Argv: []string{"check"}}, openTest{Test: test}, output)
		if got := strings.Join(spec.Argv, " "); got != c.call {
			t.Errorf("%q: got %s, want %s", c.protocol, got, c.call)
		}
		if (spec.Stdin == output) != c.onStdin || slices.Contains(spec.Files, output) == c.onStdin {
			t.Errorf("%q: the output is not handed over once, on standard input: %t", c.protocol, c.onStdin)
		}
	}
}

func TestEachConventionReadsItsOwnDecisions(t *testing.T) {
	type files = map[string]string
	for _, c := range []struct {
		protocol problem.Protocol
		status   int
		stderr   string
		files    files
		want     string
	}{
		{problem.ICPC, 42, "", nil, "passes"},
		{problem.ICPC, 43, "", nil, "refused"},
		{problem.ICPC, 0, "ok", nil, "broken"},
		{problem.ICPC, 42, "", files{multiplierFile: "0.5"}, "partly"},
		{problem.ICPC, 42, "", files{multiplierFile: "1.5"}, "broken"},
		{problem.ICPC, 42, "", files{multiplierFile: "1", scoreFile: "1"}, "broken"},
		{problem.Testlib, 0, "ok 3 numbers", nil, "passes"},
		{problem.Testlib, 1, "wrong answer", nil, "refused"},
		{problem.Testlib, 7, "points 0.5", nil, "partly"},
		{problem.Testlib, 0, "partially correct (0)", nil, "refused"},
		{problem.Testlib, 3, "FAIL no answer", nil, "broken"},
		{problem.Testlib, 1, "Traceback (most recent call last):", nil, "broken"},
	} {
		exit := validatorExit{
			Usage:  sandbox.Usage{ExitCode: c.status},
			stderr: &textenc.Excerpt{Keep: stderrKept},
			files:  c.files,
		}
		if _, err := exit.stderr.Write([]byte(c.stderr)); err != nil {
			t.Fatal(err)
		}
		decision, err := conventions[c.protocol].decide(exit)
		got := "refused"
		switch {
		case err != nil:
			got = "broken"
		case decision.Passes():
			got = "passes"
		case decision.Accepted:
			got = "partly"
		}
		if got != c.want {
			t.Errorf("%+v: got %s", c, got)
		}
	}
}
