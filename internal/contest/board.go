package contest

import (
	"cmp"
	"maps"
	"slices"
	"strings"
)

// Board keeps a scoreboard's rows in order as they change. Reading it costs no more for many rows than
// for few. It is not safe for concurrent use.
type Board struct {
	rules         *Rules
	byParticipant map[int64]*Row
	all           ranking
	bySchool      map[string]ranking
	// schools is sorted. It is replaced and never changed, so readers may keep it.
	schools []string
	// contenders are those who could take a qualifying place.
	contenders ranking
	// firstSolvers has a row for each problem, or nil.
	firstSolvers []*Row
	// Changes counts those that a reader could see.
	Changes int
}

// NewBoard sorts the rows once.
func NewBoard(rules *Rules, rows []*Row) *Board {
	b := &Board{
		rules:         rules,
		byParticipant: make(map[int64]*Row, len(rows)),
		bySchool:      map[string]ranking{},
		firstSolvers:  make([]*Row, len(rules.Problems)),
	}
	for _, row := range slices.SortedFunc(slices.Values(rows), byPosition) {
		b.insert(row)
	}
	b.listSchools()
	return b
}

// Put adds a participant's row, or replaces the one that they have.
func (b *Board) Put(row *Row) {
	old := b.byParticipant[row.ID]
	if old != nil && old.looksLike(row.Participant) && slices.Equal(old.Cells, row.Cells) {
		return
	}
	b.Changes++
	if old != nil {
		b.delete(old)
	}
	b.insert(row)
	if old == nil || old.School != row.School {
		b.refreshSchools(old, row)
	}
	if old != nil {
		b.passOnFirstSolves(old)
	}
}

// Remove takes a participant off the board, if they are on it.
func (b *Board) Remove(participantID int64) {
	old := b.byParticipant[participantID]
	if old == nil {
		return
	}
	b.Changes++
	b.delete(old)
	b.refreshSchools(old, nil)
	b.passOnFirstSolves(old)
}

func (r *Row) couldQualify() bool {
	return r.Official && !r.Disabled && !r.QualifiedEarlier && r.Points > 0
}

func (b *Board) insert(row *Row) {
	b.byParticipant[row.ID] = row
	b.all = b.all.with(row)
	b.bySchool[row.School] = b.bySchool[row.School].with(row)
	if row.couldQualify() {
		b.contenders = b.contenders.with(row)
	}
	for problem := range b.firstSolvers {
		b.claimFirstSolve(problem, row)
	}
}

func (b *Board) delete(row *Row) {
	delete(b.byParticipant, row.ID)
	b.all = b.all.without(row)
	b.bySchool[row.School] = b.bySchool[row.School].without(row)
	if len(b.bySchool[row.School]) == 0 {
		delete(b.bySchool, row.School)
	}
	if row.couldQualify() {
		b.contenders = b.contenders.without(row)
	}
}

// refreshSchools lists them again if a row that left was its school's last, or one that came is its
// school's first. Either row may be nil.
func (b *Board) refreshSchools(left, came *Row) {
	lostOne := left != nil && b.bySchool[left.School] == nil
	gainedOne := came != nil && len(b.bySchool[came.School]) == 1
	if lostOne || gainedOne {
		b.listSchools()
	}
}

func (b *Board) listSchools() {
	schools := slices.Sorted(maps.Keys(b.bySchool))
	b.schools = slices.DeleteFunc(schools, func(school string) bool { return school == "" })
}

// claimFirstSolve makes a row a problem's first solver, if it is. On a tie it takes the place, which is
// how a participant's new row succeeds their old one.
func (b *Board) claimFirstSolve(problem int, row *Row) {
	cell := row.Cells[problem]
	if !row.Official || row.Virtual || !cell.Solved {
		return
	}
	if holder := b.firstSolvers[problem]; holder != nil {
		held := holder.Cells[problem]
		if cmp.Or(cmp.Compare(cell.solvedAt, held.solvedAt), cmp.Compare(cell.solvedBy, held.solvedBy)) > 0 {
			return
		}
	}
	b.firstSolvers[problem] = row
}

// passOnFirstSolves finds new holders for those that a row had when it left. That reads the whole
// board, but a first solve is seldom lost: by a rejudge, say, or a disqualification.
func (b *Board) passOnFirstSolves(gone *Row) {
	for problem, holder := range b.firstSolvers {
		if holder != gone {
			continue
		}
		b.firstSolvers[problem] = nil
		for _, row := range b.all {
			b.claimFirstSolve(problem, row)
		}
	}
}

// Line is a row with what depends on the other rows.
type Line struct {
	Row
	Rank      int // unofficial participants are ranked among themselves
	Position  int // on the whole board, from 0
	Qualifies bool
	Medal     Medal
}

// line has cells of its own.
func (b *Board) line(row *Row) Line {
	line := b.sharedLine(row)
	line.Cells = slices.Clone(line.Cells)
	return line
}

// sharedLine has the row's own cells, unless a first solve must be marked in them.
func (b *Board) sharedLine(row *Row) Line {
	line := Line{
		Row:       *row,
		Rank:      1 + b.all.countAhead(row, byMerit),
		Position:  b.all.position(row),
		Qualifies: b.qualifies(row),
	}
	if !row.Official {
		line.Rank -= b.all.countAhead(row, officialFirst)
	}
	line.Medal = b.rules.wonBy(row, line.Rank)
	if !slices.Contains(b.firstSolvers, row) {
		return line
	}
	line.Cells = slices.Clone(row.Cells)
	for problem, holder := range b.firstSolvers {
		line.Cells[problem].First = holder == row
	}
	return line
}

// qualifies takes in everyone who is tied at the line.
func (b *Board) qualifies(row *Row) bool {
	if b.rules.Finalised {
		return row.Qualified && !row.Disabled
	}
	places := b.rules.Qualify
	if places == 0 || !row.couldQualify() {
		return false
	}
	return len(b.contenders) <= places || byMerit(row, b.contenders[places-1]) <= 0
}

// Find returns a participant's line.
func (b *Board) Find(participantID int64) (Line, bool) {
	row := b.byParticipant[participantID]
	if row == nil {
		return Line{}, false
	}
	return b.line(row), true
}

// Filter narrows a board, and leaves ranks as they are. A field that is "" lets all rows through.
type Filter struct {
	School string
	Search string // in the username, the name, the school or the members, in any case
}

// Page returns up to limit lines from an offset, and how many pass the filter.
func (b *Board) Page(filter Filter, offset, limit int) (lines []Line, total int) {
	lines, total = b.SharedPage(filter, offset, limit)
	for i := range lines {
		lines[i].Cells = slices.Clone(lines[i].Cells)
	}
	return lines, total
}

// SharedPage is Page for a reader who changes no cell, and so needs no copy of them.
func (b *Board) SharedPage(filter Filter, offset, limit int) (lines []Line, total int) {
	rows := b.all
	if filter.School != "" {
		rows = b.bySchool[filter.School]
	}
	if filter.Search != "" {
		rows = search(rows, strings.ToLower(filter.Search))
	}
	rest := rows[min(offset, len(rows)):]
	for _, row := range rest[:min(limit, len(rest))] {
		lines = append(lines, b.sharedLine(row))
	}
	return lines, len(rows)
}

func search(rows ranking, lowerCase string) ranking {
	var found ranking
	for _, row := range rows {
		names := row.User + "\n" + row.Name + "\n" + row.School
		if row.IsTeam {
			names += "\n" + strings.Join(slices.Concat(row.Usernames, row.MemberNames), "\n")
		}
		if strings.Contains(strings.ToLower(names), lowerCase) {
			found = append(found, row)
		}
	}
	return found
}

// Schools lists those of the participants.
func (b *Board) Schools() []string { return b.schools }
