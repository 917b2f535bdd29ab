package rating

var pascalSigns = signsOf("", "classname unitname typinfo rtti paramstr",
	"asm assembler fpsystem executeprocess tprocess")

func exposePascal(p *program) exposure {
	f := p.files()
	return p.highest(func(i int, t token) exposure {
		if p.is(i, "assign", "assignfile") && p.is(i+1, "(") && p.is(i+3, ",") {
			path := i + 4
			standardStream := p.isQuoted(path) && p.at(path).value == "" && p.is(path+1, ")")
			return exposedIf(!standardStream && !f.isData(path), readsText)
		}
		// Writing a value of an enumeration prints its name.
		enumeration := p.is(i, "=", ":") && p.is(i+1, "(")
		return max(pascalSigns[t.text], exposedIf(enumeration, leaksNames))
	})
}
