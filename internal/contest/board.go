package contest

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// league is 0 for official entrants, who come first.
func (r *Row) league() int {
	if r.Official {
		return 0
	}
	return 1
}

// byMerit is 0 for rows that share a rank.
func byMerit(a, b *Row) int {
	return cmp.Or(a.league()-b.league(), cmp.Compare(b.Points, a.Points), cmp.Compare(a.Penalty, b.Penalty), cmp.Compare(a.last, b.last))
}

func inOrder(a, b *Row) int {
	if merit := byMerit(a, b); merit != 0 {
		return merit
	}
	return strings.Compare(a.User, b.User)
}

// ranking is rows in order. Moving one shifts pointers, which for 100,000 takes microseconds.
type ranking []*Row

func (r ranking) index(row *Row) int {
	i, _ := slices.BinarySearchFunc(r, row, inOrder)
	return i
}

// Board keeps rows in order as they change. Reading it costs no more for many rows than for few.
// It is not safe for concurrent use.
type Board struct {
	rules    *Rules
	byID     map[int64]*Row
	all      ranking
	bySchool map[string]ranking
	schools  []string // in order. It is replaced and never changed, so readers may keep it.
	// contenders are those who could take a qualifying place.
	contenders ranking
	first      []*Row // to solve each problem
	// Changes counts those that a reader could see.
	Changes int
}

// NewBoard sorts the rows once.
func NewBoard(rules *Rules, rows []*Row) *Board {
	b := &Board{rules: rules, byID: map[int64]*Row{}, bySchool: map[string]ranking{}, first: make([]*Row, len(rules.Problems))}
	for _, row := range slices.SortedFunc(slices.Values(rows), inOrder) {
		b.insert(row)
	}
	b.listSchools()
	return b
}

func (b *Board) listSchools() {
	b.schools = slices.DeleteFunc(slices.Sorted(maps.Keys(b.bySchool)), func(school string) bool { return school == "" })
}

func (r *Row) contends() bool { return r.Official && !r.Through && r.Points > 0 }

// edit changes each ranking that a row belongs in.
func (b *Board) edit(row *Row, change func(ranking) ranking) {
	if b.all, b.bySchool[row.School] = change(b.all), change(b.bySchool[row.School]); len(b.bySchool[row.School]) == 0 {
		delete(b.bySchool, row.School)
	}
	if row.contends() {
		b.contenders = change(b.contenders)
	}
}

func (b *Board) insert(row *Row) {
	b.byID[row.ID] = row
	b.edit(row, func(r ranking) ranking { return slices.Insert(r, r.index(row), row) })
	for i := range b.first {
		b.challenge(i, row)
	}
}

func (b *Board) challenge(problem int, row *Row) {
	c, holder := row.Cells[problem], b.first[problem]
	if row.Official && c.Solved && (holder == nil ||
		cmp.Or(cmp.Compare(c.solvedAt, holder.Cells[problem].solvedAt), cmp.Compare(c.solvedBy, holder.Cells[problem].solvedBy)) <= 0) {
		b.first[problem] = row
	}
}

// Put replaces an entrant's row. With nil it takes them off the board.
func (b *Board) Put(id int64, row *Row) {
	old := b.byID[id]
	if old == row || old != nil && row != nil && old.Entrant == row.Entrant && slices.Equal(old.Cells, row.Cells) {
		return
	}
	if b.Changes++; old != nil {
		delete(b.byID, id)
		b.edit(old, func(r ranking) ranking { i := r.index(old); return slices.Delete(r, i, i+1) })
	}
	if row != nil {
		b.insert(row)
	}
	if old != nil && b.bySchool[old.School] == nil || row != nil && len(b.bySchool[row.School]) == 1 && (old == nil || old.School != row.School) {
		b.listSchools()
	}
	// Only a rejudge or a disqualification takes a first solve away.
	for i, holder := range b.first {
		if holder != nil && holder == old {
			b.first[i] = nil
			for _, other := range b.all {
				b.challenge(i, other)
			}
		}
	}
}

// Line is a row with its place.
type Line struct {
	Row
	Rank      int // unofficial entrants are ranked among themselves
	Position  int // on the whole board, from 0
	Qualifies bool
}

func (b *Board) line(row *Row) Line {
	ahead, _ := slices.BinarySearchFunc(b.all, row, byMerit)
	l := Line{Row: *row, Rank: ahead + 1, Position: b.all.index(row), Qualifies: row.Qualified}
	if !row.Official {
		officials, _ := slices.BinarySearchFunc(b.all, row, func(a, b *Row) int { return a.league() - b.league() })
		l.Rank -= officials
	}
	if n := b.rules.Qualify; !b.rules.Final {
		l.Qualifies = n > 0 && row.contends() && (len(b.contenders) <= n || byMerit(row, b.contenders[n-1]) <= 0)
	}
	l.Cells = slices.Clone(row.Cells)
	for i, holder := range b.first {
		l.Cells[i].First = holder == row
	}
	return l
}

// Find returns an entrant's line.
func (b *Board) Find(id int64) (Line, bool) {
	if row := b.byID[id]; row != nil {
		return b.line(row), true
	}
	return Line{}, false
}

// Filter narrows a board, and leaves ranks as they are. What is "" lets all through.
type Filter struct {
	School string
	Search string // in the username, the name or the school, in any case
}

// Page returns up to limit lines from an offset, and how many pass the filter.
func (b *Board) Page(f Filter, offset, limit int) (lines []Line, total int) {
	rows := b.all
	if f.School != "" {
		rows = b.bySchool[f.School]
	}
	if search := strings.ToLower(f.Search); search != "" {
		rows = slices.DeleteFunc(slices.Clone(rows), func(r *Row) bool { return !strings.Contains(strings.ToLower(r.User+"\n"+r.Name+"\n"+r.School), search) })
	}
	rest := rows[min(offset, len(rows)):]
	for _, row := range rest[:min(limit, len(rest))] {
		lines = append(lines, b.line(row))
	}
	return lines, len(rows)
}

// Schools lists those of the entrants.
func (b *Board) Schools() []string { return b.schools }
