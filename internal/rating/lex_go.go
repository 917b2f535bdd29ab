package rating

import (
	"go/scanner"
	gotoken "go/token"
	"strings"
)

func lexGo(source string) *program {
	p := &program{source: source}
	file := gotoken.NewFileSet().AddFile("", -1, len(source))
	var s scanner.Scanner
	s.Init(file, []byte(source), nil, scanner.ScanComments)
	for {
		pos, tok, literal := s.Scan()
		t := token{kind: operator, text: tok.String(), offset: file.Offset(pos)}
		switch {
		case tok == gotoken.EOF:
			return p
		case tok == gotoken.COMMENT:
			p.comments = append(p.comments, literal)
			continue
		case tok == gotoken.IDENT || tok.IsKeyword():
			t.kind = word
			t.text = literal
		case tok == gotoken.STRING || tok == gotoken.CHAR:
			t.kind = quoted
			t.text = ""
			t.value = strings.TrimSuffix(literal[1:], literal[:1])
		case tok.IsLiteral():
			t.kind = number
			t.text = literal
			t.value = digitSeparators.Replace(literal)
		case tok == gotoken.LPAREN || tok == gotoken.LBRACK || tok == gotoken.LBRACE:
			t.kind = opener
		case tok == gotoken.RPAREN || tok == gotoken.RBRACK || tok == gotoken.RBRACE:
			t.kind = closer
		}
		p.tokens = append(p.tokens, t)
	}
}
