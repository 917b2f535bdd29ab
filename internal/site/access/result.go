package access

import (
	"cmp"
	"time"

	"quarry/internal/base/i18n"
	"quarry/internal/contest"
	"quarry/internal/result"
)

// SubmissionFacts is what the rules need to know of a submission, and of one reader's part in its problem.
type SubmissionFacts struct {
	UserID int64
	Role   StaffRole // the reader's in its problem, or ""
	// Entry is nil for a submission in practice.
	Entry *EntryFacts
}

// EntryFacts is a submission's part in a contest, and one reader's.
type EntryFacts struct {
	Format       contest.Format
	FullFeedback bool
	ClassID      int64          // the contest's, or 0
	Window       contest.Window // its participant's
	LastEnd      time.Time      // the contest's
	Now          time.Time
	// AfterEnd marks an upsolve, or part of a virtual run.
	AfterEnd bool
	// Late marks one that a homework takes as late work.
	Late bool
	// KeptForAnother says that the contest has ended, and another still needs the problem as a secret.
	KeptForAnother bool

	Role ContestRole // that the reader was given in the contest
	// Borrowed says that the contest has borrowed the problem, or has it no longer.
	Borrowed bool
	// IsReadersOwn says that the reader is a member of its participant, though a teammate may have sent it.
	IsReadersOwn bool
}

// HasEnded reports whether the contest has, for its participant and for every other entrant.
func (e EntryFacts) HasEnded() bool {
	return e.Window.PhaseAt(e.Now) == contest.Ended && !e.Now.Before(e.LastEnd)
}

// feedback is what its participant learns of it now.
func (e EntryFacts) feedback() contest.Feedback {
	whileRunning := e.Format.Feedback(contest.Running, e.FullFeedback)
	switch {
	case !e.HasEnded():
		return whileRunning
	case e.KeptForAnother: // The figures could carry a secret test out, to the other contest's entrants.
		return max(whileRunning, contest.SampleFeedback)
	default:
		return e.Format.Feedback(contest.Ended, e.FullFeedback)
	}
}

// Disclosure is how much of a result a reader sees, from nothing to everything.
type Disclosure int

// The disclosures.
const (
	// Nothing means that the submission does not exist, to this reader.
	Nothing Disclosure = iota
	// Compilation is the source, and whether it compiled.
	Compilation
	// Samples adds the verdict, the score and what the program did on the samples.
	Samples
	// TestFigures adds each secret test's verdict, time and memory, and how far judging has come.
	TestFigures
	// Everything adds the secret tests' names, the program's output on them, the checker's messages and the
	// cause of a judge error.
	Everything
)

// DisclosureOf is the one place that decides what a reader sees of a submission and its result. Admins see
// all, and so do a problem's setters in practice and a contest's staff in it. Its author and their teammates see
// what their contest's format allows.
func DisclosureOf(reader Actor, s SubmissionFacts) Disclosure {
	if s.Entry != nil {
		return disclosureInContest(reader, s)
	}
	switch {
	case mayEdit(reader, s.Role):
		return Everything
	case reader.is(s.UserID):
		return TestFigures
	default:
		return Nothing
	}
}

func disclosureInContest(reader Actor, s SubmissionFacts) Disclosure {
	if cmp.Or(RoleInContests(reader), s.Entry.Role).seesAll() {
		if s.Entry.Borrowed && !reader.IsAdmin() { // A program that prints its input would give them the secret tests.
			return TestFigures
		}
		return Everything
	}
	if !reader.is(s.UserID) && !s.Entry.IsReadersOwn {
		return Nothing
	}
	switch s.Entry.feedback() {
	case contest.CompileFeedback:
		return Compilation
	case contest.SampleFeedback:
		return Samples
	default:
		return TestFigures
	}
}

// ShowsSecretTests reports whether the reader may know how a program did on each, or how many it has run.
func (d Disclosure) ShowsSecretTests() bool { return d >= TestFigures }

// Redact returns a report without what would let a program carry a secret test out to its author.
func (d Disclosure) Redact(report result.Report) result.Report {
	if d == Everything {
		return report
	}
	if d == Nothing {
		return result.Report{}
	}
	if d == Compilation {
		return compilationOf(report)
	}
	report.Error = i18n.Message{}
	report.SecretFailures = nil
	report.Graded = ""
	report.GroupScores = nil
	report.Faults = nil
	tests := make([]result.TestResult, 0, len(report.Tests))
	for _, test := range report.Tests {
		if test.Sample {
			test.Message = ""
			tests = append(tests, test)
		} else if d.ShowsSecretTests() {
			tests = append(tests, figuresOf(test))
		}
	}
	report.Tests = tests
	return report
}

// compilationOf is the same for every report but that of a compile error. Even a judge error may depend on what
// the program wrote.
func compilationOf(report result.Report) result.Report {
	if report.Verdict != result.CompileError {
		return result.Report{Verdict: result.Withheld}
	}
	return result.Report{
		Verdict:    result.CompileError,
		CompileLog: report.CompileLog,
		Advice:     report.Advice,
		Toolchain:  report.Toolchain,
	}
}

func figuresOf(test result.TestResult) result.TestResult {
	return result.TestResult{
		File:        test.File,
		Verdict:     test.Verdict,
		TimeMS:      test.TimeMS,
		MemoryKB:    test.MemoryKB,
		TeamMessage: test.TeamMessage,
	}
}

// CheckListSubmissions lets everyone list their own, and only admins those of another user or of all.
// The exceptions are MayListPractice, and a contest's submissions for its staff.
func CheckListSubmissions(reader Actor, username string) error {
	if UsernameKey(username) == UsernameKey(reader.Username) {
		return reader.RequireSignIn()
	}
	return reader.RequireAdmin()
}

// MayListPractice reports whether the actor may list everyone's submissions to it outside contests, each of which
// DisclosureOf shows them.
func (p Problem) MayListPractice() bool { return p.MayEdit() }

// MayReadTrial reports whether a run or a probe is the reader's own. Not even an admin sees another's.
func MayReadTrial(reader Actor, authorID int64) bool { return reader.is(authorID) }

// SeesWhyTrialFailed is false for most readers, since the cause may quote a puzzle's secret.
func SeesWhyTrialFailed(reader Actor) bool { return reader.IsAdmin() }
