package harness

import (
	"fmt"

	"quarry/internal/problem/puzzle"
)

// dialect is how one syntax spells a puzzle, and how its harness is put beside a player's source.
type dialect struct {
	scalars map[puzzle.Type]scalar
	// The rest of the strings are formats. Each is followed by what it is given.
	array      string // the element's type
	emptyArray string // the array's type, which %.0s leaves out
	param      string // the name, the type
	signature  string // the result's type, the parameters
	starter    string // the signature, a value to return
	// inClass means that the function belongs in class Program.
	inClass bool
	// wrap returns the files of the whole program, and its entry point if that is not the usual one.
	wrap func(file, source string, g glue) (sources map[string]string, entry string)
}

// scalar is the name of a type, and its plainest value.
type scalar struct{ name, zero string }

const programClass = "public class Program {\n    %s {\n        return %s;\n    }\n}\n"

// dialects has every syntax in which puzzles can be played. Each has a template in the folder files.
var dialects = map[string]dialect{
	"go": {
		scalars:    cLikeScalars("bool", "int64", "float64", "rune", "string"),
		array:      "[]%s",
		emptyArray: "nil%.0s",
		param:      "%s %s",
		signature:  "func Puzzle(%[2]s) %[1]s",
		starter:    "package main\n\n%s {\n\treturn %s\n}\n",
		wrap:       wrapGo,
	},
	"cpp": {
		scalars:    cLikeScalars("bool", "long long", "double", "char", "std::string"),
		array:      "std::vector<%s>",
		emptyArray: "{}%.0s",
		param:      "%[2]s %[1]s",
		signature:  "%s Puzzle(%s)",
		starter:    "#include <bits/stdc++.h>\nusing namespace std;\n\n%s {\n    return %s;\n}\n",
		wrap:       wrapCpp,
	},
	"java": {
		scalars:    cLikeScalars("boolean", "long", "double", "char", "String"),
		array:      "%s[]",
		emptyArray: "new %s {}",
		param:      "%[2]s %[1]s",
		signature:  "public static %s Puzzle(%s)",
		starter:    "import java.util.*;\n\n" + programClass,
		inClass:    true,
		wrap:       wrapJava,
	},
	"csharp": {
		scalars:    cLikeScalars("bool", "long", "double", "char", "string"),
		array:      "%s[]",
		emptyArray: "new %s {}",
		param:      "%[2]s %[1]s",
		signature:  "public static %s Puzzle(%s)",
		starter:    "using System;\nusing System.Collections.Generic;\nusing System.Linq;\n\n" + programClass,
		inClass:    true,
		wrap:       wrapBeside("csharp", Name+".cs", "Quarry.Harness"),
	},
	"python": {
		scalars: map[puzzle.Type]scalar{
			puzzle.Bool:   {name: "bool", zero: "False"},
			puzzle.Int:    {name: "int", zero: "0"},
			puzzle.Long:   {name: "int", zero: "0"},
			puzzle.Double: {name: "float", zero: "0.0"},
			puzzle.Char:   {name: "str", zero: `"a"`},
			puzzle.String: {name: "str", zero: `""`},
		},
		array:      "list[%s]",
		emptyArray: "[]%.0s",
		param:      "%s: %s",
		signature:  "def Puzzle(%[2]s) -> %[1]s",
		starter:    "%s:\n    return %s\n",
		wrap:       wrapBeside("python", Name+".py", Name+".py"),
	},
	"javascript": {
		scalars: map[puzzle.Type]scalar{
			puzzle.Bool:   {name: "boolean", zero: "false"},
			puzzle.Int:    {name: "number", zero: "0"},
			puzzle.Long:   {name: "bigint", zero: "0n"},
			puzzle.Double: {name: "number", zero: "0"},
			puzzle.Char:   {name: "string", zero: `"a"`},
			puzzle.String: {name: "string", zero: `""`},
		},
		array:      "%s[]",
		emptyArray: "[]%.0s",
		param:      "%s /* %s */",
		signature:  "function Puzzle(%[2]s) /* %[1]s */",
		starter:    "%s {\n  return %s;\n}\n",
		wrap:       wrapBeside("javascript", Name+".cjs", Name+".cjs"),
	},
}

// cLikeScalars is for the syntaxes that write their values as C does, and differ only in names.
func cLikeScalars(boolName, longName, doubleName, charName, stringName string) map[puzzle.Type]scalar {
	return map[puzzle.Type]scalar{
		puzzle.Bool:   {name: boolName, zero: "false"},
		puzzle.Int:    {name: "int", zero: "0"},
		puzzle.Long:   {name: longName, zero: "0"},
		puzzle.Double: {name: doubleName, zero: "0"},
		puzzle.Char:   {name: charName, zero: "'a'"},
		puzzle.String: {name: stringName, zero: `""`},
	}
}

func (d dialect) typeName(t puzzle.Type) string {
	if element, isArray := t.Element(); isArray {
		return fmt.Sprintf(d.array, d.typeName(element))
	}
	return d.scalars[t].name
}

func (d dialect) zero(t puzzle.Type) string {
	if _, isArray := t.Element(); isArray {
		return fmt.Sprintf(d.emptyArray, d.typeName(t))
	}
	return d.scalars[t].zero
}
