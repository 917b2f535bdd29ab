package worker_test

import (
	"context"
	"errors"
	"os"
	"sync"
	"testing"

	"quarry/internal/judge"
	"quarry/internal/testenv"
	"quarry/internal/worker"
)

// engineWith has some built-in languages, and then the entries of a settings file.
func engineWith(t *testing.T, entries string, builtIn ...string) *judge.Engine {
	only := testenv.Must(os.ReadFile(testenv.OnlyLanguages(t, builtIn...)))(t)
	return testenv.Engine(t, testenv.File(t, "languages.yaml", string(only)+entries))
}

// run starts a worker, and waits for nothing.
func run(t *testing.T, p *testenv.Platform, engine *judge.Engine, config worker.Config) (stop func()) {
	config.Services = p.Worker
	ctx, cancel := context.WithCancel(context.Background())
	done := make(chan error, 1)
	go func() { done <- worker.Run(ctx, engine, config) }()
	stop = sync.OnceFunc(func() {
		cancel()
		if err := <-done; err != nil && !errors.Is(err, context.Canceled) {
			t.Errorf("the worker failed: %v", err)
		}
	})
	t.Cleanup(stop)
	return stop
}

func awaitQuery(t *testing.T, p *testenv.Platform, query, want string) {
	t.Helper()
	testenv.Eventually(t, query+" to give "+want, func() bool { return p.Query(t, query) == want })
}
