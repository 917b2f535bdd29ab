package harness

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"quarry/internal/problem/puzzle"
)

var macroDefinition = regexp.MustCompile(`(?m)^[ \t]*#[ \t]*define[ \t]+(\w+)`)

// weakMain is assembly that defines main for a source that has none, and gives way to one that has.
const weakMain = ".text\n.balign 16\n.weak main\nmain:\n.section .note.GNU-stack,\"\",%progbits\n"

// wrapCpp appends the harness to the source, since g++ uses a precompiled header only for the file that
// it was given. The harness must therefore undo the player's macros.
func wrapCpp(file, source string, g glue) (sources map[string]string, entry string) {
	for _, match := range macroDefinition.FindAllStringSubmatch(source, -1) {
		if name := match[1]; name != "Puzzle" {
			g.Macros = append(g.Macros, name)
		}
	}
	return map[string]string{file: source + render("cpp", g), Name + ".s": weakMain}, ""
}

// CppRuntime is the source of the part of a C++ harness that is the same for every player of a puzzle.
// Compiling it takes longer than compiling most players' functions.
func CppRuntime(spec *puzzle.Spec, traced bool) string {
	return render("cpp_runtime", glue{Spec: spec, Traced: traced})
}

// FitsCppRuntime is false for a source that may give the library's types another layout or name.
func FitsCppRuntime(source string) bool { return !strings.Contains(source, "_GLIBCXX_") }

// WrapLinked is Wrap or WrapTraced for C++, given the assembly that CppRuntime was compiled to.
func WrapLinked(file, source string, spec *puzzle.Spec, runtime string) (sources map[string]string) {
	sources, _ = wrapCpp(file, source, glue{Spec: spec, Linked: true})
	sources[Name+".s"] = runtime + weakMain
	return sources
}

// CppInstances declares the instances of templates that the runtime has: those for the puzzle's own types.
func (g glue) CppInstances() []string {
	name := dialects["cpp"].typeName
	instances := []string{fmt.Sprintf("void put<%s>(const %[1]s &)", name(g.Returns))}
	for _, param := range g.Params {
		instances = append(instances,
			fmt.Sprintf("%s get<%[1]s>()", name(param.Type)),
			fmt.Sprintf("%s pass<%[1]s>(%[1]s &, std::true_type)", name(param.Type)))
	}
	slices.Sort(instances)
	return slices.Compact(instances)
}
