package api

import (
	"quarry/internal/site/deletion"
	"quarry/internal/web/wire"
)

func (s server) registerProblemDeletion() {
	registerDeletion(s, deletion.Problem, "/problems/{slug}", func(in *SlugPath) string { return in.Slug })
}

func (s server) registerContestDeletion() {
	registerDeletion(s, deletion.Contest, "/contests/{slug}", func(in *SlugPath) string { return in.Slug })
}

func (s server) registerClassDeletion() {
	registerDeletion(s, deletion.Class, "/classes/{slug}", func(in *SlugPath) string { return in.Slug })
}

func (s server) registerAccountDeletion() {
	registerDeletion(s, deletion.Account, "/users/{username}", func(in *UserPath) string { return in.Username })
}

// registerDeletion adds the route that deletes a thing, and the one that says what would go with it.
func registerDeletion[In any](s server, kind deletion.Kind, path string, nameOf func(*In) string) {
	ask := func(r request, in *In) (wire.Deletion, error) {
		question, err := s.site.Deletion.Ask(r.ctx, r.actor, kind, nameOf(in))
		if err != nil {
			return wire.Deletion{}, err
		}
		out := wire.Deletion{Losses: wire.Losses(question.Losses), NeededBy: question.NeededBy}
		if question.Obstacle != nil {
			out.Obstacle = question.Obstacle.In(r.locale())
		}
		return out, nil
	}
	route(s, guarded(get(path+"/deletion", "preview-deleting-"+string(kind))), ask)
	routeAction(s, guarded(remove(path, "delete-"+string(kind))), func(r request, in *In) error {
		return s.site.Deletion.Delete(r.ctx, r.actor, kind, nameOf(in), "")
	})
}
