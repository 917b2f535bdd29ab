package judge_test

import (
	"context"
	"errors"
	"strings"
	"sync"
	"testing"
	"time"

	"quarry/internal/judge"
	"quarry/internal/lang"
	"quarry/internal/result"
	"quarry/internal/testenv"
)

// saysIfItHasAHeader is right only if it is compiled with a header of its opening.
const saysIfItHasAHeader = "#include <cstdio>\nint main() {\n" +
	"#if __has_include(\"/tmp/header.h.gch\")\nputs(\"42\");\n#endif\n}\n"

// judgeOnce holds a slot no longer than that takes.
func judgeOnce(t *testing.T, engine *judge.Engine, source string) result.Report {
	slot := testenv.Must(engine.Acquire(t.Context()))(t)
	defer slot.Release()
	return judgeText(t, slot, testenv.Problem(t, slot.Data, "", "42\n"), "cpp14", source)
}

func mostWished(engine *judge.Engine) (lang.Wish, bool) {
	return engine.Languages.Headers.MostWished(time.Now())
}

func TestAnOpeningThatHasBeenSeenIsPrecompiledInTheBackground(t *testing.T) {
	engine := testenv.Engine(t, "")
	engine.Languages.Programs = nil
	// So many misses get a core even if other tests never leave one spare.
	for range 8 {
		wantVerdict(t, judgeOnce(t, engine, saysIfItHasAHeader), result.WrongAnswer)
	}
	ctx, stop := context.WithCancel(t.Context())
	var builder sync.WaitGroup
	defer builder.Wait()
	defer stop()
	builder.Go(func() { engine.BuildHeaders(ctx) })
	testenv.Eventually(t, "the header is built", func() bool {
		_, isWished := mostWished(engine)
		return !isWished
	})
	wantVerdict(t, judgeOnce(t, engine, saysIfItHasAHeader), result.Accepted)
}

func TestBuildingAHeaderGivesWayToAProgram(t *testing.T) {
	engine := testenv.Engine(t, "")
	judgeOnce(t, engine, saysIfItHasAHeader)
	wish, _ := mostWished(engine)
	cpp, _ := engine.Languages.Find("cpp14")
	cpp.Precompile = "sleep 50"

	slot := testenv.Slot(t, engine)
	ctx, stop := context.WithCancel(t.Context())
	var contestants sync.WaitGroup
	defer contestants.Wait()
	defer stop()
	// They take every other core, and then one of them waits.
	contestants.Go(func() {
		for {
			taken, err := engine.Acquire(ctx)
			if err != nil {
				return
			}
			defer taken.Release()
		}
	})
	if err := judge.BuildUntilWanted(engine, t.Context(), slot.Box, wish); !errors.Is(err, judge.ErrNotNow) {
		t.Errorf("got %v, want the build to give way", err)
	}
	if _, ok := mostWished(engine); !ok {
		t.Error("the wish was forgotten")
	}
}

func TestRunThenSubmitAndARejudgeCompileOnce(t *testing.T) {
	t.Parallel()
	slot := testenv.Slot(t, testenv.Engine(t, ""))
	p := withPar(testenv.Problem(t, slot.Data, "19 23\n", "42\n"), 5)
	submission := judge.Submission{Language: "c", Source: []byte("// A comment, which the copy lacks.\n" + testenv.RightC)}
	c, _ := slot.Languages.Find("c")
	compile := c.Compile
	testenv.Must(slot.TryOut(t.Context(), p, submission, nil))(t)

	c.Compile = "if grep -q 'A comment' main.c; then exit 1; fi\n" + compile
	first := testenv.Must(slot.Judge(t.Context(), p, submission))(t)
	wantVerdict(t, first, result.Accepted)

	c.Compile = "echo compiled again; exit 1"
	again := testenv.Must(slot.Judge(t.Context(), p, submission))(t)
	wantVerdict(t, again, result.Accepted)
	if again.Size != first.Size || !again.SizeNote.IsZero() {
		t.Errorf("got the size %d (%s), want %d", again.Size, again.SizeNote, first.Size)
	}
	if other := judgeText(t, slot, p, "c", testenv.RightC+"\nint x;"); !strings.Contains(other.CompileLog, "compiled again") {
		t.Errorf("another source got %s, and the log %q", other.Verdict, other.CompileLog)
	}
}
