package setting

import (
	"context"
	"errors"
	"slices"

	"quarry/internal/importer"
	"quarry/internal/problem"
	"quarry/internal/site/access"
	"quarry/internal/store"
)

// CheckDraft adds a draft as a version, which is built and checked as an upload is. If a version has the same files
// and has not failed, the receipt is that one's.
func (s *Service) CheckDraft(ctx context.Context, draft Draft) (Receipt, error) {
	scratch, err := s.newScratch()
	if err != nil {
		return Receipt{}, err
	}
	defer scratch.remove()
	whole, err := s.asPackage(ctx, scratch, draft)
	if err != nil {
		return Receipt{}, err
	}
	version := store.NewVersion{Slug: draft.Problem.Slug, Files: whole.Files, ReusesSame: true}
	receipt, err := s.addVersion(ctx, draft.Problem.Actor, version)
	if err != nil {
		return Receipt{}, err
	}
	return receipt, s.store.NoteDraftBuilt(ctx, draft.ProblemID, receipt.Version)
}

func (s *Service) asPackage(ctx context.Context, scratch scratch, draft Draft) (*importer.Draft, error) {
	whole := importer.Open(ctx, scratch.Cache, draft.Files)
	return whole, s.supplyTestlib(ctx, whole)
}

// Review is what a setter should know before they publish a draft.
type Review struct {
	// Difference is from the published version, and nil if there is none.
	Difference *importer.Difference
	// Checked is the version that has the draft's files, or nil if the draft has changed since it was checked.
	Checked *Version
	// Outdated is how many of the submissions that the actor may rejudge could get another result on that version,
	// and Aspects says why. Both are known once it is ready.
	Outdated int
	Aspects  []problem.Aspect
}

// Review makes one.
func (s *Service) Review(ctx context.Context, draft Draft) (review Review, err error) {
	scratch, err := s.newScratch()
	if err != nil {
		return Review{}, err
	}
	defer scratch.remove()
	whole, err := s.asPackage(ctx, scratch, draft)
	if err != nil {
		return Review{}, err
	}
	if draft.Problem.Published != 0 {
		if review.Difference, err = s.differenceFromPublished(ctx, scratch, draft, whole); err != nil {
			return Review{}, err
		}
	}
	number, err := s.store.VersionWithFiles(ctx, draft.ProblemID, whole.Files)
	if errors.Is(err, store.ErrNotFound) {
		return review, nil
	}
	if err != nil {
		return Review{}, err
	}
	checked, err := s.Version(ctx, draft.Problem.Actor, draft.Problem.Slug, number)
	if err != nil {
		return Review{}, err
	}
	review.Checked = &checked
	if checked.Status != store.Ready {
		return review, nil
	}
	return review, s.findOutdated(ctx, &review)
}

func (s *Service) differenceFromPublished(
	ctx context.Context, scratch scratch, draft Draft, whole *importer.Draft,
) (*importer.Difference, error) {
	files, _, err := s.filesOfVersion(ctx, draft.ProblemID, draft.Problem.Published)
	if err != nil {
		return nil, err
	}
	before, err := importer.Open(ctx, scratch.Cache, files).Outline()
	if err != nil {
		return nil, err
	}
	after, err := whole.Outline()
	if err != nil {
		return nil, err
	}
	return new(importer.Compare(before, after)), nil
}

// findOutdated goes by the versions that submissions were judged on, so the answer holds after publishing too.
func (s *Service) findOutdated(ctx context.Context, review *Review) error {
	const mostCompared = 10 // Older ones are taken to differ.
	p := review.Checked.Problem
	judged, err := s.store.JudgedVersions(ctx, p.ID, access.RejudgesContests(p.Actor))
	if err != nil || len(judged) == 0 {
		return err
	}
	checked, err := s.store.BuiltProblem(ctx, review.Checked.ID)
	if err != nil {
		return err
	}
	for i, version := range judged {
		if i >= mostCompared {
			review.Outdated += version.Submissions
			continue
		}
		other, err := s.store.BuiltProblem(ctx, version.VersionID)
		if err != nil {
			return err
		}
		aspects := problem.AspectsThatDiffer(other, checked)
		if len(aspects) > 0 {
			review.Outdated += version.Submissions
			review.Aspects = append(review.Aspects, aspects...)
		}
	}
	slices.Sort(review.Aspects)
	review.Aspects = slices.Compact(review.Aspects)
	return nil
}

// NewestVersion is the number of a problem's, or 0. One that is greater than its draft's Base was made elsewhere.
func (s *Service) NewestVersion(ctx context.Context, draft Draft) (int, error) {
	return s.store.UsualBase(ctx, draft.ProblemID)
}
