package puzzle

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"strings"

	"quarry/internal/base/i18n"
)

// goScalars has the type that each of Go's stands for.
var goScalars = map[string]Type{
	"bool":    Bool,
	"int":     Int,
	"int64":   Long,
	"float64": Double,
	"rune":    Char,
	"string":  String,
}

// ReadSignature returns the names and the types of a secret's function Puzzle, with no bounds.
func ReadSignature(source string) (*Spec, error) {
	files := token.NewFileSet()
	file, err := parser.ParseFile(files, "", source, parser.SkipObjectResolution)
	if list, ok := errors.AsType[scanner.ErrorList](err); ok {
		return nil, i18n.Say("puzzle.secret_syntax", "line", list[0].Pos.Line, "cause", list[0].Msg).AsError()
	}
	if err != nil {
		return nil, err
	}
	for _, declaration := range file.Decls {
		function, ok := declaration.(*ast.FuncDecl)
		if ok && function.Recv == nil && function.Name.Name == "Puzzle" {
			return specOf(function.Type, files.Position(function.Pos()).Line)
		}
	}
	return nil, i18n.Say("puzzle.secret_without_function").AsError()
}

func specOf(function *ast.FuncType, line int) (*Spec, error) {
	if function.Results.NumFields() != 1 || function.Params.NumFields() == 0 || function.Params.List[0].Names == nil {
		return nil, i18n.Say("puzzle.secret_bad_shape", "line", line).AsError()
	}
	returns, err := typeOfGo(function.Results.List[0].Type, line)
	if err != nil {
		return nil, err
	}
	spec := &Spec{Returns: returns}
	for _, field := range function.Params.List {
		t, err := typeOfGo(field.Type, line)
		if err != nil {
			return nil, err
		}
		for _, name := range field.Names {
			spec.Params = append(spec.Params, Param{Name: name.Name, Type: t})
		}
	}
	return spec, nil
}

func typeOfGo(expression ast.Expr, line int) (Type, error) {
	written := types.ExprString(expression)
	element := written
	for strings.HasPrefix(element, "[]") {
		element = element[len("[]"):]
	}
	brackets := written[:len(written)-len(element)]
	t, err := ParseType(string(goScalars[element]) + brackets)
	if err != nil {
		return "", i18n.Say("puzzle.secret_bad_type", "line", line, "type", written).AsError()
	}
	return t, nil
}
