package harness

import (
	"regexp"
	"strings"
)

// wrapJava leaves every line and column of the source where it is.
func wrapJava(file, source string, g glue) (sources map[string]string, entry string) {
	return map[string]string{file: withoutCodeHuntisms(source), Name + ".java": render("java", g)}, "quarry.Harness"
}

var (
	// javaToken matches a comment, a text block, a string, a character, a word, or any one other character.
	javaToken = regexp.MustCompile(
		`(?s)//[^\n]*|/\*.*?(?:\*/|\z)|"""(?:\\.|.)*?(?:"""|\z)|"(?:\\.|[^"\n])*"?|'(?:\\.|[^'\n])*'?|[\pL\pN_$]+|\S`)
	importOfAllJava = regexp.MustCompile(`^import\s+java\s*\.\s*\*\s*;`)
)

// withoutCodeHuntisms blanks two things that mean nothing, and that Code Hunt took though javac does not: the word
// static before a top-level class, which its own starters had, and "import java.*;".
func withoutCodeHuntisms(source string) string {
	mended := []byte(source)
	blank := func(from, to int) {
		for i := from; i < to; i++ {
			if !strings.ContainsRune("\r\n\t", rune(mended[i])) {
				mended[i] = ' '
			}
		}
	}
	depth := 0
	var static []int // where the present top-level declaration has that word
	for _, place := range javaToken.FindAllStringIndex(source, -1) {
		switch token := source[place[0]:place[1]]; {
		case token == "{":
			depth++
			static = nil
		case token == "}":
			depth--
		case depth > 0:
		case token == ";":
			static = nil
		case token == "static":
			static = place
		case token == "class" && static != nil:
			blank(static[0], static[1])
		case token == "import":
			blank(place[0], place[0]+len(importOfAllJava.FindString(source[place[0]:])))
		}
	}
	return string(mended)
}
