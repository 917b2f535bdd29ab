package rating

import (
	"regexp"
	"strconv"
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
	imported := p.goImports()
	e := sealed
	for path := range imported {
		e = max(e, goImportSigns[path])
	}
	system := imported["os"] || imported["io/ioutil"] || imported["syscall"]
	introspects := imported["reflect"] || imported["runtime"] || imported["runtime/debug"]
	return max(e, p.highest(func(i int, t token) exposure {
		// The package before a member is free; a value of the source's own is not.
		qualified := p.isMember(i) && p.at(i-2).free
		calledBare := !p.isMember(i) && p.is(i+1, "(") // as after import . "os"
		library := !t.free && (qualified || calledBare)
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

// goImports returns the paths that are imported, which are the only strings that are free.
func (p *program) goImports() set {
	imported := set{}
	for _, t := range p.tokens {
		if t.kind == quoted && t.free {
			path, _ := strconv.Unquote(`"` + t.value + `"`) // a malformed path imports nothing
			imported[path] = true
		}
	}
	return imported
}
