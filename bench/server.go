package main

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
	"time"

	"quarry/internal/judge"
	"quarry/internal/problem"
	"quarry/internal/reference"
	"quarry/internal/testenv"
	"quarry/problems"
)

// server times a submission through a real `quarry up`, beside the engine alone. Either way it is
// judged on one core; Postgres, Redis, the site and the polling client may use the others.
func (b *bench) server() error {
	const slug, solution, allowed = "robbery", "submissions/accepted/sweep.c", 50 * time.Millisecond
	files, _ := problems.Open(slug)
	source, err := fs.ReadFile(files, solution)
	if err != nil {
		return err
	}
	built, err := b.build(files)
	if err != nil {
		return err
	}
	self, err := os.Executable()
	if err != nil {
		return err
	}
	if err := setCores(b.allCores); err != nil {
		return err
	}
	up, err := testenv.Start(nil, filepath.Join(filepath.Dir(self), "quarry"), "up", "--data", b.dir+"/data", "--addr", "127.0.0.1:0", "--workers", "1")
	if err != nil {
		return err
	}
	defer up.Stop(syscall.SIGINT)
	site, err := up.Await(`Ready for submissions at (\S+)`)
	if err != nil {
		return err
	}
	client, err := testenv.Client{Site: site}.As("bench")
	if err != nil {
		return err
	}
	times, err := b.medians(schedule{rounds: 41, batch: 1, idle: 100 * time.Millisecond}, func() error {
		id, err := client.Submit(slug, "c", string(source))
		if err != nil {
			return err
		}
		done, err := client.Await(id, "done")
		return accepted(done.Verdict, err)
	}, func() error {
		slot, err := b.engine.Acquire(b.ctx)
		if err != nil {
			return err
		}
		defer slot.Release()
		report, err := slot.Judge(b.ctx, built, judge.Submission{Language: "c", Source: source})
		return accepted(report.Verdict, err)
	})
	if err == nil {
		extra := times[0] - times[1]
		printRow("POST to verdict, idle server", ms(times[0]), "the engine alone", ms(times[1]), fmt.Sprintf("%+d ms", extra.Milliseconds()),
			judged(extra <= allowed, "at most %v more", allowed))
	}
	return err
}

func (b *bench) build(files fs.FS) (*problem.Problem, error) {
	pkg, err := problem.Load(files)
	if err != nil {
		return nil, err
	}
	slot, err := b.engine.Acquire(b.ctx)
	if err != nil {
		return nil, err
	}
	defer slot.Release()
	built, _, err := reference.Build(b.ctx, slot, pkg, reference.Quietly)
	return built, err
}
