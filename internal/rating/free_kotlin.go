package rating

var (
	kotlinDeclarers = setOf("val var fun class object interface typealias")
	// These are modifiers before another word, and may be variables elsewhere.
	kotlinModifiers = setOf("private public internal protected open override abstract const lateinit inline " +
		"tailrec data enum sealed inner companion operator infix vararg")
	kotlinLibrary = setOf("Math Int Long Double Integer System Arrays Collections kotlin java math util io")
	kotlinSigns   = signsOf("enum data catch class object",
		"javaClass reflect simpleName qualifiedName stackTrace stackTraceToString StackWalker MethodHandles "+
			"forName getResource getResourceAsStream ClassLoader",
		"ScriptEngineManager JShell ToolProvider ProcessBuilder defineClass URLClassLoader")
	kotlinOpeners = setOf("File FileReader FileInputStream RandomAccessFile Path")
)

func freeKotlin(p *program) {
	for i, t := range p.tokens {
		switch {
		case p.isMember(i):
		case p.is(i, "import", "package") && t.startLine && t.parent < 0:
			p.setFree(i, p.kotlinPathEnd(i+1))
		case p.is(i, "class", "object", "interface") && p.isWord(i+1) && !p.is(i-1, "::"):
			p.setFree(i, i+1)
		case kotlinDeclarers[t.text],
			kotlinModifiers[t.text] && (kotlinDeclarers[p.at(i+1).text] || kotlinModifiers[p.at(i+1).text]):
			p.setFree(i, i)
		case t.text == ":" && p.isWord(i+1):
			p.setFree(i, p.kotlinTypeEnd(i+1))
		case t.text == "<" && p.isWord(i-1):
			if end, ok := p.kotlinArgumentsEnd(i); ok && (p.is(end+1, "(", "{") || p.is(i-1, "fun")) {
				p.setFree(i, end)
			}
		}
	}
	p.freeLoopWords("in")
	p.freeQualifiers(kotlinLibrary)
	p.freeEntry("main", func(i int) (int, int, bool) {
		from, to, ok := p.paramsAfter(i)
		return from, to, ok && p.is(i-1, "fun")
	})
}

// kotlinPathEnd is the last token of the dotted name that starts at i.
func (p *program) kotlinPathEnd(i int) int {
	end := i
	for end < i+2*maxTypeNames && p.is(end+1, ".") && (p.isWord(end+2) || p.is(end+2, "*")) {
		end += 2
	}
	return end
}

func (p *program) kotlinTypeEnd(i int) int {
	end := p.kotlinPathEnd(i)
	if last, ok := p.kotlinArgumentsEnd(end + 1); ok {
		end = last
	}
	if p.is(end+1, "?") {
		end++
	}
	return end
}

// kotlinArgumentsEnd finds the > that closes a list of types, if token i opens one.
func (p *program) kotlinArgumentsEnd(i int) (end int, ok bool) {
	if !p.is(i, "<") {
		return 0, false
	}
	depth := 0
	for end = i; end < i+2*maxTypeNames; end++ {
		switch {
		case p.is(end, "<"):
			depth++
		case p.is(end, ">"):
			depth--
		case !p.isWord(end) && !p.is(end, ",", ".", "?", "*", ":"):
			return 0, false
		}
		if depth == 0 {
			return end, true
		}
	}
	return 0, false
}

func exposeKotlin(p *program) exposure {
	f := p.files()
	return p.highest(func(i int, t token) exposure {
		switch {
		case p.spells(i, "::", "class"), p.is(i, "::") && p.spells(i+2, ".", "name"):
			return readsText
		case p.spells(i, "getRuntime", "(", ")", ".", "exec"):
			return runsText
		case kotlinOpeners[t.text] && p.is(i+1, "("):
			return f.opens(i)
		case p.spells(i, "Paths", ".", "get"), p.spells(i, "Path", ".", "of"):
			return f.opens(i + 2)
		}
		return kotlinSigns[t.text]
	})
}
