package statement

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

const maxParams = 9

// definitions are those that a document makes. Unlike TeX's, they outlast the group in which they stand.
type definitions struct {
	macros       map[string]macro
	environments map[string]definedEnvironment
	colours      map[string]string // as CSS has them
	conditions   map[string]bool   // by the command that tests each, such as iftrue
}

func newDefinitions() definitions {
	return definitions{
		macros:       map[string]macro{},
		environments: map[string]definedEnvironment{},
		colours:      map[string]string{},
		// Kattis's packages ask for plasTeX to tell a web page from print.
		conditions: map[string]bool{"iftrue": true, "iffalse": false, "ifplastex": true, "ifpdf": true},
	}
}

type macro struct {
	params int
	// If the first parameter is optional, fallback stands for it where it is not given.
	isOptional bool
	fallback   string
	body       string
}

type definedEnvironment struct {
	opening macro
	closing string
}

// define reads a definition, and reports whether the command starts one.
func (c *converter) define(command string, in *scanner) bool {
	switch command {
	case "newcommand", "renewcommand", "DeclareRobustCommand", "def", "gdef", "edef":
		name := definedName(in)
		c.macros[name] = readMacro(in)
	case "providecommand":
		name := definedName(in)
		m := readMacro(in)
		if _, exists := c.macros[name]; !exists {
			c.macros[name] = m
		}
	case "let":
		name := definedName(in)
		in.take("=")
		c.alias(name, definedName(in))
	case "newenvironment", "renewenvironment":
		name := definedName(in)
		c.environments[name] = definedEnvironment{opening: readMacro(in), closing: in.argument()}
	case "DeclareMathOperator":
		name := definedName(in)
		c.macros[name] = macro{body: `\operatorname{` + in.argument() + "}"}
	case "DeclarePairedDelimiter":
		name := definedName(in)
		c.macros[name] = macro{params: 1, body: `\left` + in.argument() + ` #1\right` + in.argument()}
	case "definecolor":
		name := in.argument()
		c.colours[name] = cssColour(in.argument(), in.argument())
	case "newif":
		c.conditions[definedName(in)] = false
	case "newcolumntype", "tikzstyle":
		in.argument()
		in.skipMatch(equalsSign)
		if in.option(); command == "newcolumntype" {
			in.argument()
		}
	default:
		return false
	}
	return true
}

var equalsSign = regexp.MustCompile(`^\s*=\s*`)

func definedName(in *scanner) string {
	in.take("*")
	return strings.TrimPrefix(strings.TrimSpace(in.argument()), `\`)
}

// readMacro reads what follows a name, as in [2]{(#1, #2)} or #1#2{(#1, #2)}.
func readMacro(in *scanner) macro {
	var m macro
	in.skipSpace()
	m.params, _ = strconv.Atoi(in.option()) // With no option, there are none.
	m.isOptional = strings.HasPrefix(in.rest, "[")
	m.fallback = in.option()
	for in.take("#") {
		in.nextCharacter()
		m.params++
	}
	m.params = min(m.params, maxParams)
	m.body = in.argument()
	return m
}

func (c *converter) alias(name, other string) {
	if m, ok := c.macros[other]; ok {
		c.macros[name] = m
	} else if name != other {
		c.macros[name] = macro{body: `\` + other}
	}
}

// substitute reads a macro's arguments, and returns its body with them in place.
func (c *converter) substitute(m macro, in *scanner) string {
	replacements := []string{"##", "#", `\#`, `\#`}
	for i := range m.params {
		var argument string
		switch {
		case i > 0 || !m.isOptional:
			in.take("*")
			argument = in.argument()
		case strings.HasPrefix(in.rest, "["):
			argument = in.option()
		default:
			argument = m.fallback
		}
		// The text is charged for before it is made, as if every # in the body were this parameter.
		c.charge(strings.Count(m.body, "#") * len(argument))
		replacements = append(replacements, fmt.Sprint("#", i+1), apart(argument))
	}
	c.charge(len(m.body))
	body := commandBeforeParam.ReplaceAllString(m.body, "$1 #")
	return apart(strings.NewReplacer(replacements...).Replace(body))
}

var commandBeforeParam = regexp.MustCompile(`(\\[a-zA-Z]+)#`)

// apart keeps the last command of a text from running into the letters that will follow it.
func apart(text string) string {
	if endsInCommand(text) {
		return text + " "
	}
	return text
}

// expand puts a macro's body back on the input, where its last command can take arguments from what follows.
func (c *converter) expand(m macro, in *scanner) {
	const copiesPerRead = 256 // Copying a byte is that much cheaper than converting it.
	body := c.substitute(m, in)
	c.charge(len(in.rest) / copiesPerRead)
	in.rest = body + in.rest
}

// expandInMath replaces the document's macros and references, which the browser does not know.
func (c *converter) expandInMath(tex string) string {
	var out strings.Builder
	for in := newScanner(tex); !in.atEnd(); {
		c.checkTime()
		if !in.take(`\`) {
			out.WriteString(in.runBefore(`\`))
			continue
		}
		name := in.bareCommandName()
		m, isMacro := c.macros[name]
		switch {
		case isMacro:
			// A space keeps the body from lengthening the name of a command before it.
			if endsInCommand(out.String()) {
				out.WriteByte(' ')
			}
			c.expandAsOperand(m, in, out.String())
		case name == "ref":
			out.WriteString(`\text{` + c.reference(in.argument()) + "}")
		case name == "eqref":
			out.WriteString(`\text{(` + c.reference(in.argument()) + ")}")
		case !c.define(name, in):
			out.WriteString(`\` + name)
		}
	}
	return out.String()
}

// expandAsOperand groups the body of a macro that is raised or lowered, as in 10^\digits.
func (c *converter) expandAsOperand(m macro, in *scanner, before string) {
	if strings.HasSuffix(before, "^") || strings.HasSuffix(before, "_") {
		m.body = "{" + m.body + "}"
	}
	c.expand(m, in)
}
