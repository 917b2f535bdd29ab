package rating

import (
	"go/scanner"
	gotoken "go/token"
	"strings"
)

func lexGo(source string) *program {
	p := &program{text: source, source: source}
	file := gotoken.NewFileSet().AddFile("", -1, len(source))
	var s scanner.Scanner
	s.Init(file, []byte(source), nil, scanner.ScanComments)
	end := 0 // of the last token or comment
	for {
		pos, tok, literal := s.Scan()
		t := token{kind: operator, text: tok.String(), offset: file.Offset(pos)}
		t.place = extent{t.offset, min(t.offset+goTokenLength(tok, literal), len(source))}
		if t.offset > end {
			p.addGap(extent{end, t.offset}, false)
		}
		end = max(end, t.place.to)
		switch {
		case tok == gotoken.EOF:
			return p
		case tok == gotoken.COMMENT:
			p.comments = append(p.comments, literal)
			p.addGap(t.place, true)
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

func goTokenLength(tok gotoken.Token, literal string) int {
	switch {
	case tok == gotoken.EOF, tok == gotoken.SEMICOLON && literal == "\n":
		return 0
	case literal != "":
		return len(literal)
	}
	return len(tok.String())
}
