package worker

import (
	"context"
	"log/slog"
	"slices"

	"quarry/internal/lang"
	"quarry/internal/problem"
	"quarry/internal/reference"
	"quarry/internal/store"
)

// handBackIfLacking returns nil if this worker is the one to do the job, and otherwise a commit that
// gives it back for one that has more of the languages that it needs.
func (job heldJob) handBackIfLacking(ctx context.Context, slug string, needs reference.Needs) (commit, error) {
	builders, err := read(ctx, job.worker, job.store.Builders)
	if err != nil {
		return nil, err
	}
	served, pending := job.languages.list()
	required := append([]string{"go"}, without(needs.Required, []string{"go"})...)
	// This worker comes first, as it is now and as it hopes to be.
	candidates := append([][]string{served, slices.Concat(served, pending)}, builders...)
	wanted := mostOf(without(needs.Optional, required), required, candidates)
	lacking := without(slices.Concat(required, wanted), served)
	if len(lacking) == 0 {
		return nil, nil
	}
	slog.Info("a build waits for languages that are not ready here", "problem", slug, "languages", lacking)
	return func(ctx context.Context) error { return job.store.AwaitLanguages(ctx, job.Job, required, wanted) }, nil
}

func (w *worker) needsOfPackage(
	ctx context.Context, version store.Version, pkg *problem.Package,
) (reference.Needs, error) {
	table, err := w.knownLanguages(ctx)
	if err != nil {
		return reference.Needs{}, err
	}
	if version.Bundled {
		return reference.NeedsToBuild(table, pkg)
	}
	return reference.NeedsToVerify(table, pkg)
}

// knownLanguages is for telling a file's language. After this worker's own table it has the languages
// that its settings turn off, and those that only other workers' settings add.
func (w *worker) knownLanguages(ctx context.Context) (lang.Table, error) {
	builtIn, err := lang.LoadTable("")
	if err != nil {
		return nil, err
	}
	registered, err := read(ctx, w, w.store.Languages)
	if err != nil {
		return nil, err
	}
	table := slices.Concat(w.engine.Languages.Table, builtIn)
	for _, l := range registered {
		table = append(table, lang.Language{
			ID:         l.ID,
			Syntax:     l.Syntax,
			Extensions: []string{l.Extension},
			Source:     "main" + l.Extension,
			Puzzles:    l.Puzzles,
		})
	}
	return table, nil
}

// mostOf returns as many optional languages as one builder has together with all the required ones.
// Of equals it takes the first.
func mostOf(optional, required []string, builders [][]string) (most []string) {
	for _, languages := range builders {
		has := without(optional, without(optional, languages))
		if len(without(required, languages)) == 0 && len(has) > len(most) {
			most = has
		}
	}
	return most
}

func without(ids, others []string) []string {
	return slices.DeleteFunc(slices.Clone(ids), func(id string) bool { return slices.Contains(others, id) })
}
