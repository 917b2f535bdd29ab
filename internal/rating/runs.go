package rating

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
)

// A string that is run is code, and costs 1 a byte. A copy needs its strings, so taking things out cannot
// show which are run. In Python and JavaScript, where any can be, the copy begins with a guard under which
// running one fails. Elsewhere it takes an assembler, a compiler or a process, which are known by name.

var (
	//go:embed guards/guard.py
	pythonGuardSource string
	//go:embed guards/guard.js
	jsGuardSource string
)

var (
	cRunners = setOf("asm __asm __asm__ popen execl execlp execle execv execve execvp dlopen dlsym " +
		"mprotect PROT_EXEC")
	goRunners     = setOf("C os/exec plugin text/template html/template go/types")
	goSystemCalls = setOf("Exec ForkExec StartProcess Mmap Mprotect")
	jvmRunners    = setOf("ScriptEngineManager JShell ToolProvider ProcessBuilder defineClass URLClassLoader")
	csharpRunners = setOf("CodeDom CSharpCodeProvider DynamicMethod DllImport ProcessStartInfo")
	pascalRunners = setOf("asm assembler fpsystem executeprocess tprocess")
	otherRunners  = setOf("eval instance_eval loadstring")
)

func (p *program) hasToken(matches func(i int, t token) bool) bool {
	for i, t := range p.tokens {
		if matches(i, t) {
			return true
		}
	}
	return false
}

func (p *program) spellsAnywhere(texts ...string) bool {
	return p.hasToken(func(i int, _ token) bool { return p.spells(i, texts...) })
}

func cRunsText(p *program) bool {
	ownSystem := p.hasToken(func(i int, t token) bool {
		return t.text == "system" && t.parent < 0 && (p.hasBody(i) || !p.is(i+1, "("))
	})
	return p.mentions(cRunners) || !ownSystem && p.hasToken(func(i int, _ token) bool {
		declared := p.at(i-1).free && !p.is(i-1, "::")
		return p.spells(i, "system", "(") && !declared && !p.isMember(i) && p.at(i+2).value != "pause"
	})
}

// goRunsText relies on the paths of imports being the only strings that are free.
func goRunsText(p *program) bool {
	return p.hasToken(func(i int, t token) bool {
		return t.kind == quoted && t.free && goRunners[t.value] || goSystemCalls[t.text] && p.is(i-2, "os", "syscall")
	})
}

func jvmRunsText(p *program) bool {
	return p.mentions(jvmRunners) || p.spellsAnywhere("getRuntime", "(", ")", ".", "exec")
}

func csharpRunsText(p *program) bool {
	return p.mentions(csharpRunners) || p.spellsAnywhere("Process", ".", "Start") ||
		p.spellsAnywhere("Assembly", ".", "Load")
}

func rustRunsText(p *program) bool {
	return p.hasToken(func(i int, t token) bool {
		isAssembly := p.is(i, "asm", "global_asm") && p.is(i+1, "!", "as")
		return isAssembly || t.text == "link_section" || p.spells(i, "process", "::", "Command")
	})
}

func pascalRunsText(p *program) bool  { return p.mentions(pascalRunners) }
func genericRunsText(p *program) bool { return p.mentions(otherRunners) }

// callsOnString reports whether a built-in function is given a literal. The guard would find that too, but
// only once the program is judged.
func (p *program) callsOnString(name string) bool {
	redefined := p.hasToken(func(i int, t token) bool {
		return t.text == name && !p.isMember(i) && (!p.is(i+1, "(") || p.is(i-1, "def", "function") || p.hasBody(i))
	})
	return !redefined && p.hasToken(func(i int, _ token) bool {
		return p.spells(i, name, "(") && p.isQuoted(i+2) && !p.isMember(i)
	})
}

func pythonRunsText(p *program) bool { return p.callsOnString("exec") || p.callsOnString("eval") }

// jsRunsText also looks at imports, which no guard can intercept.
func jsRunsText(p *program) bool {
	return p.callsOnString("eval") || p.callsOnString("Function") || p.hasToken(func(i int, t token) bool {
		imported := t.kind == quoted && p.is(i-1, "from", "import")
		return imported && !jsModules[trimNodePrefix(t.value)] || p.spells(i, "import", "(")
	})
}

// pythonGuard goes before the first statement that need not come first.
func pythonGuard(p *program) edit {
	first := slices.IndexFunc(p.pythonLines(), func(line span) bool {
		isDocstring := p.isQuoted(line.from) && line.to == line.from+1
		return !isDocstring && !p.spells(line.from, "from", "__future__")
	})
	at := len(p.text)
	if first >= 0 {
		at = p.at(p.pythonLines()[first].from).place.from
	}
	// The guard has globals of its own, which the program cannot reach.
	return edit{extent: extent{at, at}, with: fmt.Sprintf("\nexec(%q, {})\n", pythonGuardSource)}
}

// jsGuard goes after "use strict", which must come first.
func jsGuard(p *program) edit {
	at := 0
	if p.at(0).value == "use strict" {
		at = p.at(0).place.to
	}
	return edit{extent: extent{at, at}, with: ";" + strings.Replace(jsGuardSource, "MODULES", jsModuleNames, 1)}
}
