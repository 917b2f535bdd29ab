package lang

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"strings"

	"quarry/internal/sandbox"
)

// Watch is what a traced copy of a program reports.
type Watch string

// The values of $WATCH.
const (
	WatchComparisons Watch = "comparisons"
	WatchLines       Watch = "lines"
)

// needsFile is left by a prepare script that could not make the entry's tracer. It holds the fix.
const needsFile = "trace-needs"

// TraceNeeds is the command that installs what this host lacks for tracing, or "" if it lacks nothing.
func (t *Toolchain) TraceNeeds() string {
	fix, _ := os.ReadFile(filepath.Join(t.dir, needsFile)) // As a rule there is no such file.
	return strings.TrimSpace(string(fix))
}

// CompileTraced runs the entry's trace script on a program's sources, with what they were compiled to in
// the folder plain. Program is nil if no copy could be made, and an error means that the host failed.
func (t *Toolchain) CompileTraced(
	ctx context.Context, box *sandbox.Box, sources Sources, plain *Program, watch Watch,
) (Compilation, error) {
	if t.Trace == "" || t.TraceNeeds() != "" {
		return Compilation{Log: t.Name + " cannot be traced on this host"}, nil
	}
	traced := t.newProgram(sources)
	sources.Data = map[string][]byte{}
	for name, content := range plain.files {
		sources.Data[path.Join("plain", name)] = content
	}
	key := t.programKey("trace "+string(watch), sources)
	return once(ctx, t.caches.Programs, key, traced, func() (Compilation, error) {
		return t.runTraceScript(ctx, box, sources, traced, watch)
	})
}

// runTraceScript adds the script's files to the new program traced.
func (t *Toolchain) runTraceScript(
	ctx context.Context, box *sandbox.Box, sources Sources, traced *Program, watch Watch,
) (Compilation, error) {
	names, err := t.loadSources(box, sources)
	if err != nil {
		return Compilation{}, err
	}
	usage, log, err := t.script(ctx, box, t.Trace, sandbox.Spec{
		Env:     append(sources.variables(names), "WATCH="+string(watch), "COMPILE="+t.Compile),
		Limits:  compileLimits,
		Collect: traced.collector(compileLimits.FileSize),
	})
	switch {
	case errors.Is(err, errTooLarge):
		return tooLarge(compileLimits.FileSize), nil
	case err != nil:
		return Compilation{}, fmt.Errorf("trace: %w", err)
	case usage.WasStarved():
		return Compilation{}, errors.New("trace: the host is too busy to finish")
	case !usage.OK():
		return Compilation{Log: fmt.Sprintf("%s\nThe trace script %s.", log, usage.Outcome())}, nil
	}
	return Compilation{Program: traced}, nil
}
