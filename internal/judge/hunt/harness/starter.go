package harness

import (
	"fmt"
	"strings"

	"quarry/internal/problem/puzzle"
)

// dialect is how one syntax spells a puzzle.
type dialect struct {
	scalars map[puzzle.Type]string
	zeros   map[puzzle.Type]string
	// These are formats: of an array of a type; of a parameter's name and type; of the result's type
	// and the parameters; of an empty array's type; and of the signature and a value to return.
	array, param, signature, empty, starter string
}

func byScalar(words string) map[puzzle.Type]string {
	w := strings.Split(words, ",")
	return map[puzzle.Type]string{puzzle.Bool: w[0], puzzle.Int: w[1], puzzle.Long: w[2], puzzle.Double: w[3], puzzle.Char: w[4], puzzle.String: w[5]}
}

const class = "public class Program {\n    %s {\n        return %s;\n    }\n}\n"

var (
	zeros    = byScalar(`false,0,0,0,'a',""`)
	dialects = map[string]dialect{
		"go": {
			byScalar("bool,int,int64,float64,rune,string"), zeros, "[]%s", "%s %s", "func Puzzle(%[2]s) %[1]s", "nil%.0s",
			"package main\n\n%s {\n\treturn %s\n}\n",
		},
		"cpp": {
			byScalar("bool,int,long long,double,char,std::string"), zeros, "std::vector<%s>", "%[2]s %[1]s", "%s Puzzle(%s)", "{}%.0s",
			"#include <bits/stdc++.h>\nusing namespace std;\n\n%s {\n    return %s;\n}\n",
		},
		"java": {
			byScalar("boolean,int,long,double,char,String"), zeros, "%s[]", "%[2]s %[1]s", "public static %s Puzzle(%s)", "new %s {}",
			"import java.util.*;\n\n" + class,
		},
		"csharp": {
			byScalar("bool,int,long,double,char,string"), zeros, "%s[]", "%[2]s %[1]s", "public static %s Puzzle(%s)", "new %s {}",
			"using System;\nusing System.Collections.Generic;\nusing System.Linq;\n\n" + class,
		},
		"python": {
			byScalar("bool,int,int,float,str,str"), byScalar(`False,0,0,0.0,"a",""`), "list[%s]", "%s: %s", "def Puzzle(%[2]s) -> %[1]s", "[]%.0s",
			"%s:\n    return %s\n",
		},
		"javascript": {
			byScalar("boolean,number,bigint,number,string,string"), byScalar(`false,0,0n,0,"a",""`), "%s[]", "%s /* %s */",
			"function Puzzle(%[2]s) /* %[1]s */", "[]%.0s", "%s {\n  return %s;\n}\n",
		},
	}
)

// Supports reports whether puzzles can be played in a syntax.
func Supports(syntax string) bool {
	_, ok := dialects[syntax]
	return ok
}

func typeName(syntax string, t puzzle.Type) string {
	if element, isArray := t.Element(); isArray {
		return fmt.Sprintf(dialects[syntax].array, typeName(syntax, element))
	}
	return dialects[syntax].scalars[t]
}

// Signature is the head of the function that a player must write.
func Signature(syntax string, spec *puzzle.Spec) string {
	d := dialects[syntax]
	params := make([]string, len(spec.Params))
	for i, p := range spec.Params {
		params[i] = fmt.Sprintf(d.param, p.Name, typeName(syntax, p.Type))
	}
	return fmt.Sprintf(d.signature, typeName(syntax, spec.Returns), strings.Join(params, ", "))
}

// Starter is a whole source that compiles, and returns the plainest value there is.
func Starter(syntax string, spec *puzzle.Spec) string {
	d := dialects[syntax]
	zero, ok := d.zeros[spec.Returns]
	if !ok {
		zero = fmt.Sprintf(d.empty, typeName(syntax, spec.Returns))
	}
	return fmt.Sprintf(d.starter, strings.ReplaceAll(Signature(syntax, spec), "std::", ""), zero)
}

// Demand is the compile error for a function that is missing or has another signature.
func Demand(syntax string, spec *puzzle.Spec) string {
	place := "at top level"
	if strings.Contains(dialects[syntax].starter, class) {
		place = "in class Program"
	}
	return "error: there must be a function with this signature " + place + ":\n\n    " + Signature(syntax, spec)
}
