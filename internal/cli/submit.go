package cli

import (
	"context"
	"io"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"quarry/internal/cli/client"
	"quarry/internal/contest"
	"quarry/internal/problem"
	"quarry/internal/result"
)

func submitCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "submit FILE", Short: "Submit a program, and wait for its verdict", Args: arguments(1, 1),
		Long: "Submit a program, and wait for its verdict. With --run or --input it is only tried, at no cost.\n\n" +
			"The problem is the one that `quarry get` fetched into the file's folder, or else the one that the\nfile or its folder is named after.\n\n" +
			"Exits 0 if it is accepted, 1 on any other verdict, and 2 if it could not be judged.",
		Example: "  quarry submit ring.cpp\n  quarry submit a.py --problem ring --contest demo\n  quarry submit ring.cpp --run\n  quarry submit ring.cpp --input mine.in --expected mine.ans",
	}
	var want target
	c.Flags().StringVarP(&want.problem, "problem", "p", "", "the `PROBLEM` that it solves (default: guessed)")
	want.addFlags(c, "its `LANGUAGE` (default: by its extension)")
	complete(c, "problem", suggest(problemSlugs))
	run := c.Flags().BoolP("run", "r", false, "try it on the samples, and do not submit it")
	input := c.Flags().StringP("input", "i", "", "try it on this `FILE`, or with - on standard input, and do not submit it")
	expected := c.Flags().String("expected", "", "with --input: compare its output with this `FILE`")
	return remoteCommand(c, func(ctx context.Context, r *remote, args []string) error {
		source, err := r.readFile(args[0])
		if err != nil {
			return err
		}
		own, err := r.readOwnTest(ctx, *input, *expected)
		if err != nil {
			return err
		} else if err := r.connect(ctx, member); err != nil {
			return err
		}
		e, err := r.prepareEntry(ctx, args[0], want)
		if e.source = source; err != nil {
			return err
		} else if *run || c.Flags().Changed("input") {
			return r.try(ctx, e, own)
		}
		return r.submit(ctx, e, want)
	})
}

// readFile refuses only what no problem would take. The site knows this problem's limit.
func (r *remote) readFile(path string) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return r.readAll(path, f)
}

func (r *remote) readAll(name string, from io.Reader) ([]byte, error) {
	text, err := io.ReadAll(io.LimitReader(from, int64(problem.MaxSource)+1))
	if len(text) > int(problem.MaxSource) {
		return nil, r.fail("file", r.Say("cli.too_large", "Path", name, "Limit", problem.MaxSource))
	}
	return text, err
}

// entry is a program, and where it is going.
type entry struct {
	problem  client.Problem
	format   contest.Format // of its contest, if it has one
	language client.Language
	source   []byte
}

func (e entry) draft() client.Draft {
	return client.Draft{Problem: e.problem.Slug, Contest: e.problem.Contest, Language: e.language.ID, Source: e.source}
}

func (r *remote) prepareEntry(ctx context.Context, path string, want target) (e entry, err error) {
	m, err := r.readMarker(filepath.Dir(path))
	if err != nil {
		return e, err
	} else if e.problem, err = r.guessProblem(ctx, path, want, m); err != nil {
		return e, err
	}
	languages, event, err := r.rulesFor(ctx, e.problem)
	if e.format = event.Format; err != nil {
		return e, err
	} else if len(languages) == 0 {
		return e, r.fail("unknown_language", r.Say("cli.no_languages"))
	} else if want.language != "" {
		e.language, err = r.namedLanguage(languages, want.language)
		return e, err
	}
	var ok bool
	if e.language, ok = guessLanguage(languages, path, m.Language); !ok {
		return e, r.fail("unknown_language", r.Say("cli.which_language", "Path", path, "Known", idsOf(languages)))
	}
	return e, nil
}

// announce says at once what was sent where, so that a wrong guess is seen.
func (r *remote) announce(what string, e entry) {
	line := inline(what + "  " + e.problem.Title + " (" + e.problem.Slug + ") · " + e.language.Name + " · " + r.venue(e.problem.Contest))
	if r.asJSON {
		r.notice(line)
	} else {
		r.println(line)
	}
	if !e.language.Online {
		r.notice(r.Say("cli.offline", "Name", e.language.Name))
	}
}

func (r *remote) submit(ctx context.Context, e entry, want target) error {
	r.progress(r.Say("cli.sending"), 0, 0)
	receipt, err := r.Submit(ctx, e.draft())
	if client.MayPass(err) || err != nil && ctx.Err() != nil {
		failure := r.describe(ctx, err)
		return r.fail(failure.Code, failure.Message, r.Say("cli.maybe_stored", "URL", r.Page("submissions")))
	} else if err != nil {
		return err
	}
	r.announce(r.Say("cli.receipt", "ID", receipt.ID), e)
	r.warnOfContest(ctx, e.problem, want)
	s, err := r.Await(ctx, receipt.ID, r.showProgress())
	if err != nil {
		failure := r.describe(ctx, err)
		failure.ID, failure.Message = receipt.ID, failure.Message+"\n"+r.Say("cli.stored", "URL", r.Page("submissions", receipt.ID))
		return failure
	}
	status := exitIf(s.Verdict != result.Accepted)
	if s.Verdict == result.JudgeError {
		status = exitError(cannotStatus)
	}
	return r.finish(s, status, func() { r.printReport(e, s) })
}

// showProgress redraws a line on a terminal. A log gets one line for each stage.
func (r *remote) showProgress() func(client.Progress) {
	var last string
	return func(p client.Progress) {
		r.progress(p.Text, p.Done, p.Total)
		if stage := p.Status + p.Stage; r.liveWidth == 0 && stage != last {
			r.notice(inline(p.Text))
			last = stage
		}
	}
}
