package statement

import (
	"strings"

	"quarry/internal/base/i18n"
)

// branch acts on a command of TeX's conditionals, and reports whether it was one. Authors hide text with them.
func (c *converter) branch(name string, in *scanner) bool {
	if name == "else" { // The branch before it was taken.
		skipBranch(in)
		return true
	}
	if c.setCondition(name) {
		return true
	}
	if !isConditional(name) {
		return false
	}
	holds, known := c.conditions[name]
	if name == "ifdefined" {
		_, holds = c.macros[definedName(in)]
	} else if !known {
		c.warn(i18n.Say("statement.unknown_condition", "name", `\`+name))
	}
	if !holds {
		skipBranch(in)
	}
	return true
}

// setCondition acts on \drafttrue or \draftfalse, after \newif\ifdraft.
func (c *converter) setCondition(name string) bool {
	stem, isTrue := strings.CutSuffix(name, "true")
	stem, isFalse := strings.CutSuffix(stem, "false")
	if _, exists := c.conditions["if"+stem]; !exists || isTrue == isFalse {
		return false
	}
	c.conditions["if"+stem] = isTrue
	return true
}

// notConditionals start alike, and have no \fi.
var notConditionals = setOf("iff ifthenelse iftoggle ifbool ifdef ifstrequal iflanguage")

func isConditional(name string) bool { return strings.HasPrefix(name, "if") && !notConditionals[name] }

// skipBranch reads through the \else or the \fi that ends one.
func skipBranch(in *scanner) {
	for depth := 0; !in.atEnd(); {
		in.verbatimUntil(`\`)
		switch name := in.commandName(); {
		case isConditional(name):
			depth++
		case depth == 0 && (name == "fi" || name == "else"):
			return
		case name == "fi":
			depth--
		}
	}
}
