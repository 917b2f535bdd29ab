package rating

import "slices"

// Concessions are what a size may leave unpaid, each of which a copy has to do without.
type concessions struct {
	unused  bool // inactive branches and unreachable declarations
	prose   bool // comments, docstrings and layout
	names   bool // the length of bulky names
	strings bool // that text is data, and is not run
}

var (
	everything = concessions{unused: true, prose: true, names: true, strings: true}
	// offers are tried from the cheapest on. Each after the first is for an honest program that needs what
	// those before it take away. The last needs no copy.
	offers = []concessions{
		everything,
		{prose: true, names: true, strings: true},
		{prose: true, strings: true},
		{prose: true},
		{strings: true},
		{},
	}
)

// Charge says what a size includes that is free as a rule.
type Charge int

// The charges. Each includes those before it.
const (
	NoCharge   Charge = iota
	ForUnused         // code that seemed to be unused
	ForAllCode        // long names, or strings by the byte
	ForAllText        // comments and docstrings
)

func (c concessions) charge() Charge {
	switch {
	case c == everything:
		return NoCharge
	case !c.prose:
		return ForAllText
	case !c.names || !c.strings:
		return ForAllCode
	}
	return ForUnused
}

// A Copy is a source that has to be accepted for a size to stand.
type Copy struct {
	Source string
	// HasAllCode says that it differs from the original in nothing that an ordinary program depends on.
	HasAllCode bool
}

// Rate settles the size of an accepted program. It asks isAccepted about a copy only if the stars depend
// on the answer, and about none twice. Where they do not, the program has the benefit of the doubt.
func (m *Measurement) Rate(par int, isAccepted func(Copy) (bool, error)) (size int, charge Charge, err error) {
	cheapestFirst := slices.Clone(offers)
	slices.SortStableFunc(cheapestFirst, func(a, b concessions) int { return m.price(a) - m.price(b) })
	certainStars := Stars(m.FullSize(), par)
	refused := set{}
	for _, offer := range cheapestFirst {
		if Stars(m.price(offer), par) <= certainStars {
			if !offer.prose && len(refused) > 0 {
				break // It needs its comments, so no doubt is left.
			}
			return m.price(offer), m.chargeFor(offer), nil
		}
		needed := m.neededOf(offer, par)
		source := m.write(needed)
		if refused[source] {
			continue
		}
		accepted, err := isAccepted(Copy{Source: source, HasAllCode: m.readingFor(needed) == m.all})
		if err != nil {
			return 0, NoCharge, err
		}
		if accepted {
			return m.price(offer), m.chargeFor(offer), nil
		}
		refused[source] = true
	}
	return m.FullSize(), ForAllText, nil
}

func (m *Measurement) chargeFor(offer concessions) Charge {
	if m.price(offer) == m.Size() {
		return NoCharge
	}
	return offer.charge()
}

// neededOf drops the concessions that earn no star, since each is a way for a copy to fail.
func (m *Measurement) neededOf(offer concessions, par int) concessions {
	stars := Stars(m.price(offer), par)
	for _, concession := range []*bool{&offer.unused, &offer.names, &offer.strings} {
		had := *concession
		*concession = false
		if Stars(m.price(offer), par) < stars {
			*concession = had
		}
	}
	return offer
}

// FullSize is the size if no copy is accepted, and all is paid for.
func (m *Measurement) FullSize() int { return max(m.price(concessions{}), m.Size()) }

func (m *Measurement) readingFor(c concessions) *reading {
	if c.unused {
		return m.used
	}
	return m.all
}

// isGuarded reports whether a copy can be kept from running text. A part of the setter's program has no
// place for the statement that does so.
func (m *Measurement) isGuarded() bool { return m.lang.guard != nil && m.start != InWrapping }

func (m *Measurement) price(c concessions) int {
	r := m.readingFor(c)
	if r == nil {
		return len(m.text)
	}
	textBytes := 0
	if !c.prose {
		textBytes += m.proseBytes
	} else if !c.unused {
		textBytes += m.doubtfulBytes()
	}
	if !c.names {
		textBytes += r.names.bytes
	}
	if r.runsText || m.isGuarded() && !c.strings {
		return r.size + r.costOfRunning + textBytes
	}
	return r.size + ceilDiv(textBytes, bytesPerUnit)
}
