package rating

// idleRounds is how long a chain of variables is followed, in which each is read only to set the next.
const idleRounds = 3

var settingSigns = setOf("= := += -= *= ++ --")

// freeIdleVariables frees the statements that only declare a variable, and those that set one which nothing
// reads. It goes by name and not by scope, so it may keep too much.
func (lang language) freeIdleVariables(p *program, keywords set) {
	settings := lang.findSettings(p, keywords)
	for range idleRounds {
		reads := map[string]int{}
		for _, t := range p.tokens {
			if t.kind == word && !t.free {
				reads[t.text]++
			}
		}
		for _, s := range settings {
			for _, t := range p.tokens[s.from:s.to] {
				if !t.free && t.text == p.tokens[s.from].text {
					reads[t.text]--
				}
			}
		}
		for _, s := range settings {
			if reads[p.tokens[s.from].text] <= 0 {
				p.setFree(s.from, s.to-1)
			}
		}
	}
}

// findSettings lists the statements that give a variable a value and do nothing else, each from the variable's
// name on. On its way it frees those that are only names, as "int a, b;" is.
func (lang language) findSettings(p *program, keywords set) (settings []span) {
	o := &outline{program: p}
	for _, statement := range lang.simpleStatements(p) {
		name := statement.from
		for name < statement.to && (p.tokens[name].free || p.is(name, "let", "_")) && !p.is(name+1, "=") {
			name++
		}
		if name == statement.to || !p.isWord(name) || keywords[p.at(name).text] {
			continue
		}
		sign := p.skipFreeAndLayout(name+1, statement.to)
		switch {
		case name > statement.from && p.onlyNames(span{name, statement.to}, keywords):
			p.setFree(name, statement.to-1)
		case sign == statement.to || !settingSigns[p.at(sign).text] || p.holds(span{name, sign}, ","):
		case p.at(name).free && !p.is(name, "_") || p.at(sign).parent != p.at(name).parent:
		case p.holds(span{sign + 1, statement.to}, "=") || o.hasEffect(span{sign + 1, statement.to}):
		default:
			settings = append(settings, span{name, statement.to})
		}
	}
	return settings
}

func (p *program) skipFreeAndLayout(i, limit int) int {
	for i < limit && (p.tokens[i].free || isLayout(p.tokens[i])) {
		i++
	}
	return i
}

func (p *program) onlyNames(s span, keywords set) bool {
	for i := s.from; i < s.to; i++ {
		t := p.tokens[i]
		isName := t.kind == word && !keywords[t.text] && !p.is(i+1, "(")
		if !isName && !t.free && !p.is(i, ",", ":") {
			return false
		}
	}
	return true
}

// simpleStatements lists the runs of tokens that are in no parentheses, hold no braces, and end as statements do.
func (lang language) simpleStatements(p *program) (statements []span) {
	from := 0
	for i := 0; i <= len(p.tokens); i++ {
		t := p.at(i)
		endsLine := lang.layout == indentation && t.startLine || lang.linesEndStatements() && p.startsAfresh(i)
		isBoundary := t.text == ";" || t.text == "{" || t.text == "}" || t.text == directiveClose
		startsBlock := t.text == "begin" && lang.name == "pascal"
		if i < len(p.tokens) && !endsLine && !isBoundary && !startsBlock {
			continue
		}
		parent := p.at(from).parent
		isWhole := t.text != "{" && t.text != directiveClose && (t.text != "}" || lang.name != "rust")
		if from < i && isWhole && (parent < 0 || p.is(parent, "{")) {
			statements = append(statements, span{from, i})
		}
		from = i
		if isBoundary || startsBlock {
			from++
		}
	}
	return statements
}

// linesEndStatements is for the languages with braces whose lexers put in no semicolons.
func (lang language) linesEndStatements() bool {
	return lang.name == "javascript" || lang.name == "kotlin" || lang.name == Generic
}
