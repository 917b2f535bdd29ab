package problem

import (
	"path"
	"reflect"
	"slices"
)

// Aspect is a part of a problem on which results depend.
type Aspect string

// The aspects.
const (
	TestsAspect   Aspect = "tests"   // their data and how they are compared, or a puzzle's inputs
	LimitsAspect  Aspect = "limits"  // of time, memory and the like
	JudgingAspect Aspect = "judging" // checkers, interactors, and the code and files around a submission
	ScoringAspect Aspect = "scoring"
	StarsAspect   Aspect = "stars" // par, and the points that a star earns
)

// AspectsThatDiffer lists what could give a submission another result on one problem than on the other. If there is
// nothing, a rejudge would change no result.
func AspectsThatDiffer(a, b *Problem) []Aspect {
	var differing []Aspect
	for _, aspect := range []Aspect{TestsAspect, LimitsAspect, JudgingAspect, ScoringAspect, StarsAspect} {
		if !reflect.DeepEqual(a.factsOf(aspect), b.factsOf(aspect)) {
			differing = append(differing, aspect)
		}
	}
	return differing
}

func (p *Problem) factsOf(aspect Aspect) []any {
	switch aspect {
	case TestsAspect:
		tests := slices.Clone(p.Tests)
		for i := range tests {
			tests[i].Name = path.Dir(tests[i].Name) // Of its name, only the group can decide anything.
		}
		return []any{p.Kind, tests, p.Secret.Reference, p.Secret.Corpus}
	case LimitsAspect:
		if p.Puzzle != nil {
			return []any{p.Limits, p.Puzzle.Budget, p.Puzzle.Tolerance}
		}
		return []any{p.Limits}
	case JudgingAspect:
		s := p.Secret
		return []any{
			s.Checkers, s.Interactor, s.Includes, s.Wrappings, s.Scale, s.Transcript, s.RawAnswers,
			p.Files, p.FileWriting, p.MultiPass, p.OutputOnly,
		}
	case ScoringAspect:
		return []any{p.groupRules(), p.MaxScore}
	default:
		return []any{p.Pars, p.Weight}
	}
}

// groupRules has each group without its tests.
func (p *Problem) groupRules() (rules []Group) {
	if p.Secret.Scoring == nil {
		return nil
	}
	p.Secret.Scoring.Walk(func(g *Group) {
		rule := *g
		rule.Members = nil
		rules = append(rules, rule)
	})
	return rules
}
