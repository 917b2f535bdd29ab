package api_test

import (
	"fmt"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"quarry/internal/result"
	"quarry/internal/site/access"
)

// These are a term as a teacher would keep it on paper. It shares no code with package contest. Times are minutes,
// and marks are thousandths of a point, which the scores and shares that are drawn make exact.

type paperHomework struct {
	slug                 string
	start, due, lateTime int // late work is taken for lateTime minutes
	latePercent          int
	starsCount           bool
	weights              [2]int
	extension            map[string]int
	disqualified         map[string]bool
	overrides            map[paperCell]int
	work                 []*paperWork
}

type paperCell struct {
	student string
	problem int
}

type paperWork struct {
	paperCell
	id             string
	at             int
	job            int64 // that judged it last
	percent, stars int   // both 0 unless it has been judged, and has run
}

func (h *paperHomework) mark(cell paperCell) int {
	if given, found := h.overrides[cell]; found {
		return given
	}
	best, due := 0, h.due+h.extension[cell.student]
	for _, w := range h.work {
		if w.paperCell != cell || w.at < h.start || w.at >= due+h.lateTime {
			continue
		}
		worth := w.percent * 1000 * h.weights[cell.problem]
		if h.starsCount {
			worth = worth * []int{8, 8, 9, 10}[w.stars] / 10
		}
		if w.at >= due {
			worth = worth * h.latePercent / 100
		}
		best = max(best, worth)
	}
	return best
}

func (h *paperHomework) points(student string) int {
	if h.disqualified[student] {
		return 0
	}
	return h.mark(paperCell{student, 0}) + h.mark(paperCell{student, 1})
}

func thousandths(n int) string { return strconv.FormatFloat(float64(n)/1000, 'f', -1, 64) }

// paperTerm plays a random term on a site, and on paper.
type paperTerm struct {
	*site
	random   *rand.Rand
	class    string
	students []user
	homework []*paperHomework
	waiting  map[string]*paperWork
}

var paperProblems = []string{"a", "b"}

func (p *paperTerm) drawSettings(h *paperHomework) object {
	h.start, h.due, h.lateTime = p.random.IntN(2), 4+p.random.IntN(3), 3*p.random.IntN(2)
	h.latePercent, h.starsCount = []int{0, 25, 50, 100}[p.random.IntN(4)], p.random.IntN(2) == 0
	h.weights = [2]int{1, 1 + p.random.IntN(3)}
	settings := object{
		"starts_at": p.minute(float64(h.start)), "ends_at": p.minute(float64(h.due)), "late_until": nil,
		"late_share": float64(h.latePercent) / 100, "stars_count": h.starsCount,
		"sectors": []object{{"problems": []object{{"slug": "a"}, {"slug": "b", "weight": h.weights[1]}}}},
	}
	if h.lateTime > 0 {
		settings["late_until"] = p.minute(float64(h.due + h.lateTime))
	}
	return settings
}

func (p *paperTerm) judgeAll() {
	for p.claimAll(); len(p.held) > 0; p.claimAll() {
		w := p.waiting[strconv.FormatInt(p.held[0].SubmissionID, 10)]
		if p.held[0].JobID < w.job { // a rejudge has overtaken it
			check(p.t, p.finish(0, right))
			continue
		}
		w.job, w.percent, w.stars = p.held[0].JobID, 0, 0
		var report result.Report
		switch n := p.random.IntN(7); {
		case n < 2:
			report = []result.Report{broken, failed}[n]
		case n < 5:
			w.percent = p.random.IntN(100)
			report = scored(strconv.Itoa(w.percent))
		default:
			w.percent, w.stars = 100, 1+p.random.IntN(3)
			report = stars(w.stars)
		}
		check(p.t, p.finish(0, report))
	}
}

func (p *paperTerm) step() {
	h, student := p.homework[p.random.IntN(len(p.homework))], p.students[p.random.IntN(len(p.students)-1)]
	cell := paperCell{student.name, p.random.IntN(2)}
	mark := fmt.Sprintf("/classes/%s/grades/%s/%s/%s", p.class, student.name, h.slug, paperProblems[cell.problem])
	entry := "PUT /contests/" + h.slug + "/entries/" + student.name
	switch n := p.random.IntN(16); {
	case n < 6:
		w := &paperWork{paperCell: cell, at: p.random.IntN(11)}
		w.id = p.submitAt(student, h.slug, paperProblems[cell.problem], float64(w.at))
		h.work, p.waiting[w.id] = append(h.work, w), w
	case n < 9:
		p.judgeAll()
	case n < 10:
		p.admin.do("POST /contests/"+h.slug+"/rejudge", nil)
	case n < 11:
		p.admin.do("PATCH /contests/"+h.slug, p.drawSettings(h))
	case n < 13:
		h.extension[student.name] = p.random.IntN(4)
		p.admin.do(entry, object{"extra_minutes": h.extension[student.name]})
	case n < 14:
		h.disqualified[student.name] = p.random.IntN(2) == 0
		p.admin.do(entry, object{"disqualified": h.disqualified[student.name]})
	case p.random.IntN(3) > 0:
		h.overrides[cell] = p.random.IntN(100_001)
		p.admin.do("PUT "+mark, object{"points": float64(h.overrides[cell]) / 1000, "reason": "Drawn"})
	default:
		delete(h.overrides, cell)
		p.admin.do("DELETE "+mark, nil)
	}
}

func (p *paperTerm) compare() {
	path := "/classes/" + p.class + "/grades"
	first, second := p.homework[0], p.homework[1]
	columns := fmt.Sprintf("items: user total contests.%s contests.%s", first.slug, second.slug)
	var rows []string
	export := p.admin.get(path + ".csv")
	for _, student := range p.students {
		total := thousandths(first.points(student.name) + second.points(student.name))
		rows = append(rows, strings.Join([]string{
			student.name, total, thousandths(first.points(student.name)), thousandths(second.points(student.name)),
		}, " "))
		export.mentions("\n" + student.name + ",,," + total + ",")
	}
	p.admin.get(path).has(columns, strings.Join(rows, "; ")).has("out_of", strconv.Itoa(100*(2+first.weights[1]+second.weights[1])))

	i := p.random.IntN(len(p.students))
	name := p.students[i].name
	p.students[i].get(path).has(columns, rows[i])
	want := thousandths(first.mark(paperCell{name, 0})) + " " + thousandths(first.mark(paperCell{name, 1}))
	if !first.disqualified[name] {
		p.admin.get("/contests/"+first.slug+"/leaderboard?search="+name).has("items: problems.0.points problems.1.points", want)
		p.students[i].get(path+"?contest="+first.slug).has("items: problems.a problems.b", want)
	}
}

func TestGradesEqualThoseWorkedOutOnPaper(t *testing.T) {
	s := newSite(t, paperProblems...)
	// The last never sends anything.
	students := []user{s.account("ann", access.Contestant), s.account("bob", access.Contestant), s.account("cy", access.Contestant)}
	for seed := range uint64(4) {
		p := &paperTerm{
			site: s, random: rand.New(rand.NewPCG(seed, 17)), class: fmt.Sprint("term", seed), students: students,
			waiting: map[string]*paperWork{},
		}
		s.admin.do("POST /classes", object{"slug": p.class, "title": "Term"})
		for i, student := range students {
			s.admin.do("PUT /classes/"+p.class+"/members/"+student.name, nil)
			if i < 2 { // so that students come both before and after homework
				h := &paperHomework{
					slug: fmt.Sprint(p.class, "-", i), extension: map[string]int{}, disqualified: map[string]bool{},
					overrides: map[paperCell]int{},
				}
				s.homework(s.admin, h.slug, p.class, p.drawSettings(h), "")
				p.homework = append(p.homework, h)
			}
		}
		for step := range 80 {
			if p.step(); step%4 == 0 {
				p.compare()
			}
			if t.Failed() {
				t.Fatalf("that was at step %d with the seed %d", step, seed)
			}
		}
		p.judgeAll()
		p.compare()
	}
}
