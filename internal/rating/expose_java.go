package rating

var (
	javaSigns = signsOf("enum record catch class",
		"reflect getSimpleName getCanonicalName getTypeName getDeclaredFields getDeclaredMethods "+
			"getDeclaredClasses getDeclaredField getDeclaredMethod getEnclosingMethod getRecordComponents "+
			"getStackTrace StackWalker MethodHandles getResource getResourceAsStream getClassLoader",
		"ScriptEngineManager JShell ToolProvider ProcessBuilder defineClass defineHiddenClass URLClassLoader")
	javaOpeners = setOf("File FileReader FileInputStream RandomAccessFile")
)

func exposeJava(p *program) exposure {
	f := p.files()
	classes := 0
	return p.highest(func(i int, t token) exposure {
		switch {
		case p.spells(i, "getClass", "(", ")"):
			return exposedIf(!p.comparesOnly(i, i+3), readsText)
		case p.spells(i, ".", "class"):
			return exposedIf(!p.comparesOnly(i, i+2), readsText)
		case p.spells(i, "::", "getClass"), p.spells(i, "Class", ".", "forName"):
			return readsText
		case p.spells(i, "getRuntime", "(", ")", ".", "exec"):
			return runsText
		case t.text == "class": // Object.toString names any class but the one required
			classes++
			hasLongName := p.is(i+2, "{") && len(p.at(i+1).text) > longName
			return exposedIf(classes > 1 || hasLongName, leaksNames)
		case javaOpeners[t.text] && p.is(i-1, "new") && !p.is(i+2, "new"):
			return f.opens(i)
		case p.spells(i, "Paths", ".", "get"), p.spells(i, "Path", ".", "of"):
			return f.opens(i + 2)
		case t.text == "reflect":
			return exposedIf(p.spells(i-2, "lang", "."), readsText)
		}
		return javaSigns[t.text]
	})
}

// comparesOnly reports whether the class object that token i yields, in an
// expression ending before end, is only compared with another, as in equals.
func (p *program) comparesOnly(i, end int) bool {
	if p.is(end, "==", "!=") || p.spells(end, ".", "equals") || p.spells(end, ".", "hashCode") {
		return true
	}
	// Step back to the start of x.getClass() or of X.class.
	if p.is(i-1, ".") {
		i--
	}
	if p.is(i, ".") {
		i--
	}
	return !p.is(end, ".", "+") && (p.is(i-1, "==", "!=") || p.spells(i-2, "equals", "("))
}
