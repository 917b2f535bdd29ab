package rating

import "fmt"

// A Solution is one of a package's accepted programs.
type Solution struct {
	Syntax string
	Source string
	Start  Start
	// Reference marks the Go reference, from which other languages borrow.
	Reference bool
}

// Par is the size against which programs in one syntax are rated.
type Par struct {
	Size   int    `json:"size"`
	Origin string `json:"origin"`
}

// The values of [Par.Origin].
const (
	OriginPackage  = "package"  // set by the package
	OriginMeasured = "measured" // the smallest accepted solution in this syntax
	OriginBorrowed = "borrowed" // a solution in another syntax, scaled by the factors
)

// Pars returns the par of every syntax. fixed is the package's own par, or 0 if
// it sets none. With neither that nor a solution, the map is empty.
func Pars(fixed int, accepted []Solution) (map[string]Par, error) {
	if fixed < 0 {
		return nil, fmt.Errorf("par %d is negative", fixed)
	}
	pars := map[string]Par{}
	if fixed > 0 {
		for _, lang := range languages {
			pars[lang.name] = Par{Size: fixed, Origin: OriginPackage}
		}
		return pars, nil
	}
	if len(accepted) == 0 {
		return pars, nil
	}
	var from lender
	for i, s := range accepted {
		size, err := s.size()
		if err != nil {
			return nil, fmt.Errorf("accepted solution %d: %w", i+1, err)
		}
		if par, ok := pars[s.Syntax]; !ok || size < par.Size {
			pars[s.Syntax] = Par{Size: size, Origin: OriginMeasured}
		}
		candidate := lender{size: size, factor: Factor(s.Syntax), reference: s.Reference}
		if i == 0 || candidate.beats(from) {
			from = candidate
		}
	}
	for _, lang := range languages {
		if _, ok := pars[lang.name]; !ok {
			pars[lang.name] = Par{Size: ceilDiv(from.size*lang.factor, from.factor), Origin: OriginBorrowed}
		}
	}
	return pars, nil
}

// ParFor is the par of a syntax among those that [Pars] gave. One that they lack, because it is
// [Generic] or is newer than they are, borrows from Go's. It is zero if there is no par at all.
func ParFor(pars map[string]Par, syntax string) Par {
	if par, ok := pars[syntax]; ok {
		return par
	}
	from, ok := pars["go"]
	if !ok || from.Origin == OriginPackage {
		return from
	}
	return Par{Size: ceilDiv(from.Size*Factor(syntax), Factor("go")), Origin: OriginBorrowed}
}

// size is at least 1, because a par of 0 would mean that there is none.
func (s Solution) size() (int, error) {
	m, err := Measure(s.Syntax, s.Source, s.Start)
	if err != nil {
		return 0, err
	}
	return max(m.Size(), 1), nil
}

// A lender is a solution from which a par could be borrowed.
type lender struct {
	size      int
	factor    int
	reference bool
}

// beats prefers the reference, and then the smaller size once both are scaled
// to the same language.
func (l lender) beats(other lender) bool {
	if l.reference != other.reference {
		return l.reference
	}
	return l.size*other.factor < other.size*l.factor
}
