package rating

import "slices"

// A walk goes from what a program does first to all that this mentions.
type walk struct {
	*outline
	own       map[int][]int // by declaration, the tokens that are in no smaller one
	children  map[int][]int
	named     map[string][]int
	mentioned set
	wanted    []bool // by declaration: it is kept or mentioned
	reached   []bool
	pending   []int
}

// walk finds the declarations that the program leads to.
func (o *outline) walk() *walk {
	w := &walk{
		outline:   o,
		own:       map[int][]int{},
		children:  map[int][]int{},
		named:     map[string][]int{},
		mentioned: set{},
		wanted:    make([]bool, len(o.declarations)),
		reached:   make([]bool, len(o.declarations)),
		pending:   []int{topLevel},
	}
	owner := slices.Repeat([]int{topLevel}, len(o.tokens))
	for i, d := range o.declarations {
		for t := d.from; t < d.to; t++ {
			owner[t] = i
		}
		for _, name := range d.names {
			w.named[name] = append(w.named[name], i)
		}
		w.children[d.parent] = append(w.children[d.parent], i)
		w.wanted[i] = d.kept
	}
	for t, d := range owner {
		w.own[d] = append(w.own[d], t)
	}
	for len(w.pending) > 0 {
		next := w.pending[0]
		w.pending = w.pending[1:]
		w.visit(next)
	}
	return w
}

func (w *walk) visit(d int) {
	for _, child := range w.children[d] {
		w.consider(child)
	}
	for _, i := range w.own[d] {
		t := w.tokens[i]
		if t.kind != quoted {
			w.mention(t.text)
			continue
		}
		// A string may be a name to look up, or hold one as Rust's "{name}" does.
		w.mention(t.value)
		for _, captured := range capturedName.FindAllString(t.value, -1) {
			w.mention(captured[1:])
		}
	}
}

func (w *walk) mention(name string) {
	if w.mentioned[name] {
		return
	}
	w.mentioned[name] = true
	for _, d := range w.named[name] {
		w.wanted[d] = true
		w.consider(d)
	}
}

func (w *walk) consider(d int) {
	parent := w.declarations[d].parent
	if w.wanted[d] && !w.reached[d] && (parent == topLevel || w.reached[parent]) {
		w.reached[d] = true
		w.pending = append(w.pending, d)
	}
}
