package setter

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/cli/console"
	"quarry/internal/cli/exit"
	"quarry/internal/cli/remote"
	"quarry/internal/importer"
	"quarry/internal/problem"
	"quarry/internal/result"
	"quarry/internal/web/wire"
)

// Convert is `quarry convert`.
func Convert() *cobra.Command {
	c := &cobra.Command{
		Use:   "convert SOURCE OUT",
		Short: "Convert another judge's problems to packages",
		Long: `Write each problem of SOURCE as a package in OUT/SLUG. It needs no site, and runs nothing.

SOURCE is a folder, an archive or an XML file, from Polygon, HUSTOJ (FPS), Hydro, QDUOJ, SYZOJ, UOJ, Luogu,
LemonLime or DOMjudge, or with ICPC packages or plain test data. A folder that exists is never replaced.

Exits 0 if all were converted, 1 if some were refused, and 2 if SOURCE could not be read.`,
		Example: `  quarry convert fps-export.xml problems
  quarry convert hydro.zip problems --testlib testlib.h --json`,
		Args: cobra.ExactArgs(2),
	}
	var o convertOptions
	c.Flags().BoolVar(&o.asJSON, "json", false, "print the report as JSON")
	c.Flags().StringVar(&o.testlib, "testlib", "", "the `FILE` testlib.h, for the problems that need it and lack it")
	c.RunE = func(c *cobra.Command, args []string) error {
		o.source = args[0]
		o.out = args[1]
		return o.run(c.Context(), c.OutOrStdout())
	}
	return c
}

type convertOptions struct {
	source  string
	out     string
	testlib string
	asJSON  bool
}

// conversionReport is what `quarry convert` prints.
type conversionReport struct {
	// Format is "mixed" if the problems are in several.
	Format   string             `json:"format"`
	Problems []convertedProblem `json:"problems"`
}

type convertedProblem struct {
	Slug     string      `json:"slug"`
	Title    string      `json:"title"`
	Origin   string      `json:"origin"`
	Errors   []wire.Note `json:"errors"`
	Warnings []wire.Note `json:"warnings"`
}

func (o *convertOptions) run(ctx context.Context, w io.Writer) error {
	scratch, err := os.MkdirTemp("", "quarry-convert-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch)
	cache, err := blob.Open(scratch, math.MaxInt64)
	if err != nil {
		return err
	}
	found, header, err := o.read(ctx, cache)
	if err != nil {
		return err
	}
	report := conversionReport{Format: formatOf(found)}
	refused := 0
	for i, slug := range importer.Slugs(found, remote.SlugOf(o.source)) {
		converted, err := o.convert(ctx, cache, found[i], slug, header)
		if err != nil {
			return fmt.Errorf("%s: %w", slug, err)
		}
		if len(converted.Errors) > 0 {
			refused++
		}
		report.Problems = append(report.Problems, converted)
		if !o.asJSON {
			printConverted(w, converted)
		}
	}
	if !o.asJSON {
		fmt.Fprintf(w, "\nConverted: %d. Refused: %d. Check each with `quarry verify`.\n", len(found)-refused, refused)
	} else if err := console.PrintJSON(w, report); err != nil {
		return err
	}
	return exit.FaultyIf(refused > 0)
}

// read returns the problems, and the header if one is given.
func (o *convertOptions) read(ctx context.Context, cache *blob.Cache) ([]importer.Found, blob.Tree, error) {
	var header blob.Tree
	if o.testlib != "" {
		var err error
		if header, err = readTree(cache, o.testlib); err != nil {
			return nil, nil, fmt.Errorf("--testlib: %w", err)
		}
	}
	files, err := readTree(cache, o.source)
	if err != nil {
		return nil, nil, err
	}
	found, err := importer.Find(ctx, cache, files)
	if err != nil {
		return nil, nil, err
	}
	if found[0].IsEmpty {
		return nil, nil, fmt.Errorf("%s holds no problem in any format that Quarry reads", o.source)
	}
	return found, header, nil
}

func formatOf(found []importer.Found) (format string) {
	for _, f := range found {
		if f.Format != "" && format != "" && f.Format != format {
			return "mixed"
		}
		format = cmp.Or(format, f.Format)
	}
	return format
}

// convert returns an error only for a failure of ours.
func (o *convertOptions) convert(
	ctx context.Context, cache *blob.Cache, found importer.Found, slug string, header blob.Tree,
) (convertedProblem, error) {
	var faults, warnings result.Findings
	converted := convertedProblem{Slug: slug, Origin: found.Origin}
	draft, err := found.Convert()
	if draft != nil {
		converted.Title = draft.Title
		warnings = draft.Warnings
	}
	var pkg *problem.Package
	if err == nil {
		pkg, err = draft.Complete(slug, header)
	}
	if pkg != nil {
		_, converted.Title = i18n.Pick(i18n.English, pkg.Titles)
		warnings = pkg.Warnings
		err = writePackage(ctx, cache, draft.Files, filepath.Join(o.out, slug))
	}
	if err := faults.Absorb(err); err != nil {
		return convertedProblem{}, err
	}
	findings := wire.NewVerification(result.NewVerification(faults, warnings), i18n.English)
	converted.Errors = findings.Errors
	converted.Warnings = findings.Warnings
	return converted, nil
}

// writePackage gives the folder its name only once it is whole.
func writePackage(ctx context.Context, cache *blob.Cache, files blob.Tree, dir string) error {
	if _, err := os.Lstat(dir); err == nil {
		return result.Fault(dir, i18n.Say("importer.folder_exists"))
	}
	if err := os.MkdirAll(filepath.Dir(dir), 0o755); err != nil {
		return err
	}
	unfinished, err := os.MkdirTemp(filepath.Dir(dir), ".converting-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(unfinished)
	whole := filepath.Join(unfinished, "package")
	if err := os.CopyFS(whole, cache.FS(ctx, files)); err != nil {
		return err
	}
	for name := range files {
		if !importer.IsScript(name) {
			continue
		}
		if err := os.Chmod(filepath.Join(whole, name), 0o755); err != nil {
			return err
		}
	}
	return os.Rename(whole, dir)
}

func printConverted(w io.Writer, p convertedProblem) {
	mark := "✓"
	if len(p.Errors) > 0 {
		mark = "✗"
	}
	fmt.Fprintf(w, "%s %s  %s\n", mark, p.Slug, console.Inline(p.Title))
	for _, finding := range p.Errors {
		fmt.Fprintf(w, "    error: %s\n", console.Inline(finding.File+": "+finding.Message))
	}
	for _, finding := range p.Warnings {
		fmt.Fprintf(w, "    warning: %s\n", console.Inline(finding.File+": "+finding.Message))
	}
}
