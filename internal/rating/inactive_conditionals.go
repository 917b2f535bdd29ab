package rating

import (
	"regexp"
	"strings"
)

// A truth is the value of a condition, as far as the source tells.
type truth int

const (
	no truth = iota
	perhaps
	yes
)

func truthOf(b bool) truth {
	if b {
		return yes
	}
	return no
}

func (t truth) not() truth { return yes - t }

// A directive is one that bears on conditional compilation, in the words of C.
type directive struct {
	extent
	name string  // if, ifdef, ifndef, elif, else, endif, define or undef
	args []token // those that follow the name
}

// A chain is an #if that has not yet come to its #endif.
type chain struct {
	decided  bool // no condition so far was in doubt, so its directives can go
	taken    bool // one of its branches is the active one
	active   bool // the present one is, or may be
	inactive bool // the whole of it lies in an inactive branch
	from     int  // where the text begins that has not been dealt with
	edits    []edit
}

// A preprocessor follows a program's conditional directives.
type preprocessor struct {
	defined map[string]truth
	values  map[string]truth
	open    []chain
	doubts  int // how many of the open chains are not decided
	edits   []edit
}

// inactiveBranches takes out each chain of which the active branch is known, but for that branch.
// The judge's compilers define ONLINE_JUDGE, and nothing else that a program would make up.
func inactiveBranches(directives []directive) []edit {
	pp := preprocessor{defined: map[string]truth{"ONLINE_JUDGE": yes}, values: map[string]truth{"ONLINE_JUDGE": yes}}
	for _, d := range directives {
		pp.follow(d)
	}
	return pp.edits
}

func (pp *preprocessor) follow(d directive) {
	depth := len(pp.open)
	skipping := depth > 0 && !pp.open[depth-1].active
	switch d.name {
	case "if", "ifdef", "ifndef":
		pp.open = append(pp.open, chain{decided: true, inactive: skipping, from: d.from})
		pp.branch(d)
	case "elif", "else":
		if depth > 0 {
			pp.branch(d)
		}
	case "endif":
		if depth > 0 {
			pp.end(d)
		}
	case "define", "undef":
		if !skipping && len(d.args) > 0 {
			pp.define(d)
		}
	}
}

func (pp *preprocessor) branch(d directive) {
	c := &pp.open[len(pp.open)-1]
	if !c.decided {
		return
	}
	if c.active {
		c.from = d.from
	}
	condition := no
	if !c.taken && !c.inactive {
		condition = pp.evaluate(d)
	}
	c.active = condition != no
	switch condition {
	case yes:
		c.taken = true
		c.edits = append(c.edits, edit{extent: extent{c.from, d.to}})
	case perhaps:
		c.decided = false
		pp.doubts++
	case no:
	}
}

func (pp *preprocessor) end(d directive) {
	c := pp.open[len(pp.open)-1]
	pp.open = pp.open[:len(pp.open)-1]
	if !c.decided {
		pp.doubts--
		return
	}
	if c.active {
		c.from = d.from
	}
	pp.edits = append(pp.edits, c.edits...)
	pp.edits = append(pp.edits, edit{extent: extent{c.from, d.to}})
}

func (pp *preprocessor) define(d directive) {
	name := d.args[0].text
	defined, value := truthOf(d.name == "define"), perhaps
	switch {
	case pp.doubts > 0:
		defined = perhaps
	case len(d.args) == 1: // as C# has them
		value = defined
	case len(d.args) == 2:
		value = pp.valueOf(d.args[1])
	}
	pp.defined[name], pp.values[name] = defined, value
}

// systemMacro matches what a compiler or its headers may define.
var systemMacro = regexp.MustCompile(
	`^(__|_GLIBCXX|_GNU|_POSIX|_LP64|M_|CPU)|_(MAX|MIN|H)$|^(linux|unix|FPC|LINUX|UNIX)$`)

func (pp *preprocessor) lookUp(known map[string]truth, name string) truth {
	if t, ok := known[name]; ok {
		return t
	}
	if systemMacro.MatchString(name) {
		return perhaps
	}
	return no
}

func (pp *preprocessor) valueOf(t token) truth {
	switch {
	case t.kind == number:
		return truthOf(strings.Trim(t.value, "0xX") != "")
	case t.text == "true":
		return yes
	case t.kind == word:
		return pp.lookUp(pp.values, t.text)
	}
	return perhaps
}

func (pp *preprocessor) evaluate(d directive) truth {
	switch {
	case d.name == "else":
		return yes
	case len(d.args) == 0 || len(d.args) > maxLookahead:
		return perhaps
	case d.name == "ifdef":
		return pp.lookUp(pp.defined, d.args[0].text)
	case d.name == "ifndef":
		return pp.lookUp(pp.defined, d.args[0].text).not()
	}
	c := condition{preprocessor: pp, rest: d.args}
	value := c.either()
	if len(c.rest) > 0 || c.malformed {
		return perhaps
	}
	return value
}

// A condition is what is left to read of an #if. It knows names, numbers, defined, !, && and ||.
type condition struct {
	*preprocessor
	rest      []token
	malformed bool
}

func (c *condition) take(text string) bool {
	if len(c.rest) == 0 || c.rest[0].text != text {
		return false
	}
	c.rest = c.rest[1:]
	return true
}

func (c *condition) either() truth {
	value := c.both()
	for c.take("||") {
		value = max(value, c.both())
	}
	return value
}

func (c *condition) both() truth {
	value := c.operand(c.valueOf)
	for c.take("&&") {
		value = min(value, c.operand(c.valueOf))
	}
	return value
}

func (c *condition) operand(meaning func(token) truth) truth {
	switch {
	case c.take("!"):
		return c.operand(meaning).not()
	case c.take("defined"):
		bracketed := c.take("(")
		value := c.operand(func(t token) truth { return c.lookUp(c.defined, t.text) })
		c.malformed = c.malformed || bracketed && !c.take(")")
		return value
	case c.take("("):
		value := c.either()
		c.malformed = c.malformed || !c.take(")")
		return value
	case len(c.rest) == 0:
		c.malformed = true
		return perhaps
	}
	t := c.rest[0]
	c.rest = c.rest[1:]
	return meaning(t)
}

func cConditionals(p *program, _ Start) []edit {
	var directives []directive
	for i, t := range p.tokens {
		if t.text == directiveOpen && t.mate > i+1 {
			directives = append(directives, directive{
				extent: p.extentOf(span{i, t.mate + 1}),
				name:   p.at(i + 1).text,
				args:   p.tokens[i+2 : t.mate],
			})
		}
	}
	return inactiveBranches(directives)
}

// directivesInComments is for a language whose directives are lexed as comments. respell gives one in the
// words of C and without its sign, or "" for a real comment.
func (p *program) directivesInComments(respell func(comment string) string) (directives []directive) {
	for _, g := range p.gaps {
		if !g.comment {
			continue
		}
		if text := respell(p.text[g.from:g.to]); text != "" {
			if words := lexC(text).tokens; len(words) > 0 {
				directives = append(directives, directive{extent: g.extent, name: words[0].text, args: words[1:]})
			}
		}
	}
	return directives
}

func csharpConditionals(p *program, _ Start) []edit {
	return inactiveBranches(p.directivesInComments(func(comment string) string {
		if comment[0] != '#' {
			return ""
		}
		return comment[1:]
	}))
}

var pascalDirective = regexp.MustCompile(`^\{\$(\w+)\s*(\w*)`)

func pascalConditionals(p *program, _ Start) []edit {
	return inactiveBranches(p.directivesInComments(func(comment string) string {
		m := pascalDirective.FindStringSubmatch(comment)
		if m == nil {
			return ""
		}
		switch name := strings.ToLower(m[1]); name {
		case "if", "ifopt": // With no condition, these are in doubt.
			return "if"
		case "elseif":
			return "elif"
		case "ifend":
			return "endif"
		default:
			return name + " " + strings.ToUpper(m[2])
		}
	}))
}
