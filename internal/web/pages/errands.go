package pages

import (
	"fmt"
	"slices"
	"strings"

	"quarry/internal/contest"
	"quarry/internal/site/errands"
	"quarry/internal/site/problems"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
)

// A queue's page lists no more than these. Its search finds the others.
const (
	listedOpenErrands      = 100
	listedDeliveredErrands = 20
)

// errand is a line of a queue. It is a balloon or a printout.
type errand struct {
	contest.Recipient
	contest.Errand
	Path     string // that takes its new state
	Balloon  *errands.Balloon
	Printout *store.Printout
}

// errandGroup is a part of a queue.
type errandGroup struct {
	Name  string // of its heading
	Items []errand
	Total int
}

// groupErrands takes them oldest first. It puts those that the reader carries before the other open ones, and
// the delivered last, newest first.
func groupErrands(v *visit, all []errand) []errandGroup {
	search := strings.ToLower(strings.TrimSpace(v.Query("search")))
	var revoked, own, open, delivered []errand
	for _, e := range all {
		switch {
		case !strings.Contains(strings.ToLower(e.Seat+"\n"+e.Entrant+"\n"+e.School), search):
		case e.Balloon != nil && e.Balloon.Revoked:
			revoked = append(revoked, e)
		case e.State == contest.Delivered:
			delivered = append(delivered, e)
		case e.State == contest.Taken && e.RunnerID == v.actor.ID:
			own = append(own, e)
		default:
			open = append(open, e)
		}
	}
	slices.SortStableFunc(delivered, func(a, b errand) int { return b.MovedAt.Compare(a.MovedAt) })
	group := func(name string, items []errand, most int) errandGroup {
		return errandGroup{Name: name, Items: items[:min(len(items), most)], Total: len(items)}
	}
	return []errandGroup{
		group("own", own, listedOpenErrands),
		group("open", open, listedOpenErrands),
		group("revoked", revoked, listedDeliveredErrands),
		group("delivered", delivered, listedDeliveredErrands),
	}
}

func balloonsPath(contestSlug string) string  { return "/contests/" + contestSlug + "/balloons" }
func printoutsPath(contestSlug string) string { return "/contests/" + contestSlug + "/printouts" }

func (s *Server) balloons(v *visit) error {
	c, err := s.visitContest(v)
	if err != nil {
		return err
	}
	balloons, err := s.site.Errands.Balloons(v.ctx, c)
	if err != nil {
		return err
	}
	all := make([]errand, len(balloons))
	for i, b := range balloons {
		path := balloonsPath(c.Slug) + "/" + b.ID()
		all[i] = errand{Recipient: b.Recipient, Errand: b.Errand, Path: path, Balloon: &b}
	}
	return s.show(v, "balloons", v.locale.Say("errands.balloons"), groupErrands(v, all))
}

func (s *Server) moveBalloon(v *visit) error {
	c, err := s.visitContest(v)
	if err != nil {
		return err
	}
	balloon, err := s.site.Errands.MoveBalloon(v.ctx, c, v.Param("id"), contest.ErrandState(v.PostForm("state")))
	if err != nil {
		return backToQueue(v, balloonsPath(c.Slug), err)
	}
	v.confirm("errand_moved."+string(balloon.State), "What", balloon.Label, "Entrant", balloon.Entrant)
	return v.redirect(v.returnPath(balloonsPath(c.Slug)))
}

// backToQueue tells a runner who came second, and shows them the queue as it is now. Racing for an errand is no
// mistake of theirs, and so gets no error page.
func backToQueue(v *visit, path string, reason error) error {
	refused := httpx.Explain(reason)
	if refused.Kind != refusal.KindConflict && refused.Code != "no_balloon" {
		return reason
	}
	v.confirm("errands.not_done", "Reason", refused.In(v.locale))
	return v.redirect(v.returnPath(path))
}

type printoutsPage struct {
	Groups []errandGroup // for those who run errands
	Own    []store.Printout
	Typed  string // what was refused
}

// Limits fills in the message that states them.
func (printoutsPage) Limits(v view) string {
	return v.T("errands.limits", "Size", errands.MaxSize, "Pages", errands.MaxPages,
		"Waiting", errands.MaxUndelivered, "All", errands.MaxPagesInAll)
}

func (s *Server) printouts(v *visit) error { return s.showPrintouts(v, nil) }

// showPrintouts takes the reason why its form was refused, or nil.
func (s *Server) showPrintouts(v *visit, reason error) error {
	c, err := s.visitContest(v)
	if err != nil {
		return err
	}
	printouts, err := s.site.Errands.Printouts(v.ctx, c)
	if err != nil {
		return err
	}
	var page printoutsPage
	var all []errand
	for _, p := range printouts {
		path := fmt.Sprint(printoutsPath(c.Slug), "/", p.ID)
		all = append(all, errand{Recipient: p.Recipient, Errand: p.Errand, Path: path, Printout: &p})
	}
	if c.RunsErrands() {
		page.Groups = groupErrands(v, all)
	} else {
		slices.Reverse(printouts)
		page.Own = printouts
	}
	if reason != nil {
		page.Typed = httpx.FormSource(v.Request)
		return s.showRefused(v, reason, "printouts", v.locale.Say("errands.printouts"), page)
	}
	return s.show(v, "printouts", v.locale.Say("errands.printouts"), page)
}

// addPrintout takes a submission, a file or a text.
func (s *Server) addPrintout(v *visit) error {
	c, err := s.visitContest(v)
	if err != nil {
		return err
	}
	draft, err := httpx.FormDraft(v.Request)
	if err != nil {
		return err
	}
	var printout store.Printout
	switch id := v.PostForm("submission"); {
	case id != "":
		printout, err = s.site.Errands.PrintSubmission(v.ctx, c, httpx.ParseID(id))
	case len(draft.Files) > 0:
		printout, err = s.site.Errands.Print(v.ctx, c, draft.Files[0].Name, draft.Source)
	default:
		printout, err = s.site.Errands.Print(v.ctx, c, "", draft.Source)
	}
	if err != nil && c.Participant == nil {
		return err
	}
	if err != nil {
		return s.showPrintouts(v, err)
	}
	v.confirm("errands.queued", "ID", printout.ID, "N", printout.Pages)
	return v.redirect(printoutsPath(c.Slug))
}

// printDraft takes the editor's form, and goes back to the workspace.
func (s *Server) printDraft(v *visit, draft problems.Draft) error {
	c, err := s.site.Contests.Get(v.ctx, v.actor, draft.Contest)
	if err != nil {
		return err
	}
	printout, err := s.site.Errands.Print(v.ctx, c, draft.Problem, draft.Source)
	if err != nil {
		return s.refuseDraft(v, draft, err)
	}
	printed := httpx.FormatID(printout.ID)
	return v.redirect(workspacePath(draft.Problem, draft.Contest, "printed", printed, "language", draft.Language))
}

// fillFromPrintout keeps in the editor what has just been sent to be printed.
func (s *Server) fillFromPrintout(v *visit, w *workspace) error {
	if w.Contest == nil || v.Query("printed") == "" {
		return nil
	}
	printout, err := s.site.Errands.Printout(v.ctx, *w.Contest, httpx.ParseID(v.Query("printed")))
	if refusal.Is(err, refusal.KindNotFound) { // The address is another user's.
		return nil
	}
	if err != nil {
		return err
	}
	w.Printed = &printout
	v.waiting = false // a reload would lose what has been typed since
	w.Source, err = s.site.Errands.Text(v.ctx, printout)
	return err
}

type paperPage struct {
	store.Printout
	Path   string
	Sheets [][]errands.Row
}

// paper is a printout as it is printed.
func (s *Server) paper(v *visit) error {
	c, err := s.visitContest(v)
	if err != nil {
		return err
	}
	printout, err := s.site.Errands.Printout(v.ctx, c, v.id())
	if err != nil {
		return err
	}
	text, err := s.site.Errands.Text(v.ctx, printout)
	if err != nil {
		return err
	}
	page := paperPage{Printout: printout, Path: v.Request.URL.Path, Sheets: errands.Paginate(text)}
	return s.show(v, "paper", v.locale.Say("errands.printout", "ID", printout.ID), page)
}

// movePrintout shows the paper to whoever takes one.
func (s *Server) movePrintout(v *visit) error {
	c, err := s.visitContest(v)
	if err != nil {
		return err
	}
	printout, err := s.site.Errands.MovePrintout(v.ctx, c, v.id(), contest.ErrandState(v.PostForm("state")))
	if err != nil {
		return backToQueue(v, printoutsPath(c.Slug), err)
	}
	if printout.State == contest.Taken {
		return v.redirect(v.Request.URL.Path)
	}
	v.confirm("errand_moved."+string(printout.State), "What", fmt.Sprint("#", printout.ID), "Entrant", printout.Entrant)
	return v.redirect(v.returnPath(printoutsPath(c.Slug)))
}
