package instrument

import (
	"fmt"
	"go/ast"
	"slices"

	"quarry/internal/base/i18n"
	"quarry/internal/rating"
)

// A Goal is something for an input to make the secret do: enter a branch, or find one side of a
// comparison below, equal to or above the other.
type Goal struct {
	// Only a branch has a line and a description.
	Line   int
	Branch i18n.Message
}

type secretEditor struct {
	*editor
	withComparisons bool
	goals           []Goal
}

// Secret makes a secret report its goals.
func Secret(source string, withComparisons bool) (string, []Goal, error) {
	e, err := newEditor(source)
	if err != nil {
		return "", nil, err
	}
	s := secretEditor{editor: e, withComparisons: withComparisons}
	notThePuzzle := rating.SetterCode(e.file)
	for _, decl := range e.file.Decls {
		if !slices.Contains(notThePuzzle, ast.Node(decl)) {
			ast.Inspect(decl, s.visit)
		}
	}
	return e.edited(), s.goals, nil
}

// visit reports whether to look inside the node.
func (s *secretEditor) visit(node ast.Node) bool {
	switch n := node.(type) {
	case *ast.IfStmt:
		s.visitIf(n)
	case *ast.ForStmt:
		s.insert(n.Body.Lbrace+1, s.newBranch(n, i18n.Say("hunt.branch_loop")))
	case *ast.RangeStmt:
		s.insert(n.Body.Lbrace+1, s.newBranch(n, i18n.Say("hunt.branch_loop")))
	case *ast.CaseClause:
		s.insert(n.Colon+1, s.newBranch(n, i18n.Say("hunt.branch_case")))
	case *ast.BinaryExpr:
		if s.withComparisons && s.watchComparison(n, len(s.goals)) {
			s.goals = append(s.goals, Goal{}, Goal{}, Goal{})
		}
	}
	return allowsCalls(node)
}

// visitIf leaves an else if to be visited as a statement of its own.
func (s *secretEditor) visitIf(n *ast.IfStmt) {
	s.insert(n.Body.Lbrace+1, s.newBranch(n, i18n.Say("hunt.branch_true")))
	switch otherwise := n.Else.(type) {
	case *ast.BlockStmt:
		s.insert(otherwise.Lbrace+1, s.newBranch(n, i18n.Say("hunt.branch_false")))
	case nil:
		s.insert(n.End(), " else {"+s.newBranch(n, i18n.Say("hunt.branch_false"))+"}")
	}
}

// newBranch adds a goal, and returns the statement that reports it as reached.
func (s *secretEditor) newBranch(of ast.Node, description i18n.Message) string {
	statement := fmt.Sprintf("quarryReach(%d);", len(s.goals))
	s.goals = append(s.goals, Goal{Line: s.lineOf(of), Branch: description})
	return statement
}
