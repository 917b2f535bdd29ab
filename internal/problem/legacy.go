package problem

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strconv"

	"quarry/internal/base/unit"
)

// Legacy is how the legacy format's default grader treats a group.
type Legacy struct {
	Continue        bool       `json:"continue,omitempty"` // after a member fails
	AcceptScore     unit.Score `json:"accept_score"`
	RejectScore     unit.Score `json:"reject_score"`
	AlwaysAccept    bool       `json:"always_accept,omitempty"`
	FirstError      bool       `json:"first_error,omitempty"` // and not the worst
	ValidatorScores bool       `json:"validator_scores,omitempty"`
	AcceptIfAny     bool       `json:"accept_if_any,omitempty"`
	// Range is the least and the greatest score that the package expects, which only checking it uses.
	Range [2]unit.Score `json:"-"`
}

// readLegacyScoring warns where the setter probably wanted partial scores, and will get none.
func (l *loader) readLegacyScoring(root *Group) {
	l.readLegacyGroup(root)
	if secret := root.Members[len(root.Members)-1].Group; !root.Legacy.AlwaysAccept && secret.MayForfeitPoints() {
		l.warn("data/secret", "in the legacy format a submission that is rejected as a whole scores 0, whatever tests "+
			"it passed. For partial scores, add always_accept or accept_if_any_accepted to grader_flags")
	}
}

func (l *loader) readLegacyGroup(g *Group) {
	dir := path.Join("data", g.Name)
	own := l.settingsOf(dir, false)
	own.scoresLegacyGroup = true
	g.Aggregation = Sum
	g.Legacy = l.inheritedLegacy(dir)
	ignoreSample := l.readGraderFlags(g, dir)

	var best []unit.Score // of each member that counts
	bounded := true
	for _, m := range g.Members {
		if m.Group == nil {
			best = append(best, g.Legacy.AcceptScore)
			bounded = bounded && !l.validatorScores
			continue
		}
		l.readLegacyGroup(m.Group)
		m.Group.Unscored = ignoreSample && m.Group.Name == "sample"
		if !m.Group.Unscored {
			best = append(best, *cmp.Or(m.Group.Max, new(unit.Score)))
			bounded = bounded && m.Group.Max != nil
		}
	}
	if bounded {
		g.Max = new(unit.Round(g.Aggregation.Of(rats(best))))
	} else if top := g.Legacy.Range[1]; own.Range != nil && top < unit.MaxScore {
		g.Max = &top
	}
}

// inheritedLegacy takes each setting from the nearest folder that has it.
func (l *loader) inheritedLegacy(dir string) *Legacy {
	with := func(has func(*groupSettings) bool) *groupSettings { return l.nearest(dir, false, has) }
	legacy := &Legacy{AcceptScore: unit.Point, ValidatorScores: l.validatorScores}
	if s := with(func(s *groupSettings) bool { return s.OnReject != "" }); s.OnReject == "continue" {
		legacy.Continue = true
	} else if s.file != "" && s.OnReject != "break" {
		l.warn(s.file, "on_reject must be break or continue, so %.40q is taken as break", s.OnReject)
	}
	if s := with(func(s *groupSettings) bool { return s.AcceptScore != "" }); s.file != "" {
		legacy.AcceptScore = l.score(s.file, "accept_score", s.AcceptScore)
	}
	if s := with(func(s *groupSettings) bool { return s.RejectScore != "" }); s.file != "" {
		legacy.RejectScore = l.score(s.file, "reject_score", s.RejectScore)
	}
	if s := with(func(s *groupSettings) bool { return s.Grading != "" }); s.Grading == "custom" {
		l.faultOnce(s.file, "custom graders are not supported")
	} else if s.file != "" && s.Grading != "default" {
		l.warnOfKey(s.file, "grading")
	}
	legacy.Range = l.readScoreRange(with(func(s *groupSettings) bool { return s.Range != nil }))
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
		l.warn(s.file, "range is ignored, since it is not a least and a greatest score")
		return widest
	}
	return [2]unit.Score(ends)
}

func (l *loader) readGraderFlags(g *Group, dir string) (ignoreSample bool) {
	s := l.nearest(dir, false, func(s *groupSettings) bool { return s.GraderFlags != nil })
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
				l.warn(s.file, "ignore_sample has an effect only in data/testdata.yaml")
			}
		default:
			l.faultOnce(s.file, "unknown grader flag %.40q", flag)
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
		if m.Group == nil && g.Legacy.RejectScore > 0 || m.Group != nil && m.Group.MayForfeitPoints() {
			return true
		}
	}
	// Otherwise a rejected member has no points, and any must be another's.
	worthless := g.Max != nil && *g.Max == 0
	return len(g.Members) > 1 && !worthless && !g.Legacy.AcceptIfAny && g.Aggregation != Min
}
