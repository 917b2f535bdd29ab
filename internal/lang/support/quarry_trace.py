"""Given WATCH, OUT and sources, compiles them into OUT, with calls to quarry_probe.py in main.py."""

import ast
import marshal
import sys
from _frozen_importlib_external import MAGIC_NUMBER

OPERATORS = {ast.Eq: "eq", ast.NotEq: "ne", ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge",
             ast.In: "within", ast.NotIn: "without"}
METHODS = {"startswith": (1,), "endswith": (1,), "get": (1, 2)}  # with their counts of arguments
# A comparison of sequences takes two sites, and a search among items takes two for each of several.
SITES_PER_PROBE = 16


class Rewriter(ast.NodeTransformer):
    def __init__(self) -> None:
        self.sites = 0

    def probe(self, name: str, *arguments: ast.expr) -> ast.expr:
        self.sites += SITES_PER_PROBE
        return ast.Call(ast.Name("_quarry_" + name, ast.Load()), [ast.Constant(self.sites), *arguments], [])


class Comparisons(Rewriter):
    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        if any(type(operator) not in OPERATORS for operator in node.ops):
            return node
        links, left = [], node.left
        for operator, right in zip(node.ops, node.comparators):
            if len(links) + 1 < len(node.ops):  # The middle of a chain is worked out once.
                right = self.probe("keep", right)
            links.append(self.probe(OPERATORS[type(operator)], left, right))
            left = self.probe("kept")
        return links[0] if len(links) == 1 else ast.BoolOp(ast.And(), links)

    def visit_Call(self, node: ast.Call) -> ast.expr:
        self.generic_visit(node)
        function, given = node.func, node.args
        if node.keywords or any(isinstance(argument, ast.Starred) for argument in given):
            return node
        if isinstance(function, ast.Name) and function.id in ("min", "max") and len(given) == 2:
            return self.probe("choose", function, *given)
        if isinstance(function, ast.Attribute) and len(given) in METHODS.get(function.attr, ()):
            return self.probe(function.attr, function.value, *given)
        return node

    def visit_Match(self, node: ast.AST) -> ast.AST:
        self.generic_visit(node)
        patterns = [part for case in node.cases for part in ast.walk(case.pattern)]
        values = [part.value for part in patterns if isinstance(part, ast.MatchValue)]
        constants = [value for value in values if isinstance(value, (ast.Constant, ast.UnaryOp))]
        node.subject = self.probe("among", node.subject, ast.Tuple(constants, ast.Load()))
        return node

    def truth(self, test: ast.expr) -> ast.expr:
        """A number that is taken for true or false is compared with zero."""
        return self.probe("truth", test) if isinstance(test, ast.BinOp) else test

    def visit_If(self, node: ast.AST) -> ast.AST:
        self.generic_visit(node)
        node.test = self.truth(node.test)
        return node

    visit_IfExp = visit_While = visit_If

    def visit_BoolOp(self, node: ast.BoolOp) -> ast.expr:
        self.generic_visit(node)
        node.values = [self.truth(value) for value in node.values]
        return node

    def visit_UnaryOp(self, node: ast.UnaryOp) -> ast.expr:
        self.generic_visit(node)
        if isinstance(node.op, ast.Not):
            node.operand = self.truth(node.operand)
        return node


class Lines(Rewriter):
    def visit(self, node: ast.AST) -> object:
        self.generic_visit(node)
        is_text = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if not isinstance(node, ast.stmt) or is_text or isinstance(node, ast.ImportFrom):
            return node  # A docstring and an import from __future__ must come first.
        mark = ast.Expr(self.probe("line", ast.Constant(node.lineno)))
        return [ast.copy_location(mark, node), node]


watch, out, *sources = sys.argv[1:]
sys.setrecursionlimit(20_000)
for source in sources:
    with open(source, encoding="utf-8") as file:
        program = file.read()
    if source == "main.py":
        rewriter = Lines() if watch == "lines" else Comparisons()
        program = ast.fix_missing_locations(rewriter.visit(ast.parse(program)))
    with open(f"{out}/{source}c", "wb") as file:
        file.write(MAGIC_NUMBER + bytes(12) + marshal.dumps(compile(program, source, "exec", dont_inherit=True)))
