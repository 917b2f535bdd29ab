//go:build linux

package setter

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/cli/console"
	"quarry/internal/cli/exit"
	"quarry/internal/cli/host"
	"quarry/internal/problem"
	"quarry/internal/reference"
	"quarry/internal/reference/verify"
	"quarry/internal/result"
	"quarry/internal/web/wire"
)

// Verify is `quarry verify`.
func Verify() *cobra.Command {
	c := &cobra.Command{
		Use:   "verify PACKAGE",
		Short: "Build a package and check all its solutions",
		Long: `Build a package and check all its solutions.

Exits 0 if it is sound, 1 if faults were found, and 2 if it could not be checked.`,
		Example: `  quarry verify ./my-problem
  quarry verify bop0002 --mutants`,
		Args: cobra.ExactArgs(1),
	}
	o := verifyOptions{changes: addChangeFlags(c)}
	c.Flags().BoolVar(&o.asJSON, "json", false, "print the report as JSON")
	c.Flags().BoolVar(&o.mutants, "mutants", false, "also list small changes to the Go solver that no test catches")
	c.RunE = func(c *cobra.Command, args []string) error {
		o.packageName = args[0]
		return o.run(c.Context(), c.OutOrStdout())
	}
	return c
}

type verifyOptions struct {
	packageName string
	changes     changeFlags
	asJSON      bool
	mutants     bool
}

func (o *verifyOptions) run(ctx context.Context, w io.Writer) error {
	progress, erase := progressBar(os.Stderr)
	verification, err := o.verify(ctx, progress)
	erase()
	if err != nil {
		if o.asJSON {
			// A script is owed a report even now.
			return errors.Join(err, console.PrintJSON(w, failedVerification(err)))
		}
		return err
	}

	report := wire.NewVerification(verification, i18n.English)
	if !o.asJSON {
		printVerification(w, report)
	} else if err := console.PrintJSON(w, report); err != nil {
		return err
	}
	return exit.FaultyIf(!report.Sound)
}

// verify returns an error only if the package could not be checked. Its faults are in the verification.
func (o *verifyOptions) verify(ctx context.Context, progress reference.Progress) (result.Verification, error) {
	engine, err := host.OpenEngine(ctx)
	if err != nil {
		return result.Verification{}, err
	}
	defer engine.Close()
	pkg, err := o.loadPackage(ctx, engine.Data)
	if fault, ok := errors.AsType[*result.FaultError](err); ok {
		return result.NewVerification(fault.Faults, nil), nil
	}
	if err != nil {
		return result.Verification{}, err
	}

	slot, err := engine.Acquire(ctx)
	if err != nil {
		return result.Verification{}, err
	}
	defer slot.Release()
	built, verification, err := verify.Package(ctx, slot, pkg, progress)
	if err != nil {
		return result.Verification{}, err
	}
	if o.mutants && built != nil {
		verification.Mutants, err = verify.Mutate(ctx, slot, pkg, built, progress)
		if err != nil {
			return result.Verification{}, err
		}
	}
	return verification, nil
}

func (o *verifyOptions) loadPackage(ctx context.Context, cache *blob.Cache) (*problem.Package, error) {
	changes, err := o.changes.read(cache)
	if err != nil {
		return nil, err
	}
	return loadPackage(ctx, cache, o.packageName, changes)
}

// progressBar draws only on a terminal.
func progressBar(f *os.File) (progress reference.Progress, erase func()) {
	const (
		barWidth  = 24
		clearLine = "\r\x1b[K"
	)
	columns, _, err := term.GetSize(int(f.Fd()))
	if err != nil {
		return reference.Quietly, func() {}
	}
	// The brackets and a space take three columns, and writing in the last one would wrap the line.
	stepWidth := max(0, columns-barWidth-4)
	progress = func(done, total int, step i18n.Message) {
		bar := console.Bar(barWidth, done, total)
		fmt.Fprintf(f, "%s%s %.*s", clearLine, bar, stepWidth, console.Sanitize(step.String()))
	}
	erase = func() { fmt.Fprint(f, clearLine) }
	return progress, erase
}
