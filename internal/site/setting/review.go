package setting

import (
	"context"
	"errors"
	"slices"

	"quarry/internal/importer"
	"quarry/internal/problem"
	"quarry/internal/site/access"
	"quarry/internal/site/problems"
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
	// Need is known once that version is ready. Until then it is the published version's.
	Need RejudgeNeed
}

// RejudgeNeed says whether a rejudge on a version could change any result.
type RejudgeNeed struct {
	// Submissions counts those that it could change, among those that the actor may rejudge.
	Submissions int
	Aspects     []problem.Aspect
	IsPublished bool // the version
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
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return Review{}, err
	}
	if err == nil {
		checked, err := s.Version(ctx, draft.Problem.Actor, draft.Problem.Slug, number)
		if err != nil {
			return Review{}, err
		}
		review.Checked = &checked
	}
	if review.Checked != nil && review.Checked.Status == store.Ready {
		review.Need, err = s.rejudgeNeed(ctx, draft.Problem, review.Checked.ID)
	} else {
		review.Need, err = s.RejudgeNeed(ctx, draft.Problem)
	}
	return review, err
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

// RejudgeNeed is that of the published version of a problem that GetToEdit has returned.
func (s *Service) RejudgeNeed(ctx context.Context, p problems.Problem) (RejudgeNeed, error) {
	if p.Published == 0 {
		return RejudgeNeed{}, nil
	}
	return s.rejudgeNeed(ctx, p, p.VersionID)
}

// rejudgeNeed goes by the versions that submissions were judged on, so it lasts until they have been rejudged.
func (s *Service) rejudgeNeed(ctx context.Context, p problems.Problem, versionID int64) (RejudgeNeed, error) {
	const mostCompared = 10 // Older ones are taken to differ.
	need := RejudgeNeed{IsPublished: p.Published != 0 && p.VersionID == versionID}
	judged, err := s.store.JudgedVersions(ctx, p.ID, access.RejudgesContests(p.Actor))
	judged = slices.DeleteFunc(judged, func(version store.JudgedVersion) bool { return version.VersionID == versionID })
	if err != nil || len(judged) == 0 {
		return need, err
	}
	target, err := s.store.BuiltProblem(ctx, versionID)
	if err != nil {
		return RejudgeNeed{}, err
	}
	for i, version := range judged {
		if i >= mostCompared {
			need.Submissions += version.Submissions
			continue
		}
		other, err := s.store.BuiltProblem(ctx, version.VersionID)
		if err != nil {
			return RejudgeNeed{}, err
		}
		if aspects := problem.AspectsThatDiffer(other, target); len(aspects) > 0 {
			need.Submissions += version.Submissions
			need.Aspects = append(need.Aspects, aspects...)
		}
	}
	slices.Sort(need.Aspects)
	need.Aspects = slices.Compact(need.Aspects)
	return need, nil
}

// NewestVersion is the number of a problem's, or 0. One that is greater than its draft's Base was made elsewhere.
func (s *Service) NewestVersion(ctx context.Context, draft Draft) (int, error) {
	return s.store.UsualBase(ctx, draft.ProblemID)
}
