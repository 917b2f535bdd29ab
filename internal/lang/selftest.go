package lang

import (
	"context"
	"fmt"
	"strings"

	"quarry/internal/base/textenc"
	"quarry/internal/base/unit"
	"quarry/internal/sandbox"
)

// Test compiles and runs the entry's self-test, which must add two numbers.
func (t *Toolchain) Test(ctx context.Context, box *sandbox.Box) error {
	compiled, err := t.compile(ctx, box, t.Single(t.SelfTest), compileLimits) // never from the cache
	if err != nil {
		return err
	}
	if compiled.Program == nil {
		return fmt.Errorf("its self-test does not compile: %s", compiled.Log)
	}
	spec, err := compiled.Program.Load(box, compileLimits.CPU, 256*unit.MiB, unit.MiB)
	if err != nil {
		return err
	}
	stdout, stderr := &textenc.Excerpt{Keep: 1024}, &textenc.Excerpt{Keep: 1024}
	spec.Input = []byte("19 23\n")
	spec.Stdout, spec.Stderr = stdout, stderr
	usage, err := box.Run(ctx, spec)
	if err != nil {
		return err
	}
	if !usage.OK() || strings.TrimSpace(stdout.String()) != "42" {
		return fmt.Errorf("given 19 and 23, its self-test printed %q and %s: %s", stdout, usage.Outcome(), stderr)
	}
	return nil
}
