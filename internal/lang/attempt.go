package lang

import (
	"context"
	"errors"
	"maps"
	"os"
	"regexp"
	"strings"

	"quarry/internal/sandbox"
)

// way says what a run of the compile script may use. The zero value has what was prepared with the toolchain.
type way struct {
	header *header
	afresh bool // no precompiled header at all
	// assembly stops the compiler there, so that the program's one file is the text.
	assembly bool
}

const openingVariable = "OPENING=" + sandbox.ProgramDir + "/" + openingDir

// attempt is what came of one run of the compile script.
type attempt struct {
	program *Program
	usage   sandbox.Usage
	log     string
}

// runCompiler returns errTooLarge if the program's files pass the limit together.
func (t *Toolchain) runCompiler(
	ctx context.Context, box *sandbox.Box, sources Sources, limits sandbox.Limits, how way,
) (attempt, error) {
	program := t.newProgram(sources)
	spec := sandbox.Spec{Limits: limits, Collect: program.collector(limits.FileSize)}
	if how.header != nil {
		data := how.header.files()
		maps.Copy(data, sources.Data)
		sources.Data = data
		spec.Env = append(spec.Env, openingVariable)
		spec.Files = []*os.File{how.header.file}
	}
	if how.afresh {
		spec.Env = append(spec.Env, "AFRESH=1")
	}
	if how.assembly {
		spec.Env = append(spec.Env, "ASSEMBLY=1")
	}
	names, err := t.loadSources(box, sources)
	if err != nil {
		return attempt{}, err
	}
	spec.Env = append(spec.Env, sources.variables(names)...)
	usage, log, err := t.script(ctx, box, t.Compile, spec)
	if err != nil {
		return attempt{}, err
	}
	return attempt{program: program, usage: usage, log: t.withoutOurPaths(log)}, nil
}

// runQuickest tries the ways to compile, from the quickest, until one gives a result that owes nothing to
// a precompiled header.
func (t *Toolchain) runQuickest(
	ctx context.Context, box *sandbox.Box, sources Sources, limits sandbox.Limits,
) (attempt, error) {
	headers := t.caches.Headers
	o := t.openingOf(sources)
	if headers == nil || !o.gainsFromHeader() {
		return t.runWithPrepared(ctx, box, sources, limits)
	}
	found, isSettled := headers.find(ctx, t, o)
	if !isSettled {
		defer headers.noteMiss(t, o) // afterwards, so that building does not compete with this compilation
	}
	if found == nil {
		return t.runWithPrepared(ctx, box, sources, limits)
	}
	defer found.file.Close()
	tried, err := t.runCompiler(ctx, box, sources, limits, way{header: found})
	if err != nil && !errors.Is(err, errTooLarge) {
		return attempt{}, err
	}
	// A failure may be the header's. A warning inside a system header would name ours as what included it.
	if err != nil || !tried.usage.OK() || strings.Contains(tried.log, "included from") {
		return t.runWithPrepared(ctx, box, sources, limits)
	}
	return tried, nil
}

// headersFaults are in the log of a failure that the templates instantiated with the toolchain's header could have
// caused: the program specialises one, the compiler crashes, or the library's code is missing.
var headersFaults = regexp.MustCompile(
	`after instantiation|internal compiler error|undefined reference to .*(?:std|__gnu_cxx)::`)

// runWithPrepared compiles again without the toolchain's header, if that could be to blame for a failure.
func (t *Toolchain) runWithPrepared(
	ctx context.Context, box *sandbox.Box, sources Sources, limits sandbox.Limits,
) (attempt, error) {
	tried, err := t.runCompiler(ctx, box, sources, limits, way{})
	if err != nil {
		return attempt{}, err
	}
	if t.Precompile != "" && tried.usage.Exceeded == "" && headersFaults.MatchString(tried.log) {
		return t.runCompiler(ctx, box, sources, limits, way{afresh: true})
	}
	return tried, nil
}
