package problem

import (
	"cmp"
	"regexp"

	"quarry/internal/base/i18n"
)

var (
	constantUse = regexp.MustCompile(`\{\{([a-zA-Z_]\w*(?:\.\w+)?)\}\}`)
	texConstant = regexp.MustCompile(`\\constant\{([\w.]+)\}`)
)

func (l *loader) readConstants(m *metadata) {
	l.constants = map[string]string{}
	for name, variants := range m.Constants {
		for variant, value := range variants {
			l.constants[name+"."+variant] = value
		}
		// A constant that is a lone value has been decoded as if it were an English name.
		l.constants[name] = cmp.Or(variants["value"], variants["en"])
		l.constants[name+".value"] = l.constants[name]
	}
}

// fillConstants leaves an undefined constant as it is, since braces are common in programs.
func (p *Package) fillConstants(text string) string { return p.fill(constantUse, text) }

func (l *loader) fillTeXConstants(file, text string) string {
	for _, use := range texConstant.FindAllStringSubmatch(text, maxWarnings) {
		if _, defined := l.constants[use[1]]; !defined {
			l.warnings.Add(file, i18n.Say("problem.undefined_constant", "name", use[1]))
		}
	}
	return l.fill(texConstant, text)
}

// fill replaces the uses of constants. It adds at most maxText, however often a long one is used.
func (p *Package) fill(uses *regexp.Regexp, text string) string {
	if len(p.constants) == 0 {
		return text
	}
	room := int(maxText)
	return uses.ReplaceAllStringFunc(text, func(use string) string {
		value, defined := p.constants[uses.FindStringSubmatch(use)[1]]
		if !defined || len(value) > room {
			return use
		}
		room -= len(value)
		return value
	})
}
