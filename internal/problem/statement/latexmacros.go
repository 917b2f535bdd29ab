package statement

import (
	"fmt"
	"regexp"
	"strings"
)

const maxParams = 9

type macro struct {
	params int
	body   string
}

// define reads what follows \newcommand, as in {\pair}[2]{(#1, #2)}, or \def, as in \pair#1#2{(#1, #2)}.
func (c *converter) define(in *scanner) {
	name := strings.TrimPrefix(in.argument(), `\`)
	params := 0
	_, _ = fmt.Sscan(in.option(), &params) // With no option, params stays 0.
	for in.take("#") {
		in.nextByte()
		params++
	}
	c.macros[name] = macro{params: min(params, maxParams), body: in.argument()}
}

func (c *converter) expand(m macro, in *scanner) string {
	var replacements []string
	for i := range m.params {
		argument := in.argument()
		// The text is charged for before it is made, as if every # in the body were this parameter.
		c.work += strings.Count(m.body, "#") * len(argument)
		if c.work > maxWork {
			return ""
		}
		replacements = append(replacements, fmt.Sprint("#", i+1), argument)
	}
	return c.convert(strings.NewReplacer(replacements...).Replace(m.body))
}

var commandPattern = regexp.MustCompile(`\\[a-zA-Z]+`)

// expandInMath replaces the macros that have no parameters, once.
func (c *converter) expandInMath(tex string) string {
	return commandPattern.ReplaceAllStringFunc(tex, func(command string) string {
		m, isMacro := c.macros[strings.TrimPrefix(command, `\`)]
		if !isMacro || m.params != 0 || c.work >= maxWork {
			return command
		}
		c.work += len(m.body)
		return "{" + m.body + "}"
	})
}
