package pages

import (
	"net/url"
	"strings"

	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/site/boards"
	"quarry/internal/site/contests"
	"quarry/internal/site/deletion"
	"quarry/internal/site/paging"
	"quarry/internal/site/refusal"
	"quarry/internal/site/submissions"
	"quarry/internal/store"
)

type manageContestPage struct {
	paging.Page[contest.Participant]
	Ties map[int64]store.EntryTies // of those participants
	boards.Statistics
	Errors paging.Page[submissions.Submission]
	Staff  []store.ContestStaffMember
	contests.Outlook
	// CannotDelete is why someone who has the right cannot now, or nil.
	CannotDelete *refusal.Error
}

// LaterSlugs and ReopenedSlugs are for a question that names the rounds.
func (p manageContestPage) LaterSlugs() string {
	var slugs []string
	for _, round := range p.Later {
		slugs = append(slugs, round.Slug)
	}
	return strings.Join(slugs, ", ")
}

func (p manageContestPage) ReopenedSlugs() string {
	return strings.Join(contests.FinalisedSlugs(p.Later), ", ")
}

func (s *Server) manageContest(v *visit) error { return s.showManage(v, nil) }

// showManage takes the reason why one of the page's forms was refused, or nil.
func (s *Server) showManage(v *visit, reason error) error {
	c, err := s.site.Contests.GetAsStaff(v.ctx, v.actor, v.slug())
	if err != nil {
		return err
	}
	v.contest = &c
	page, err := s.readManagePage(v, c)
	if err != nil {
		return err
	}
	title := v.locale.Say("page.manage")
	if reason != nil {
		return s.showRefused(v, reason, "manage-contest", title, page)
	}
	return s.show(v, "manage-contest", title, page)
}

func (s *Server) readManagePage(v *visit, c access.Contest) (page manageContestPage, err error) {
	if page.Page, err = s.site.Contests.Participants(v.ctx, v.actor, c.Slug, v.Query("search"), v.page()); err != nil {
		return page, err
	}
	if page.Ties, err = s.site.Contests.EntryTies(v.ctx, page.Items); err != nil {
		return page, err
	}
	if page.Statistics, err = s.site.Boards.Statistics(v.ctx, c); err != nil {
		return page, err
	}
	if page.Errors, err = s.judgeErrors(v, c.Slug); err != nil {
		return page, err
	}
	if page.Staff, err = s.site.Contests.Staff(v.ctx, v.actor, c.Slug); err != nil {
		return page, err
	}
	if page.Outlook, err = s.site.Contests.Outlook(v.ctx, c); err != nil {
		return page, err
	}
	if !c.MayCopyOrDelete() {
		return page, nil
	}
	question, err := s.site.Deletion.Ask(v.ctx, v.actor, deletion.Contest, c.Slug)
	page.CannotDelete = question.Obstacle
	return page, err
}

// toManage is for the address of a form that was refused, at which the page is then kept fresh.
func toManage(v *visit) error { return v.redirect(managePath(url.PathEscape(v.slug()))) }

// backToManage answers one of the page's forms. A refusal is shown on the page, as the contest now stands.
func (s *Server) backToManage(v *visit, refused error, confirmation string, pairs ...any) error {
	if refused != nil {
		return s.showManage(v, refused)
	}
	v.confirm(confirmation, pairs...)
	return v.redirect(v.returnPath(managePath(v.slug())))
}

func (s *Server) actOnContest(v *visit) error {
	for _, action := range s.site.Contests.Actions() {
		if action.Name == v.PostForm("do") {
			return s.backToManage(v, action.Do(v.ctx, v.actor, v.slug()), "done."+action.Name)
		}
	}
	return refusal.NotFound("no_page")
}

func (s *Server) setParticipant(v *visit) error {
	username := strings.TrimSpace(v.PostForm("username"))
	if v.PostForm("remove") != "" {
		err := s.site.Contests.RemoveParticipant(v.ctx, v.actor, v.slug(), username)
		return s.backToManage(v, err, "done.removed", "Name", username)
	}
	change := store.ParticipantChange{Official: v.formChoice("official"), Disqualified: v.formChoice("disqualified")}
	err := s.site.Contests.SetParticipant(v.ctx, v.actor, v.slug(), username, change)
	return s.backToManage(v, err, confirmationOf(change), "Name", username)
}

func confirmationOf(change store.ParticipantChange) string {
	switch {
	case change.Disqualified != nil && *change.Disqualified:
		return "done.disqualified"
	case change.Disqualified != nil:
		return "done.reinstated"
	case change.Official != nil && *change.Official:
		return "done.official"
	case change.Official != nil:
		return "done.unofficial"
	default:
		return "done.entered"
	}
}

func (s *Server) setContestStaff(v *visit) error {
	username := strings.TrimSpace(v.PostForm("username"))
	role := access.ContestRole(v.PostForm("role"))
	var err error
	if v.PostForm("remove") != "" {
		role = "none"
		err = s.site.Contests.RemoveStaff(v.ctx, v.actor, v.slug(), username)
	} else {
		err = s.site.Contests.SetStaff(v.ctx, v.actor, v.slug(), username, role)
	}
	if err != nil {
		return s.showManage(v, err)
	}
	confirmation := "done.role_" + string(role)
	v.confirm(confirmation, "Name", username)
	if _, err := s.site.Contests.GetAsStaff(v.ctx, v.actor, v.slug()); err != nil { // They have given their role up.
		return v.redirect("/contests")
	}
	return v.redirect(managePath(v.slug()))
}
