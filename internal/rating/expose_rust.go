package rating

import (
	"slices"
	"strings"
)

var (
	rustMacroSigns = signsOf("", "stringify module_path file include include_str include_bytes", "asm global_asm")
	rustSigns      = signsOf("Debug catch_unwind",
		"type_name type_name_of_val Backtrace current_exe set_hook",
		"link_section")
)

func exposeRust(p *program) exposure {
	f := p.files()
	ownMacros := p.mentions(set{"macro_rules": true})
	// A macro can take a doc comment apart as the attribute it stands for.
	macrosSeeDocs := ownMacros && slices.ContainsFunc(p.comments, isRustDocComment)
	return p.highest(func(i int, t token) exposure {
		switch {
		case macrosSeeDocs && p.matchesDocAttribute(i):
			return readsText
		case p.spells(i, "File", "::", "open"), p.spells(i, "fs", "::") && p.is(i+2, "read", "read_to_string"):
			return exposedIf(p.is(i+3, "("), f.opens(i+2))
		case p.spells(i, "process", "::", "Command"):
			return runsText
		// A macro is called, imported under another name, or handed to one of the source's own.
		case p.is(i+1, "!"), p.is(i+1, "as") && t.free, t.text == "stringify" && ownMacros:
			return max(rustMacroSigns[t.text], rustSigns[t.text])
		}
		return rustSigns[t.text]
	})
}

func isRustDocComment(comment string) bool {
	start := comment[:min(3, len(comment))]
	return start == "///" || start == "/**" || start == "//!" || start == "/*!"
}

// matchesDocAttribute reports whether a macro's pattern at i is [doc = ...] or #[$name].
func (p *program) matchesDocAttribute(i int) bool {
	return p.spells(i, "[", "doc", "=") || p.spells(i, "#", "[") && strings.HasPrefix(p.at(i+2).text, "$")
}
