package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"quarry/internal/base/textenc"
	"quarry/internal/base/unit"
	"quarry/internal/importer"
	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/problem/puzzle"
	"quarry/internal/reference"
	"quarry/internal/result"
	"quarry/problems"
)

func judgeCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "judge PACKAGE SOURCE", Short: "Judge one file, with no server",
		Long: "Judge one file, with no server. PACKAGE is a folder, an archive, or a bundled problem: " + strings.Join(problems.Slugs(), ", ") +
			".\n\nExits 0 if it is accepted, 1 on any other verdict, and 2 if it could not be judged.",
		Example: "  quarry judge ring bfs.cpp\n  quarry judge ./my-problem solution.txt --lang python --json",
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 {
				return errors.New("want a problem and a source file, as in `quarry judge ring bfs.cpp`")
			}
			return nil
		},
	}
	language := c.Flags().String("lang", "", "the source's language (default: by its extension)")
	asJSON := c.Flags().Bool("json", false, "print the report as JSON")
	stress := c.Flags().Bool("stress", false, "if it fails, look for a small input that it fails on")
	c.RunE = func(c *cobra.Command, args []string) error {
		j, err := judgeFile(c.Context(), args[0], args[1], *language, *stress, c.ErrOrStderr())
		if err != nil {
			j.Report = result.Failure(err.Error())
		}
		if *asJSON {
			j.Report = *j.Served()
			err = errors.Join(err, printJSON(c.OutOrStdout(), j))
		} else if err == nil {
			j.print(c.OutOrStdout())
		}
		if err == nil && j.Verdict == result.JudgeError {
			return errors.New(tame(j.Error.String()))
		} else if err == nil && j.Verdict != result.Accepted {
			return exitError(1)
		}
		return err
	}
	return c
}

// judged is what `quarry judge` prints.
type judged struct {
	result.Report
	Stress *result.Stress `json:"stress,omitempty"`
	puzzle *puzzle.Spec
}

func readSource(path string, limit unit.Bytes) ([]byte, error) {
	f, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	source, err := io.ReadAll(io.LimitReader(f, int64(limit)+1))
	switch {
	case err != nil:
		return nil, err
	case unit.Bytes(len(source)) > limit:
		return nil, fmt.Errorf("%s is larger than the problem's source limit of %s", path, limit)
	case strings.TrimSpace(textenc.Decode(source)) == "":
		return nil, fmt.Errorf("%s is empty", path)
	}
	return source, nil
}

func judgeFile(ctx context.Context, packageName, path, language string, stress bool, notices io.Writer) (report judged, err error) {
	engine, err := openEngine(ctx)
	if err != nil {
		return report, err
	}
	defer engine.Close()
	pkg, err := loadPackage(ctx, engine.Data, packageName, importer.Changes{})
	if _, faulty := errors.AsType[*result.FaultError](err); faulty {
		return report, fmt.Errorf("cannot load %s:\n%w", packageName, err)
	} else if err != nil {
		return report, err
	}
	if stress && !pkg.Stress && pkg.Kind != problem.Puzzle {
		return report, fmt.Errorf("--stress needs a package with a stress generator in its quarry.yaml, and %s has none", packageName)
	}
	source, err := readSource(path, pkg.Limits.Source)
	if err != nil {
		return report, err
	}
	if language == "" {
		l, ok := engine.Languages.ForFile(path)
		if !ok {
			return report, fmt.Errorf("cannot tell the language of %s; give --lang with one of %s", path, strings.Join(engine.Languages.IDs(), ", "))
		}
		language = l.ID
	}
	if l, known := engine.Languages.Find(language); known && !pkg.Takes(l.ID, l.Syntax) {
		return report, fmt.Errorf("the problem takes only %s", strings.Join(pkg.Languages, ", "))
	}
	slot, err := engine.Acquire(ctx)
	if err != nil {
		return report, err
	}
	defer slot.Release()
	if _, err := slot.Toolchain(ctx, language); err != nil { // before a build that may be long
		return report, err
	}
	built, warnings, err := reference.Build(ctx, slot, pkg, reference.Quietly)
	for _, warning := range warnings {
		fmt.Fprintln(notices, "warning:", tame(warning.String()))
	}
	if err != nil {
		return report, fmt.Errorf("cannot build %s:\n%w", packageName, err)
	}
	submission := judge.Submission{Language: language, Source: source}
	report.puzzle = built.Puzzle
	if report.Report, err = slot.Judge(ctx, built, submission); err == nil && stress && built.Stress && report.Verdict.FailedATest() {
		report.Stress = new(result.Stress)
		*report.Stress, err = slot.Stress(ctx, built, submission)
	}
	return report, err
}
