package rating

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

var (
	goImportSigns = signsOf("encoding/json encoding/xml encoding/gob log/slog",
		"embed runtime/pprof debug/elf debug/gosym",
		"C os/exec plugin text/template html/template go/types")
	goMemberSigns = signsOf("",
		"TypeOf TypeFor ValueOf Caller Callers CallersFrames FuncForPC Stack Executable DirFS OpenRoot",
		"Exec ForkExec StartProcess Mmap Mprotect")
	goOpeners = setOf("Open OpenFile ReadFile")
	// These verbs print the names of types and fields.
	goNamingVerb = regexp.MustCompile(`%[-+#\d.\[\]]*T|%#v`)
)

func exposeGo(p *program) exposure {
	f := p.files()
	imported := set{}
	for _, t := range p.tokens {
		if t.kind == quoted && t.free {
			path, _ := strconv.Unquote(`"` + t.value + `"`)
			imported[path] = true
		}
	}
	e := sealed
	for path := range imported {
		e = max(e, goImportSigns[path])
	}
	system := imported["os"] || imported["io/ioutil"] || imported["syscall"]
	introspects := imported["reflect"] || imported["runtime"] || imported["runtime/debug"]
	return max(e, p.highest(func(i int, t token) exposure {
		// The package before a member is free; a value of the source's own is not.
		library := !t.free && (p.isMember(i) && p.at(i-2).free || p.is(i+1, "(") && !p.isMember(i))
		switch {
		case t.kind == quoted:
			return exposedIf(goNamingVerb.MatchString(t.value), readsText)
		case t.text == "type" || t.text == "struct" || t.text == "recover":
			return exposedIf(imported["fmt"], leaksNames)
		case library && system && goOpeners[t.text]:
			return f.opens(i)
		case library && (system && p.isMember(i) || introspects):
			return goMemberSigns[t.text]
		}
		return sealed
	}))
}

var (
	cSigns = signsOf("",
		"__func__ __FUNCTION__ __PRETTY_FUNCTION__ __FILE__ __BASE_FILE__ __FILE_NAME__ __builtin_FUNCTION "+
			"__builtin_FILE __builtin_dump_struct __STRING __assert_fail source_location typeid stacktrace "+
			"backtrace_symbols dladdr __cxa_current_exception_type",
		"asm __asm __asm__ popen execl execlp execle execv execve execvp dlopen dlsym mprotect PROT_EXEC")
	cOpeners = setOf("fopen freopen open openat ifstream fstream")
	hexName  = regexp.MustCompile(`^[xX]?[0-9a-fA-F]{8,}[uUlL]*$`)
)

func exposeC(p *program) exposure {
	f, own := p.files(), set{}
	for i, t := range p.tokens {
		// A function with a body, or a variable. A prototype could be libc's.
		if t.kind == word && p.at(i-1).free && (!p.is(i+1, "(") || p.is(p.next(i+1), "{")) && !p.is(i-1, "->") && t.parent < 0 {
			own[t.text] = true
		}
	}
	return max(exposeMacros(p), p.highest(func(i int, t token) exposure {
		switch {
		case p.spells(i, directiveOpen, "embed"):
			return readsText
		case p.is(i, "ifstream", "fstream") && p.isWord(i+1):
			return exposedIf(p.is(i+2, "(", "{") && !f.isData(i+3), readsText)
		case t.text == "open" && p.isMember(i):
			return exposedIf(p.is(i+1, "(") && p.at(i+2).kind == quoted && !f.isData(i+2), readsText)
		case t.text == "system" || cOpeners[t.text]:
			called := p.is(i+1, "(") && !own[t.text] && !p.isMember(i) && (!p.at(i-1).free || p.is(i-1, "::"))
			if t.text == "system" {
				return exposedIf(called && p.at(i+2).value != "pause", runsText)
			}
			return exposedIf(called, f.opens(i))
		}
		return cSigns[t.text]
	}))
}

// exposeMacros looks for # in a macro that is used, and for a ## that can make a
// number out of a name or put one of cSigns together.
func exposeMacros(p *program) exposure {
	uses, names := map[string]int{}, set{}
	for _, t := range p.tokens {
		uses[t.text]++
	}
	macros, e := p.macros(), sealed
	for _, m := range macros {
		uses[p.at(m.name).text]--
		names[p.at(m.name).text] = true
	}
	for _, m := range macros {
		for i := m.body; i < m.end; i++ {
			// Pasting can call a macro that is never named.
			if p.is(i, "#") && (uses[p.at(m.name).text] > 0 || uses["##"] > 0) {
				e = readsText
			}
		}
	}
	if uses["##"] == 0 {
		return e
	}
	pieces := set{}
	for _, t := range p.tokens {
		if t.kind == word && (p.is(t.parent, directiveOpen) || names[p.at(t.parent-1).text]) {
			pieces[t.text] = true
			e = max(e, exposedIf(hexName.MatchString(t.text), readsText))
		}
	}
	for sign, level := range cSigns {
		e = max(e, exposedIf(canSpell(sign, pieces), level))
	}
	return e
}

func canSpell(name string, pieces set) bool {
	reached := make([]bool, len(name)+1)
	reached[0] = true
	for to := range reached {
		for from := range to {
			reached[to] = reached[to] || reached[from] && pieces[name[from:to]]
		}
	}
	return reached[len(name)]
}

var (
	javaSigns = signsOf("enum record catch class",
		"reflect getSimpleName getCanonicalName getTypeName getDeclaredFields getDeclaredMethods "+
			"getDeclaredClasses getDeclaredField getDeclaredMethod getEnclosingMethod getRecordComponents "+
			"getStackTrace StackWalker MethodHandles getResource getResourceAsStream getClassLoader",
		"ScriptEngineManager JShell ToolProvider ProcessBuilder defineClass defineHiddenClass URLClassLoader")
	javaOpeners = setOf("File FileReader FileInputStream RandomAccessFile")
)

func exposeJava(p *program) exposure {
	f, classes := p.files(), 0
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
			return exposedIf(classes > 1 || p.is(i+2, "{") && len(p.at(i+1).text) > longName, leaksNames)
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
	if p.is(i-1, ".") {
		i--
	}
	if p.is(i, ".") {
		i--
	}
	return !p.is(end, ".", "+") && (p.is(i-1, "==", "!=") || p.spells(i-2, "equals", "("))
}

var (
	csharpSigns = signsOf("enum catch class struct record new",
		"Reflection StackTrace StackFrame TargetSite CallerMemberName CallerFilePath CallerArgumentExpression "+
			"CallerMemberNameAttribute CallerFilePathAttribute GetMethods GetFields GetProperties GetMembers "+
			"GetNestedTypes GetCurrentMethod AppDomain",
		"CodeDom CSharpCodeProvider DynamicMethod DllImport ProcessStartInfo")
	csharpOpeners = setOf("ReadAllText ReadAllBytes ReadAllLines ReadLines OpenRead OpenText FileStream")
)

func exposeCSharp(p *program) exposure {
	f := p.files()
	return p.highest(func(i int, t token) exposure {
		switch {
		case p.spells(i, "GetType", "("), p.spells(i, "typeof", "("):
			return exposedIf(!p.comparesOnly(i, p.next(i+1)), readsText)
		case p.spells(i, "nameof", "("): // usual in an exception, and only good for one name
			return exposedIf(!p.is(t.parent-2, "new") || !p.is(t.parent-3, "throw"), readsText)
		case p.spells(i, ".", "Method", "."):
			return readsText
		case p.spells(i, "Process", ".", "Start"), p.spells(i, "Assembly", ".", "Load"):
			return runsText
		case t.text == "new": // an anonymous type prints its members' names
			return exposedIf(p.is(i+1, "{"), leaksNames)
		case t.text == "class":
			return exposedIf(!p.is(i+1, "Program"), leaksNames)
		case t.text == "Reflection": // editors add the import unasked
			return exposedIf(!t.free, readsText)
		case csharpOpeners[t.text] && (p.is(i-2, "File") || p.is(i-1, "new")):
			return f.opens(i)
		case t.text == "StreamReader" && p.at(i+2).kind == quoted:
			return f.opens(i)
		}
		return csharpSigns[t.text]
	})
}

var (
	rustMacroSigns = signsOf("", "stringify module_path file include include_str include_bytes", "asm global_asm")
	rustSigns      = signsOf("Debug catch_unwind", "type_name type_name_of_val Backtrace current_exe set_hook", "link_section")
)

func exposeRust(p *program) exposure {
	f := p.files()
	ownMacros := p.mentions(set{"macro_rules": true})
	// A macro can take a doc comment apart as the attribute it stands for.
	docs := slices.ContainsFunc(p.comments, func(c string) bool {
		return strings.HasPrefix(c, "///") || strings.HasPrefix(c, "/**") || strings.HasPrefix(c, "//!") || strings.HasPrefix(c, "/*!")
	})
	return p.highest(func(i int, t token) exposure {
		switch {
		case ownMacros && docs && (p.spells(i, "[", "doc", "=") || p.spells(i, "#", "[") && strings.HasPrefix(p.at(i+2).text, "$")):
			return readsText
		case p.spells(i, "File", "::", "open"), p.spells(i, "fs", "::", "read"), p.spells(i, "fs", "::", "read_to_string"):
			return exposedIf(p.is(i+3, "("), f.opens(i+2))
		case p.spells(i, "process", "::", "Command"):
			return runsText
		case p.is(i+1, "!"), p.is(i+1, "as") && t.free, t.text == "stringify" && ownMacros:
			return max(rustMacroSigns[t.text], rustSigns[t.text])
		}
		return rustSigns[t.text]
	})
}
