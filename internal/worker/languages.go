package worker

import (
	"context"
	"errors"
	"log/slog"
	"slices"
	"sync"

	"quarry/internal/judge/answers"
	"quarry/internal/judge/hunt/harness"
	"quarry/internal/lang"
	"quarry/internal/store"
)

var errNoLanguage = errors.New("no language works on this host; `quarry doctor` says why")

// languages is the IDs of a worker's. It is safe for concurrent use.
type languages struct {
	mu      sync.Mutex
	served  []string // they have passed their self-tests, and are registered
	pending []string // they are to be prepared later
}

func (l *languages) list() (served, pending []string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return slices.Clone(l.served), slices.Clone(l.pending)
}

// settle records what came of a language's self-test.
func (l *languages) settle(id string, passed bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.pending = without(l.pending, []string{id})
	if passed {
		l.served = append(l.served, id)
	}
}

// judgingAbility has no queues if the worker has no slots.
func (w *worker) judgingAbility() store.Ability {
	if w.Slots == 0 {
		return store.Ability{}
	}
	served, _ := w.languages.list()
	return store.Ability{Queues: append(slices.Clone(served), answers.Language), Languages: served}
}

// buildingAbility has no queues unless the worker has Go.
func (w *worker) buildingAbility() store.Ability {
	served, _ := w.languages.list()
	if !slices.Contains(served, "go") {
		return store.Ability{}
	}
	return store.Ability{Queues: []string{store.BuildQueue}, Languages: served}
}

// testFirstLanguages self-tests, all at once, those that are not to be prepared later, and returns the
// ones that pass. The others become pending.
func (w *worker) testFirstLanguages(ctx context.Context) []*lang.Toolchain {
	table := w.engine.Languages.Table
	toolchains := make([]*lang.Toolchain, len(table))
	var wg sync.WaitGroup
	for i, l := range table {
		if l.PrepareLater {
			w.languages.pending = append(w.languages.pending, l.ID)
		} else {
			wg.Go(func() { toolchains[i] = w.selfTest(ctx, l.ID) })
		}
	}
	wg.Wait()
	return slices.DeleteFunc(toolchains, func(t *lang.Toolchain) bool { return t == nil })
}

// selfTest returns nil unless the language works, and logs why not.
func (w *worker) selfTest(ctx context.Context, id string) *lang.Toolchain {
	toolchain, err := w.engine.SelfTest(ctx, id)
	switch {
	case err == nil:
		if fix := toolchain.TraceNeeds(); fix != "" && toolchain.Puzzles {
			slog.Warn("hunts here cannot look inside this language's programs", "language", toolchain.Name, "fix", fix)
		}
		return toolchain
	case errors.Is(err, lang.ErrNotInstalled):
		l, _ := w.engine.Languages.Find(id)
		slog.Info("a language is not installed here", "language", l.Name)
	case ctx.Err() == nil:
		slog.Error("a language failed its self-test, and this worker will not judge it", "error", err)
	}
	return nil
}

// answerFiles is registered like a language, since a submission must have one. It needs no toolchain.
var answerFiles = store.Language{ID: answers.Language, Name: "Answers", Extension: ".zip"}

// offer registers languages with the site, and then serves them.
func (w *worker) offer(ctx context.Context, toolchains ...*lang.Toolchain) error {
	offered := []store.Language{answerFiles}
	for _, t := range toolchains {
		offered = append(offered, store.Language{
			ID:        t.ID,
			Name:      t.Name,
			Version:   t.Release,
			Flags:     t.Flags,
			Extension: t.Extension(),
			Position:  slices.Index(w.engine.Languages.IDs(), t.ID),
			Syntax:    t.Syntax,
			Puzzles:   t.Puzzles && harness.Supports(t.Syntax),
		})
	}
	register := func(ctx context.Context) error { return w.store.RegisterLanguages(ctx, offered) }
	if err := w.retryWithTimeout(ctx, register); err != nil {
		return err
	}
	for _, t := range toolchains {
		w.languages.settle(t.ID, true)
	}
	return nil
}
