//go:build linux

package sandbox

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"strings"

	"quarry/internal/base/unit"
)

// Run runs a program to its end. An error means that the host failed or ctx ended.
func (b *Box) Run(ctx context.Context, spec Spec) (Usage, error) {
	if b.broken {
		return Usage{}, errors.New("the container failed during an earlier run")
	}
	if ctx.Err() != nil {
		return Usage{}, context.Cause(ctx)
	}
	b.core.running.Add(1)
	defer b.core.running.Add(-1)
	var streams runStreams
	defer streams.close()
	if err := streams.open(spec); err != nil {
		return Usage{}, err
	}

	b.broken = true // until init has replied
	if err := b.wire.send(b.requestFor(spec), streams.forProgram(spec)...); err != nil {
		return Usage{}, fmt.Errorf("reach the container: %w", err)
	}
	if spec.Started != nil {
		spec.Started()
	}
	p := newPump(b.container, spec)
	if err := p.run(ctx, streams.stdout.read, streams.stderr.read); err != nil {
		return Usage{}, err
	}
	usage, scratch, err := b.receive()
	if err != nil {
		return Usage{}, err
	}
	b.broken = false
	if scratch != nil {
		defer scratch.Close()
	}

	if spec.OutputFile != "" {
		usage.NoOutputFile = !p.carryFile(scratch, spec.OutputFile, spec.Stdout)
	}
	if p.err != nil && !errors.Is(p.err, ErrEnough) {
		return Usage{}, p.err
	}
	usage = p.amend(usage)
	exitedByItself := usage.Exceeded == "" && usage.Signal == 0
	if exitedByItself && spec.Collect != nil && scratch != nil {
		if err := collect(scratch, spec.Collect); err != nil {
			return Usage{}, err
		}
	}
	return usage, nil
}

func (b *Box) requestFor(spec Spec) request {
	req := request{
		Argv:    spec.Argv,
		Env:     spec.Env,
		Dir:     spec.Dir,
		Seed:    spec.Seed,
		Limits:  spec.Limits,
		Core:    b.core.number,
		Cores:   []int{b.core.number},
		Collect: spec.Collect != nil,
	}
	if spec.Unpinned {
		req.Cores = b.pool.cores
	}
	req.nameFiles(spec)
	return req
}

// collect gives take each regular file beneath OutDir. Every process of the container is dead by then,
// so nothing can change under it.
func collect(scratch *os.Root, take func(string, unit.Bytes, io.Reader) error) error {
	out := path.Base(OutDir)
	if info, err := scratch.Lstat(out); err != nil || !info.IsDir() {
		return nil //nolint:nilerr // a program that removed the folder has left no files
	}
	return fs.WalkDir(scratch.FS(), out, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if !entry.Type().IsRegular() {
			return nil
		}
		f, err := scratch.Open(name)
		if err != nil {
			return err
		}
		defer f.Close()
		info, err := f.Stat()
		if err != nil {
			return err
		}
		return take(strings.TrimPrefix(name, out+"/"), unit.Bytes(info.Size()), f)
	})
}
