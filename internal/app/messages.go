package app

import (
	"context"
	"errors"
	"slices"
	"strings"

	"quarry/internal/base/textenc"
	"quarry/internal/store"
)

const (
	maxMessage    = 4000 // characters
	maxUnanswered = 10   // per entrant
)

func cleanMessage(field, text string) (string, error) {
	text = strings.TrimSpace(textenc.Printable(strings.ReplaceAll(text, "\r\n", "\n")))
	if text == "" {
		return "", Refuse(Invalid, "missing_field", "Name", field)
	} else if len([]rune(text)) > maxMessage {
		return "", Refuse(Invalid, "bad_text", "Name", field, "Max", maxMessage)
	}
	return text, nil
}

// sees reports whether a message is for the caller. One may tell of a problem, so it is for entrants
// only, and for those to whom its problem is open. The asker's name is for staff.
func (c Contest) sees(caller Caller, m *store.Message) bool {
	if c.admin || m.AskerID == caller.ID && caller.SignedIn() {
		return true
	}
	m.Asker = ""
	i := slices.IndexFunc(c.Problems, func(p store.ContestProblem) bool { return p.Slug == m.Problem })
	return m.Public && c.Entered() && (m.Problem == "" || i >= 0 && c.MayRead(c.Problems[i]))
}

// Messages lists a contest's announcements and clarifications, newest first.
func (a *App) Messages(ctx context.Context, caller Caller, c Contest, request PageRequest) (Page[store.Message], error) {
	page, err := newestFirst(request,
		func(before int64, limit int) ([]store.Message, error) {
			return a.store.Messages(ctx, c.ID, caller.ID, c.admin, before, limit)
		},
		func(m store.Message) int64 { return m.ID })
	var seen []store.Message
	for _, m := range page.Items {
		if c.sees(caller, &m) {
			seen = append(seen, m)
		}
	}
	page.Items = seen
	return page, err
}

// Post makes an announcement for an admin, and asks a question for an entrant. problem may be "".
func (a *App) Post(ctx context.Context, caller Caller, slug, problem, text string) (id int64, err error) {
	c, err := a.Contest(ctx, caller, slug)
	if err == nil && !c.admin && !c.Entered() {
		err = c.notEntered(caller)
	}
	if err == nil && problem != "" {
		_, err = a.problemIn(ctx, caller, problem, c)
	}
	if err == nil {
		text, err = cleanMessage("text", text)
	}
	if err != nil {
		return 0, err
	} else if c.admin {
		id, err = a.store.AddMessage(ctx, c.ID, store.Message{Problem: problem, Answer: text, Public: true}, 1)
		return id, a.audit(ctx, caller, err, "announce", slug, text)
	}
	if id, err = a.store.AddMessage(ctx, c.ID, store.Message{AskerID: caller.ID, Problem: problem, Question: text}, maxUnanswered); errors.Is(err, store.ErrNotFound) {
		err = Refuse(TooMany, "too_many_questions", "Max", maxUnanswered)
	}
	return id, err
}

// Answer is for admins. A public answer shows the question to every entrant, without its asker.
func (a *App) Answer(ctx context.Context, caller Caller, slug, id, text string, public bool) error {
	c, err := a.adminContest(ctx, caller, slug)
	if err == nil {
		text, err = cleanMessage("answer", text)
	}
	if err == nil {
		err = orNotFound(a.store.Answer(ctx, c.ID, parseID(id), text, public), "no_message")
	}
	return a.audit(ctx, caller, err, "answer", slug, id+": "+text)
}
