package pages

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/width"

	"quarry/internal/importer"
	"quarry/internal/problem"
)

// formRow reads one row of a form whose rows have the same fields. A row is to go if the field remove has its index.
type formRow struct {
	*visit
	index int
}

// formRows are those that are to stay.
func (v *visit) formRows() (rows []formRow) {
	removed := map[string]bool{}
	for _, index := range v.PostFormArray("remove") {
		removed[index] = true
	}
	for i := range v.PostFormArray("name") {
		if !removed[strconv.Itoa(i)] {
			rows = append(rows, formRow{visit: v, index: i})
		}
	}
	return rows
}

func (r formRow) field(name string) string {
	if values := r.PostFormArray(name); r.index < len(values) {
		return strings.TrimSpace(values[r.index])
	}
	return ""
}

// GroupRows end with a blank one, for a new group.
func (e *editor) GroupRows() []importer.Group {
	return append(slices.Clone(e.Groups), importer.Group{})
}

// Aggregations are the choices for a group.
func (*editor) Aggregations() []string { return importer.Aggregations }

// nextGroup comes after the others in the order of names, if they are named as it is.
func (e *editor) nextGroup() string {
	const lastDigit = 9
	for n := len(e.Groups) + 1; ; n++ {
		name := fmt.Sprint("group", n)
		if n > lastDigit {
			name = fmt.Sprintf("group9-%03d", n)
		}
		if !slices.Contains(e.Places, importer.Group{Name: name}.Place()) {
			return name
		}
	}
}

// groupsOfForm lets a group that is renamed be needed by its old name, since the other rows still show that.
func groupsOfForm(v *visit) []importer.Group {
	groups := []importer.Group{}
	newNames := map[string]string{}
	for _, row := range v.formRows() {
		group := importer.Group{
			Name:        row.field("name"),
			Was:         row.field("was"),
			Score:       width.Fold.String(row.field("score")),
			Aggregation: row.field("aggregation"),
			Requires:    strings.Fields(strings.Join(problem.SplitTags(row.field("requires")), " ")),
		}
		if group.Was == "" && group.Name == "" && group.Score == "" {
			continue
		}
		group.Name = cmp.Or(group.Name, group.Was, v.PostForm("next_name"))
		newNames[group.Was] = group.Name
		groups = append(groups, group)
	}
	for _, group := range groups {
		for i, needed := range group.Requires {
			group.Requires[i] = cmp.Or(newNames[needed], needed)
		}
	}
	return groups
}

// GeneratorRows end with a blank one, for new tests.
func (e *editor) GeneratorRows() []importer.Generator {
	blank := importer.Generator{Seeds: 1}
	if e.HasGroups() { // The largest tests are usually in the last.
		blank.Place = e.Groups[len(e.Groups)-1].Place()
	}
	return append(slices.Clone(e.Generators), blank)
}

func generatorsOfForm(v *visit, e *editor) []importer.Generator {
	generators := []importer.Generator{}
	for _, row := range v.formRows() {
		g := importer.Generator{
			Place:   row.field("place"),
			Name:    row.field("name"),
			Program: row.field("program"),
			Args:    strings.Fields(row.field("args")),
		}
		isBlankRow := row.index == len(v.PostFormArray("name"))-1
		if isBlankRow && g.Name == "" && len(g.Args) == 0 {
			continue
		}
		g.Name = cmp.Or(g.Name, strings.TrimSuffix(path.Base(g.Program), path.Ext(g.Program)))
		// An argument with a space in it cannot be typed here, and is kept as long as the field is left alone.
		if row.index < len(e.Generators) && strings.Join(e.Generators[row.index].Args, " ") == row.field("args") {
			g.Args = e.Generators[row.index].Args
		}
		var err error
		if g.Seeds, err = strconv.Atoi(width.Fold.String(row.field("seeds"))); err != nil {
			g.Seeds = -1 // The edit refuses that, and names the range.
		}
		generators = append(generators, g)
	}
	return generators
}
