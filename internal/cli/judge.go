package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/reference"
	"quarry/internal/textenc"
	"quarry/internal/unit"
	"quarry/problems"
)

func judgeCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "judge PACKAGE SOURCE", Short: "Judge one file, with no server",
		Long: "Judge one file, with no server. PACKAGE is a folder, or a bundled problem: " + strings.Join(problems.Slugs(), ", ") +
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
	c.RunE = func(c *cobra.Command, args []string) error {
		report, err := judgeFile(c.Context(), args[0], args[1], *language, c.ErrOrStderr())
		if err != nil {
			report = judge.Failure(err.Error())
		}
		if *asJSON {
			encoder := json.NewEncoder(c.OutOrStdout())
			encoder.SetEscapeHTML(false)
			err = errors.Join(err, encoder.Encode(report))
		} else if err == nil {
			printReport(c.OutOrStdout(), report)
		}
		if err == nil && report.Verdict != judge.Accepted {
			return exitError(1)
		}
		return err
	}
	return c
}

// openPackage prefers a folder that holds a package to a bundled problem of the same name.
func openPackage(name string) (fs.FS, error) {
	if _, err := os.Stat(name + "/problem.yaml"); err != nil {
		if bundled, ok := problems.Open(name); ok {
			return bundled, nil
		}
	}
	root, err := os.OpenRoot(name) // follows no link out of the package
	if err != nil {
		return nil, fmt.Errorf("%q is neither a package's folder (%w) nor a bundled problem (%s)",
			name, errors.Unwrap(err), strings.Join(problems.Slugs(), ", "))
	}
	return root.FS(), nil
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

func judgeFile(ctx context.Context, packageName, path, language string, notices io.Writer) (report judge.Report, err error) {
	files, err := openPackage(packageName)
	if err != nil {
		return report, err
	}
	pkg, err := problem.Load(files)
	if err != nil {
		return report, fmt.Errorf("cannot load %s:\n%w", packageName, err)
	}
	source, err := readSource(path, pkg.Limits.Source)
	if err != nil {
		return report, err
	}
	engine, err := openEngine(ctx)
	if err != nil {
		return report, err
	}
	defer engine.Close()
	if language == "" {
		l, ok := engine.Languages.ForFile(path)
		if !ok {
			return report, fmt.Errorf("cannot tell the language of %s; give --lang with one of %s", path, strings.Join(engine.Languages.IDs(), ", "))
		}
		language = l.ID
	}
	slot, err := engine.Acquire(ctx)
	if err != nil {
		return report, err
	}
	defer slot.Release()
	if _, err := slot.Toolchain(ctx, language); err != nil { // before a build that may be long
		return report, err
	}
	built, warnings, err := reference.Build(ctx, slot, pkg)
	for _, warning := range warnings {
		fmt.Fprintln(notices, "warning:", warning)
	}
	if err != nil {
		return report, fmt.Errorf("cannot build %s:\n%w", packageName, err)
	}
	return slot.Judge(ctx, built, judge.Submission{Language: language, Source: source})
}

func printReport(w io.Writer, r judge.Report) {
	section := func(title, text string) {
		if text != "" {
			fmt.Fprintf(w, "%s:\n%s\n\n", title, strings.Map(withoutControls, strings.TrimRight(text, "\n")))
		}
	}
	section("Compiler messages", r.CompileLog)
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	for _, t := range r.Tests {
		fmt.Fprintf(table, "%s\t%s\t%5d ms\t%7.1f MiB\n", t.Name, t.Verdict, t.TimeMS, float64(t.MemoryKB)/1024)
	}
	table.Flush()
	if r.Verdict != judge.Accepted {
		if len(r.Tests) > 0 {
			failed := r.Tests[len(r.Tests)-1]
			fmt.Fprintf(w, "\nOn %s the program %s.\n", failed.Name, failed.Outcome)
			section("Output", failed.Output)
			section("Standard error", failed.Stderr)
		}
		fmt.Fprintln(w, r.Verdict)
		return
	}
	fmt.Fprintf(w, "\n%s %s%s  %d points, size %d", r.Verdict, strings.Repeat("★", r.Rating), strings.Repeat("☆", 3-r.Rating), r.Points, r.Size)
	if r.Par > 0 {
		fmt.Fprintf(w, ", par %d", r.Par)
	}
	if r.NextStar > 0 {
		fmt.Fprintf(w, "; size %d earns the next star", r.NextStar)
	}
	fmt.Fprintln(w)
}

// withoutControls keeps a program's output from steering the terminal.
func withoutControls(r rune) rune {
	if r != '\n' && r != '\t' && (r < ' ' || 0x7f <= r && r < 0xa0) {
		return '\ufffd'
	}
	return r
}
