package pages

import (
	"cmp"
	"path"
	"strconv"

	"quarry/internal/base/unit"
	"quarry/internal/importer"
	"quarry/internal/site/problems"
	"quarry/internal/site/setting"
	"quarry/internal/store"
)

type reviewPage struct {
	setting.Review
	Files []changedFile
}

// changedFile has no lines if it is not a text of modest size, or if too many files come before it.
type changedFile struct {
	importer.FileChange
	Lines []changedLine
}

// IsSettings is true of a file whose changes the page has put in words already, as far as forms can make them.
func (f changedFile) IsSettings() bool { return path.Ext(f.Path) == ".yaml" }

func (s *Server) showReview(v *visit, e *editor) (any, error) {
	review, err := s.site.Setting.Review(v.ctx, e.Draft)
	if err != nil {
		return nil, err
	}
	page := reviewPage{Review: review}
	v.waiting = review.Checked != nil && review.Checked.Status == store.Building
	if review.Difference != nil {
		page.Files, err = s.readChanges(v, review.Difference.Files)
	}
	return page, err
}

func (s *Server) readChanges(v *visit, changed []importer.FileChange) ([]changedFile, error) {
	const mostCompared, longest = 30, 128 * unit.KiB
	files := make([]changedFile, len(changed))
	for i, change := range changed {
		files[i].FileChange = change
		if i >= mostCompared {
			continue
		}
		before, err := s.site.Setting.Text(v.ctx, change.Old, longest)
		if err != nil {
			return nil, err
		}
		after, err := s.site.Setting.Text(v.ctx, change.New, longest)
		if err != nil {
			return nil, err
		}
		if before.IsEditable() && after.IsEditable() {
			if files[i].Lines, err = changedLines(before.Content, after.Content); err != nil {
				return nil, err
			}
		}
	}
	return files, nil
}

// checkOrPublish publishes the version that the page showed, whatever has become of the draft since.
func (s *Server) checkOrPublish(v *visit, e *editor) (err error) {
	if visibility := v.PostForm("visibility"); visibility != "" {
		number, _ := strconv.Atoi(v.PostForm("version"))
		_, err = s.site.Setting.Publish(v.ctx, v.actor, v.slug(), cmp.Or(number, -1), visibility)
	} else {
		_, err = s.site.Setting.CheckDraft(v.ctx, e.Draft)
	}
	if err != nil {
		return err
	}
	return v.redirect(e.Path("review"))
}

// rejudgeNotice is what the template rejudge-need is given.
type rejudgeNotice struct {
	setting.RejudgeNeed
	Slug string
	// MayStart is false for a setter while a contest uses the problem.
	MayStart bool
}

func newRejudgeNotice(p problems.Problem, need setting.RejudgeNeed) rejudgeNotice {
	return rejudgeNotice{RejudgeNeed: need, Slug: p.Slug, MayStart: need.IsPublished && p.CheckRejudge() == nil}
}
