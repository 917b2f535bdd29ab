package rating

import "strings"

var (
	// A function cannot be the left operand of these.
	pythonArithmetic = setOf("+ - * / // % < > <= >= == != += -= *= [")
	// Built-in functions, whose names a program may also use for its own things.
	pythonBuiltins = signsOf("", "dir vars globals locals help getattr open", "eval exec compile __import__ breakpoint")
	pythonModules  = signsOf("enum dataclasses types",
		"inspect dis linecache tokenize pydoc gc pathlib glob",
		"builtins importlib code codeop runpy timeit cProfile profile pdb doctest ctypes subprocess marshal pickle")
	pythonSigns = signsOf("class except dict namedtuple",
		"__doc__ __file__ __name__ __qualname__ __code__ __dict__ __annotations__ __kwdefaults__ __spec__ "+
			"__loader__ __traceback__ _getframe f_code gi_code gi_frame tb_frame co_consts format_exc extract_stack",
		"__builtins__ __globals__ __self__ __subclasses__ __getattribute__ f_builtins f_globals "+
			"FunctionType CodeType get_type_hints execv execvp execl execlp popen")
)

func exposePython(p *program) exposure {
	f := p.files()
	scopes := p.pythonScopes()
	e := sealed
	for name, level := range pythonBuiltins {
		if p.mentions(set{name: true}) {
			e = max(e, scopes.builtinExposure(name, level, f))
		}
	}
	functions, variables := set{}, set{}
	for i, t := range p.tokens {
		if p.is(i-1, "def", "class") {
			functions[t.text] = true
		}
		if p.is(i+1, "=") {
			variables[t.text] = true
		}
	}
	return max(e, p.highest(func(i int, t token) exposure {
		switch {
		case t.text == "__name__" && !p.isMember(i): // the module's, which the player does not choose
			return sealed
		case t.free && t.kind == word && p.is(i-1, "import", "from", ",") && scopes.inImport[i]:
			return max(pythonModules[t.text], pythonSigns[t.text], exposedIf(t.text == "system", runsText))
		case p.spells(i, "os", ".", "system"), p.spells(i, "sys", ".", "modules"):
			return runsText
		case p.spells(i, ".", "open") && p.is(i-1, "io", "os", "codecs"), p.spells(i, ".", "FileIO"):
			return f.opens(i + 1)
		case p.spells(i, "=", holeClose): // f"{name=}"
			return readsText
		case t.kind == quoted && !t.free:
			return exposedIf(strings.Contains(t.value, "__doc__") || strings.Contains(t.value, "__name__"), readsText)
		case functions[t.text] && !variables[t.text] && !p.is(i+1, "(", ":") && !t.free:
			// A function that is used as a value can be printed, which shows its name.
			shown := p.is(i-1, holeOpen, "%") || p.is(i-1, "(") && p.is(i-2, "str", "repr", "ascii", "format")
			return max(leaksNames, exposedIf(shown && p.at(i+1).kind == closer, readsText))
		case t.text == "**" && p.is(i-1, "(", ","): // keyword arguments arrive as strings
			return leaksNames
		}
		return pythonSigns[t.text]
	}))
}

// builtinExposure is level if name may be the built-in, and may be called.
func (s pythonScopes) builtinExposure(name string, level exposure, f files) exposure {
	// As everyday names that expose little, dir and vars count only when called.
	everyday := name == "dir" || name == "vars"
	harmless := func(i int) bool {
		switch {
		case s.is(i-1, "def", "class"), s.is(i+1, "="), s.tokens[i].free, s.spells(i-2, "print", "(", name, ")"):
			return true
		case s.is(i+1, "("):
			return name == "open" && f.opens(i) == sealed
		}
		return everyday || pythonArithmetic[s.at(i+1).text] && !s.endsStatement(i+1)
	}
	if s.unbound(name, s.bindings(name), harmless) {
		return level
	}
	return exposedIf(everyday, leaksNames)
}
