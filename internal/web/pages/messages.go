package pages

import (
	"log/slog"

	"quarry/internal/site/messages"
)

func messagesPath(contestSlug string) string { return "/contests/" + contestSlug + "/messages" }

func (s *Server) messages(v *visit) error {
	c, err := s.visitContest(v)
	if err != nil {
		return err
	}
	page, err := s.site.Messages.List(v.ctx, c, v.Query("unanswered") != "", v.page())
	if err != nil {
		return err
	}
	return s.show(v, "messages", v.locale.Say("page.messages"), page)
}

func (s *Server) postMessage(v *visit) error {
	if _, err := s.site.Messages.Post(v.ctx, v.actor, v.slug(), v.PostForm("problem"), v.PostForm("text")); err != nil {
		return err
	}
	v.confirm("message.sent")
	return v.redirect(messagesPath(v.slug()))
}

func (s *Server) answer(v *visit) error {
	reply := messages.Reply{Text: v.PostForm("text"), Public: v.PostForm("public") != ""}
	if v.Request.PostForm.Has("seen") {
		reply.Replaces = new(v.typedText("seen"))
	}
	if err := s.site.Messages.Answer(v.ctx, v.actor, v.slug(), v.id(), reply); err != nil {
		return err
	}
	if reply.Public {
		v.confirm("message.sent_to_all")
	} else {
		v.confirm("message.sent_to_asker")
	}
	return v.redirect(v.returnPath(messagesPath(v.slug())))
}

func (s *Server) withdraw(v *visit) error {
	if err := s.site.Messages.Withdraw(v.ctx, v.actor, v.slug(), v.id()); err != nil {
		return err
	}
	v.confirm("message.withdrawn")
	return v.redirect(messagesPath(v.slug()))
}

// countUnanswered is for the bar of a contest's staff. A page is worth showing even if that fails.
func (s *Server) countUnanswered(v *visit) int {
	if v.contest == nil || !v.contest.IsStaff() {
		return 0
	}
	count, err := s.site.Messages.CountUnanswered(v.ctx, *v.contest)
	if err != nil && v.ctx.Err() == nil {
		slog.WarnContext(v.ctx, "the unanswered questions were not counted", "error", err)
	}
	return count
}

// PopUps says which messages may pop up on the page: all, public or none. Staff put their scoreboard and the reveal
// on a projector.
func (v view) PopUps() string {
	switch {
	case v.Name == "reveal":
		return "none"
	case v.Name == "board" && v.Contest().Role != "":
		return "public"
	default:
		return "all"
	}
}
