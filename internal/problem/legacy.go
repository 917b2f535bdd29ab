package problem

import (
	"math"
	"path"
	"slices"
	"strconv"

	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
)

// Legacy is how the legacy format's default grader treats a group.
type Legacy struct {
	Continue        bool       `json:"continue,omitempty"` // after a member fails
	AcceptScore     unit.Score `json:"accept_score"`
	RejectScore     unit.Score `json:"reject_score"`
	AlwaysAccept    bool       `json:"always_accept,omitempty"`
	FirstError      bool       `json:"first_error,omitempty"` // gives the verdict, and not the worst
	ValidatorScores bool       `json:"validator_scores,omitempty"`
	AcceptIfAny     bool       `json:"accept_if_any,omitempty"`
	// Range is the least and the greatest score that the package expects, which only checking it uses.
	Range [2]unit.Score `json:"-"`
}

// readLegacyScoring warns where the setter probably wanted partial scores, and will get none.
func (l *loader) readLegacyScoring(root *Group) {
	l.readLegacyGroup(root)
	secret := root.Members[len(root.Members)-1].Group
	if !root.Legacy.AlwaysAccept && secret.MayForfeitPoints() {
		l.warnings.Add("data/secret", i18n.Say("problem.legacy_rejection_scores_zero"))
	}
}

func (l *loader) readLegacyGroup(g *Group) {
	dir := path.Join("data", g.Name)
	own := l.folderSettings(dir)
	own.scoresLegacyGroup = true
	g.Aggregation = Sum
	g.Legacy = l.inheritedLegacy(dir)
	ignoreSample := l.readGraderFlags(g, dir)

	var fullScores []unit.Score // of the members that count
	bounded := true
	for _, m := range g.Members {
		if m.Group == nil {
			fullScores = append(fullScores, g.Legacy.AcceptScore)
			bounded = bounded && !l.validatorScores
			continue
		}
		l.readLegacyGroup(m.Group)
		m.Group.Unscored = ignoreSample && m.Group.Name == "sample"
		if !m.Group.Unscored {
			fullScores = append(fullScores, m.Group.fullScore())
			bounded = bounded && m.Group.Max != nil
		}
	}
	if bounded {
		g.Max = new(g.Aggregation.ofScores(fullScores))
	} else if top := g.Legacy.Range[1]; own.Range != nil && top < unit.MaxScore {
		g.Max = &top
	}
}

// inheritedLegacy takes each setting from the nearest folder that has it.
func (l *loader) inheritedLegacy(dir string) *Legacy {
	legacy := &Legacy{AcceptScore: unit.Point, ValidatorScores: l.validatorScores}

	s := l.nearest(dir, func(s *groupSettings) bool { return s.OnReject != "" })
	switch s.OnReject {
	case "", "break":
	case "continue":
		legacy.Continue = true
	default:
		l.warnings.Add(s.file, i18n.Say("problem.bad_on_reject", "value", s.OnReject))
	}

	s = l.nearest(dir, func(s *groupSettings) bool { return s.AcceptScore != "" })
	if s.AcceptScore != "" {
		legacy.AcceptScore = l.readScore(s.file, "accept_score", s.AcceptScore)
	}

	s = l.nearest(dir, func(s *groupSettings) bool { return s.RejectScore != "" })
	if s.RejectScore != "" {
		legacy.RejectScore = l.readScore(s.file, "reject_score", s.RejectScore)
	}

	s = l.nearest(dir, func(s *groupSettings) bool { return s.Grading != "" })
	switch s.Grading {
	case "", "default":
	case "custom":
		l.faults.AddOnce(s.file, i18n.Say("problem.custom_grader"))
	default:
		l.warnOfKey(s.file, "grading")
	}

	s = l.nearest(dir, func(s *groupSettings) bool { return s.Range != nil })
	legacy.Range = l.readScoreRange(s)
	return legacy
}

func (l *loader) readScoreRange(s *groupSettings) [2]unit.Score {
	widest := [2]unit.Score{-unit.MaxScore, unit.MaxScore}
	if s.Range == nil {
		return widest
	}
	var ends []unit.Score
	for _, text := range s.Range {
		end, err := strconv.ParseFloat(text, 64)
		if err != nil || math.IsNaN(end) {
			break
		}
		millionths := max(float64(widest[0]), min(end*float64(unit.Point), float64(widest[1])))
		ends = append(ends, unit.Score(math.Round(millionths)))
	}
	if len(s.Range) != 2 || len(ends) != 2 || ends[0] > ends[1] {
		l.warnings.Add(s.file, i18n.Say("problem.bad_range"))
		return widest
	}
	return [2]unit.Score(ends)
}

func (l *loader) readGraderFlags(g *Group, dir string) (ignoreSample bool) {
	s := l.nearest(dir, func(s *groupSettings) bool { return s.GraderFlags != nil })
	for _, flag := range s.GraderFlags {
		switch flag {
		case "sum", "avg", "min", "max":
			g.Aggregation = Aggregation(flag)
		case "worst_error", "no_errors", "first_error", "always_accept":
			g.Legacy.FirstError = flag == "first_error"
			g.Legacy.AlwaysAccept = flag == "always_accept"
		case "accept_if_any_accepted":
			g.Legacy.AcceptIfAny = true
		case "ignore_sample":
			ignoreSample = true
			if path.Dir(s.file) != "data" {
				l.warnings.Add(s.file, i18n.Say("problem.misplaced_ignore_sample"))
			}
		default:
			l.faults.AddOnce(s.file, i18n.Say("problem.unknown_grader_flag", "flag", flag))
		}
	}
	return ignoreSample
}

// MayBeRejected reports whether a legacy group's verdict can be other than accepted.
func (g *Group) MayBeRejected() bool {
	return !g.Legacy.AlwaysAccept && slices.ContainsFunc(g.Members, Member.mayBeRejected)
}

func (m Member) mayBeRejected() bool { return m.Group == nil || m.Group.MayBeRejected() }

// MayForfeitPoints reports whether a legacy group can be rejected though it has earned points.
func (g *Group) MayForfeitPoints() bool {
	if !g.MayBeRejected() {
		return false
	}
	for _, m := range g.Members {
		if m.Group == nil && g.Legacy.RejectScore > 0 {
			return true
		}
		if m.Group != nil && m.Group.MayForfeitPoints() {
			return true
		}
	}
	// A rejected member has no points, so the group loses some only if another member has earned them.
	worthless := g.Max != nil && *g.Max == 0
	return len(g.Members) > 1 && !worthless && !g.Legacy.AcceptIfAny && g.Aggregation != Min
}
