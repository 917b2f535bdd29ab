package pages

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"quarry/internal/app"
	"quarry/internal/contest"
	"quarry/internal/web/httpx"
)

func (s *Site) contests(v *visit) error {
	page, err := s.app.Contests(v.ctx, v.caller, v.page())
	return s.showUnless(err, v, "contests", v.locale.Say("page.contests"), page)
}

// inContest gives the page the bar of the contest that its path names.
func (s *Site) inContest(v *visit) (app.Contest, error) {
	c, err := s.app.Contest(v.ctx, v.caller, v.Param("slug"))
	if err == nil {
		v.contest = &c
	}
	return c, err
}

// Phase names the message that says how far a contest has come.
func (view) Phase(c app.Contest) string {
	switch {
	case !c.Started():
		return "coming"
	case !c.Ended():
		return "running"
	case c.Finalised:
		return "finalised"
	}
	return "ended"
}

// countdown is to a contest's start or its end.
type countdown struct{ time.Duration }

func (c countdown) String() string {
	s := int(c.Seconds())
	return fmt.Sprintf("%d:%02d:%02d", s/3600, s/60%60, s%60)
}

// Countdown is zero once it has ended, or while the end is too far off to be of interest.
func (view) Countdown(c app.Contest) countdown {
	if !c.Started() {
		return countdown{c.StartsAt.Sub(c.Now)}
	} else if left := c.EndsAt.Sub(c.Now); left > 0 && left < 1000*time.Hour {
		return countdown{left}
	}
	return countdown{}
}

func (s *Site) contest(v *visit) error {
	c, err := s.inContest(v)
	if err != nil {
		return err
	}
	own, err := s.app.OwnCells(v.ctx, v.caller, c)
	var sectors []sector
	for i, cell := range own {
		p := c.Problems[i]
		if p.Sector == len(sectors) {
			sectors = append(sectors, sector{Name: p.SectorName, Locked: !c.MayRead(p), Rated: c.Format == contest.Hunt})
		}
		l := level{Label: c.Label(i), Title: app.Title(v.locale, c.Titles(p), ""), Stars: cell.Stars, Solved: cell.Solved, Tried: cell.Tries > 0}
		if c.MayRead(p) {
			l.Title, l.Path = cmp.Or(l.Title, p.Slug), "/problems/"+p.Slug+"?contest="+c.Slug
		}
		if c.Format == contest.IOI && l.Tried {
			l.Note = fmt.Sprint(v.locale.Say("label.score"), " ", cell.Points)
		} else if l.Tried {
			l.Note = v.locale.Say(map[bool]string{true: "label.solved", false: "label.tried"}[l.Solved])
		}
		sectors[p.Sector].Levels = append(sectors[p.Sector].Levels, l)
	}
	return s.showUnless(err, v, "contest", c.Title, sectors)
}

func (s *Site) join(v *visit) error {
	_, err := s.app.Join(v.ctx, v.caller, v.Param("slug"))
	return v.then("/contests/"+v.Param("slug"), err)
}

func (s *Site) board(v *visit) error {
	c, err := s.inContest(v)
	if err != nil {
		return err
	}
	board, err := s.app.Board(v.ctx, v.caller, c, app.BoardRequest{
		PageRequest: v.page(), Filter: contest.Filter{School: v.Query("school"), Search: strings.TrimSpace(v.Query("search"))}, AsPublic: v.Query("public") != "",
	})
	return s.showUnless(err, v, "board", v.locale.Say("page.leaderboard"), board)
}

func (s *Site) reveal(v *visit) error {
	c, err := s.inContest(v)
	if err != nil {
		return err
	}
	page := struct {
		app.Reveal
		Step, Top int
	}{}
	page.Step, _ = strconv.Atoi(v.Query("step")) // what is no number is the default
	page.Top, _ = strconv.Atoi(v.Query("top"))
	page.Step, page.Top = max(page.Step, 0), cmp.Or(max(page.Top, 0), 50)
	page.Reveal, err = s.app.Reveal(v.ctx, v.caller, c, page.Top, page.Step)
	return s.showUnless(err, v, "reveal", c.Title, page)
}

func (s *Site) messages(v *visit) error {
	c, err := s.inContest(v)
	if err != nil {
		return err
	}
	page, err := s.app.Messages(v.ctx, v.caller, c, v.page())
	return s.showUnless(err, v, "messages", v.locale.Say("page.messages"), page)
}

func (s *Site) postMessage(v *visit) error {
	_, err := s.app.Post(v.ctx, v.caller, v.Param("slug"), v.PostForm("problem"), v.PostForm("text"))
	return v.then("/contests/"+v.Param("slug")+"/messages", err)
}

func (s *Site) answer(v *visit) error {
	return v.then("/contests/"+v.Param("slug")+"/messages",
		s.app.Answer(v.ctx, v.caller, v.Param("slug"), v.Param("id"), v.PostForm("text"), v.PostForm("public") != ""))
}

func (s *Site) events(v *visit) error {
	events, err := s.app.Watch(v.ctx, v.caller, v.Param("slug"), app.Interest{Board: v.Query("board") != "false", Recap: true})
	if err == nil {
		httpx.Events(v.Context, s.app, events)
	}
	return err
}

func (s *Site) contestFile(v *visit) error {
	switch name, extension, _ := strings.Cut(v.Param("name"), "."); name {
	case "leaderboard":
		return v.send(s.app.ExportBoard(v.ctx, v.caller, v.Param("slug"), extension, v.Query("public") != ""))
	case "qualifiers":
		return v.send(s.app.ExportQualifiers(v.ctx, v.caller, append([]string{v.Param("slug")}, strings.Fields(v.Query("with"))...), extension))
	case "sources":
		return v.send(s.app.Sources(v.ctx, v.caller, v.Param("slug")))
	}
	return app.Refuse(app.NotFound, "no_page")
}
