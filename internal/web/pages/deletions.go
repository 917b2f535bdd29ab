package pages

import (
	"cmp"

	"quarry/internal/site/deletion"
	"quarry/internal/site/refusal"
)

// deletable is a kind of thing, with the list in which it was.
type deletable struct {
	kind deletion.Kind
	list string
}

var (
	deletableProblem = deletable{kind: deletion.Problem, list: "/setting"}
	deletableContest = deletable{kind: deletion.Contest, list: "/contests"}
	deletableClass   = deletable{kind: deletion.Class, list: "/classes"}
	deletableAccount = deletable{kind: deletion.Account, list: "/admin/users"}
)

type deletionPage struct {
	deletion.Question
	Back string
}

// nameToDelete is from the path.
func (v *visit) nameToDelete() string { return cmp.Or(v.slug(), v.Param("username")) }

func (s *Server) askToDelete(thing deletable) handler {
	return func(v *visit) error { return s.showQuestion(v, thing, nil) }
}

// showQuestion takes the reason why an earlier answer was refused, or nil.
func (s *Server) showQuestion(v *visit, thing deletable, reason error) error {
	question, err := s.site.Deletion.Ask(v.ctx, v.actor, thing.kind, v.nameToDelete())
	if err != nil {
		return err
	}
	title := v.locale.Say("delete."+string(thing.kind), "Name", question.Name)
	page := deletionPage{Question: question, Back: thing.list}
	if reason != nil {
		return s.showRefused(v, reason, "delete", title, page)
	}
	return s.show(v, "delete", title, page)
}

func (s *Server) delete(thing deletable) handler {
	return func(v *visit) error {
		// A form with no stamp has answered no question.
		stamp := cmp.Or(v.PostForm("stamp"), "none")
		err := s.site.Deletion.Delete(v.ctx, v.actor, thing.kind, v.nameToDelete(), stamp)
		if refusal.Is(err, refusal.KindConflict) {
			return s.showQuestion(v, thing, err)
		}
		// The second click of two finds it gone, as its sender wished.
		if err != nil && !refusal.Is(err, refusal.KindNotFound) {
			return err
		}
		v.confirm("delete.done")
		return v.redirect(thing.list)
	}
}
