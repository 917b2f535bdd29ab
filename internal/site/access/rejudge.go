package access

import "quarry/internal/site/refusal"

// RejudgeFacts is what the rules need to know of a rejudge, and of one reader's part in its problem.
type RejudgeFacts struct {
	StarterID int64
	Role      StaffRole // the reader's in its problem, or ""
	// PracticeOnly says that it takes no submission to a contest, and moves no contest to another version.
	PracticeOnly bool
	// OfOneContest says that it takes only submissions to one contest.
	OfOneContest bool
	ContestRole  ContestRole // that the reader was given in that contest
}

// ErrOrganisersRejudge refuses a rejudge that could change a contest's scoreboard.
var ErrOrganisersRejudge = refusal.Forbidden("organisers_rejudge")

// RejudgesContests reports whether the actor may rescore every contest, even one that has ended. Anyone else's
// rejudge covers practice alone, or one contest that they organise.
func RejudgesContests(actor Actor) bool { return RoleInContests(actor) == Organiser }

// MayRejudgeSubmission holds for organisers, and in practice for the problem's setters.
func MayRejudgeSubmission(actor Actor, s SubmissionFacts) bool {
	if s.Entry != nil {
		return RejudgesContests(actor) || s.Entry.Role == Organiser
	}
	return mayEdit(actor, s.Role)
}

// MayReadRejudge holds for admins, for the staff of its contest, and for a setter who started it. Its problem's other
// setters read only one of practice, since even the counts of any other could tell what a frozen scoreboard hides.
func MayReadRejudge(reader Actor, r RejudgeFacts) bool {
	if reader.IsAdmin() || r.ContestRole.seesAll() {
		return true
	}
	if reader.IsSetter() && reader.is(r.StarterID) && !r.OfOneContest {
		return true
	}
	return r.PracticeOnly && mayEdit(reader, r.Role)
}

// SeesWhyRejudgeFailed is false for a setter and a submission to a contest, since the cause may quote a
// program that the setter may not read.
func SeesWhyRejudgeFailed(reader Actor, inContest bool) bool { return reader.IsAdmin() || !inContest }

// CheckRejudge lets its setters rejudge it while no contest depends on it, and admins at any time.
func (p Problem) CheckRejudge() error {
	if err := p.CheckEdit(); err != nil {
		return err
	}
	if p.InContest && !p.Actor.IsAdmin() {
		return refusal.Forbidden("in_contest")
	}
	return nil
}

// CheckReviewRejudge says why the actor can neither list the changes of one of its rejudges nor drop it.
func (p Problem) CheckReviewRejudge(r RejudgeFacts) error {
	if r.PracticeOnly {
		return p.CheckEdit()
	}
	return p.CheckRejudge()
}

// CheckApplyRejudge says why the actor cannot make the results of one of its previews count.
func (p Problem) CheckApplyRejudge(r RejudgeFacts) error {
	if err := p.CheckRejudge(); err != nil {
		return err
	}
	if !r.PracticeOnly && !RejudgesContests(p.Actor) {
		return ErrOrganisersRejudge
	}
	return nil
}
