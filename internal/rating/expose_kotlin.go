package rating

var (
	kotlinSigns = signsOf("enum data catch class object",
		"javaClass reflect simpleName qualifiedName stackTrace stackTraceToString StackWalker MethodHandles "+
			"forName getResource getResourceAsStream ClassLoader",
		"ScriptEngineManager JShell ToolProvider ProcessBuilder defineClass URLClassLoader")
	kotlinOpeners = setOf("File FileReader FileInputStream RandomAccessFile Path")
)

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
