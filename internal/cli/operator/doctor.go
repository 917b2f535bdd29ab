//go:build linux

package operator

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"quarry/internal/cli/exit"
	"quarry/internal/cli/host"
	"quarry/internal/judge"
	"quarry/internal/lang"
	"quarry/internal/ops/local"
)

// Doctor is `quarry doctor`.
func Doctor() *cobra.Command {
	return &cobra.Command{
		Use:   "doctor",
		Short: "Say what this host lacks, and the fix",
		Long:  "Check each thing that Quarry needs, by trying it.\n\nExits 0 if `quarry up` can run, and 1 if not.",
		Args:  cobra.NoArgs,
		RunE: func(c *cobra.Command, _ []string) error {
			d := doctor{out: c.OutOrStdout()}
			// The sandbox comes first, as opening it may start this command again.
			d.checkEngine(c.Context())
			d.checkServer("Postgres", func() (string, error) { return local.FindPostgres("") })
			d.checkServer("Redis", local.FindRedis)
			return exit.FaultyIf(d.failed)
		},
	}
}

type doctor struct {
	out    io.Writer
	failed bool
}

// print keeps further lines of the text in its column.
func (d *doctor) print(status, subject, text string) {
	label := fmt.Sprintf("%-7s %-11s ", status, subject)
	const labelWidth = 20
	fmt.Fprintln(d.out, label+strings.ReplaceAll(text, "\n", "\n"+strings.Repeat(" ", labelWidth)))
}

func (d *doctor) fail(subject string, err error) {
	d.failed = true
	d.print("FAILED", subject, err.Error())
}

func (d *doctor) checkServer(name string, find func() (path string, err error)) {
	path, err := find()
	if err != nil {
		d.fail(name, err)
		return
	}
	d.print("ok", name, path)
}

func (d *doctor) checkEngine(ctx context.Context) {
	engine, err := host.OpenEngine(ctx)
	if err != nil {
		d.fail("sandbox", err)
		return
	}
	defer engine.Close()
	d.print("ok", "sandbox", engine.Pool.Describe())
	for _, caveat := range engine.Pool.Caveats() {
		d.print("warning", "sandbox", caveat)
	}
	for _, language := range engine.Languages.Table {
		d.checkLanguage(ctx, engine, language)
	}
}

func (d *doctor) checkLanguage(ctx context.Context, engine *judge.Engine, language lang.Language) {
	toolchain, err := engine.SelfTest(ctx, language.ID)
	if err != nil {
		d.reportLanguage(language, err)
		return
	}
	d.print("ok", language.Name, toolchain.Release)
	if fix := toolchain.TraceNeeds(); fix != "" && language.Puzzles {
		const caveat = "hunts cannot look inside its programs, and so accept more wrong ones"
		d.print("warning", language.Name, caveat+"\nFix: "+fix)
	}
}

// reportLanguage lets a host do without any language but Go, with which packages are built.
func (d *doctor) reportLanguage(language lang.Language, err error) {
	if fix := fixFor(language, err); fix != "" {
		err = fmt.Errorf("%w\nFix: %s", err, fix)
	}
	optional := language.ID != "go"
	switch {
	case optional && errors.Is(err, lang.ErrNotInstalled):
		d.print("absent", language.Name, err.Error())
	case optional && errors.Is(err, lang.ErrTooOld):
		d.print("too old", language.Name, err.Error())
	default:
		d.fail(language.Name, err)
	}
}

func fixFor(language lang.Language, err error) string {
	if !errors.Is(err, lang.ErrTooOld) {
		return language.Install
	}
	upgrade := fmt.Sprintf("upgrade it to %s or later", language.MinVersion)
	if language.Install == "" {
		return upgrade
	}
	return upgrade + ": " + language.Install
}
