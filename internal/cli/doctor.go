//go:build linux

package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/spf13/cobra"

	"quarry/internal/judge"
	"quarry/internal/lang"
	"quarry/internal/ops/local"
)

func doctorCommand() *cobra.Command {
	return &cobra.Command{
		Use: "doctor", Short: "Say what this host lacks, and the fix", Args: cobra.NoArgs,
		Long: "Check each thing that Quarry needs, by trying it.\n\nExits 0 if `quarry up` can run, and 1 if not.",
		RunE: func(c *cobra.Command, _ []string) error {
			d := doctor{out: c.OutOrStdout()}
			// The sandbox comes first, as opening it may start this command again.
			if engine, err := openEngine(c.Context()); d.check("sandbox", "", err) {
				defer engine.Close()
				d.examine(c.Context(), engine)
			}
			postgres, err := local.FindPostgres("")
			d.check("Postgres", postgres, err)
			redis, err := local.FindRedis()
			d.check("Redis", redis, err)
			if d.failed {
				return exitError(1)
			}
			return nil
		},
	}
}

type doctor struct {
	out    io.Writer
	failed bool
}

func (d *doctor) say(status, subject, text string) {
	fmt.Fprintf(d.out, "%-7s %-11s %s\n", status, subject, strings.ReplaceAll(text, "\n", "\n"+strings.Repeat(" ", 20)))
}

// check reports a failure, or else what was found, if that is given.
func (d *doctor) check(subject, found string, err error) bool {
	if err != nil {
		d.failed = true
		d.say("FAILED", subject, err.Error())
	} else if found != "" {
		d.say("ok", subject, found)
	}
	return err == nil
}

func (d *doctor) examine(ctx context.Context, engine *judge.Engine) {
	d.say("ok", "sandbox", engine.Pool.Describe())
	for _, caveat := range engine.Pool.Caveats() {
		d.say("warning", "sandbox", caveat)
	}
	for _, l := range engine.Languages.Table {
		toolchain, err := engine.SelfTest(ctx, l.ID)
		if err == nil {
			d.say("ok", l.Name, toolchain.Release)
			continue
		}
		if fix := fixFor(l, err); fix != "" {
			err = fmt.Errorf("%w\nFix: %s", err, fix)
		}
		optional := l.ID != "go" // packages are built with Go
		switch {
		case optional && errors.Is(err, lang.ErrNotInstalled):
			d.say("absent", l.Name, err.Error())
		case optional && errors.Is(err, lang.ErrTooOld):
			d.say("too old", l.Name, err.Error())
		default:
			d.check(l.Name, "", err)
		}
	}
}

func fixFor(l lang.Language, err error) string {
	if !errors.Is(err, lang.ErrTooOld) {
		return l.Install
	}
	upgrade := fmt.Sprintf("upgrade it to %s or later", l.MinVersion)
	if l.Install == "" {
		return upgrade
	}
	return upgrade + ": " + l.Install
}
