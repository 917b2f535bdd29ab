package pages

import (
	"quarry/internal/result"
	"quarry/internal/site/monitor"
	"quarry/internal/site/paging"
	"quarry/internal/site/submissions"
)

type overviewPage struct {
	monitor.Overview
	Errors paging.Page[submissions.Submission]
}

func (s *Server) overview(v *visit) error {
	overview, err := s.site.Monitor.Overview(v.ctx, v.actor)
	if err != nil {
		return err
	}
	judgeErrors, err := s.judgeErrors(v, "")
	if err != nil {
		return err
	}
	return s.show(v, "overview", v.locale.Say("page.overview"), overviewPage{Overview: overview, Errors: judgeErrors})
}

// judgeErrors lists the newest in a contest, or with "" on the whole site.
func (s *Server) judgeErrors(v *visit, contestSlug string) (paging.Page[submissions.Submission], error) {
	filter := submissions.Filter{User: submissions.Everyone, Contest: contestSlug, Verdict: string(result.JudgeError)}
	return s.site.Submissions.List(v.ctx, v.actor, filter, paging.Request{Limit: 10})
}

func (s *Server) auditLog(v *visit) error {
	entries, err := s.site.Audit.List(v.ctx, v.actor, v.page())
	if err != nil {
		return err
	}
	return s.show(v, "audit", v.locale.Say("page.audit"), entries)
}
