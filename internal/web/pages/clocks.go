package pages

import (
	"fmt"
	"time"

	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/site/contests"
	"quarry/internal/site/paging"
)

// Phase names the message that says how far a contest has come.
func (view) Phase(c access.Contest) string {
	switch {
	case c.Draft:
		return "draft"
	case c.InVirtualRun():
		return "virtual"
	case c.AwaitsOwnStart():
		return "awaiting"
	case c.TakesLateWorkNow():
		return "late"
	case c.Finalised && c.Ended():
		return "finalised"
	case c.OwnPhase() == contest.Ended && !c.Ended():
		return "time_up"
	case !c.Started():
		return string(contest.Coming)
	default:
		return string(c.OwnPhase())
	}
}

// countdown is to a start or an end.
type countdown struct{ time.Duration }

func (c countdown) String() string {
	s := int(c.Seconds())
	return fmt.Sprintf("%d:%02d:%02d", s/3600, s/60%60, s%60)
}

// Countdown is zero once the reader's time has ended, or while what it would count to is too far off to be of interest.
func (view) Countdown(c access.Contest) countdown {
	const farOff = 1000 * time.Hour
	untilEnd := c.OwnDeadline().Sub(c.Now)
	if untilEnd <= 0 {
		untilEnd = c.OwnCloses().Sub(c.Now)
	}
	switch {
	case c.Draft:
		return countdown{}
	case !c.Started() && c.StartsAt.Sub(c.Now) < farOff:
		return countdown{c.StartsAt.Sub(c.Now)}
	case untilEnd > 0 && untilEnd < farOff:
		return countdown{untilEnd}
	default:
		return countdown{}
	}
}

// WindowIfStartedNow is how long the reader would have.
func (view) WindowIfStartedNow(c access.Contest) countdown {
	clock := c.Participant.OwnClock
	clock.OwnStart = &c.Now
	return countdown{clock.WindowIn(c.Schedule).EndsAt.Sub(c.Now)}
}

// VirtualLength is how long a virtual run lasts.
func (view) VirtualLength(c access.Contest) countdown { return countdown{c.VirtualLength()} }

func (s *Server) startWindow(v *visit) error {
	if err := s.site.Contests.Start(v.ctx, v.actor, v.slug()); err != nil {
		return err
	}
	return v.redirect("/contests/" + v.slug())
}

func (s *Server) startVirtual(v *visit) error {
	if _, err := s.site.Contests.StartVirtual(v.ctx, v.actor, v.slug()); err != nil {
		return err
	}
	return v.redirect("/contests/" + v.slug())
}

// entrantClock is a line of the page of entrants' times.
type entrantClock struct {
	contest.Participant
	Window   contest.Window
	Deadline time.Time
	// Member is the username by which the participant is named to the service.
	Member string
}

// extension is some extra minutes as a teacher would say them.
type extension struct {
	Amount int
	Unit   string
}

const (
	minutesPerHour = 60
	minutesPerDay  = 24 * minutesPerHour
)

// Extension is in the largest unit that it is a whole number of.
func (view) Extension(minutes int) extension {
	switch {
	case minutes%minutesPerDay == 0:
		return extension{Amount: minutes / minutesPerDay, Unit: "days"}
	case minutes%minutesPerHour == 0:
		return extension{Amount: minutes / minutesPerHour, Unit: "hours"}
	default:
		return extension{Amount: minutes, Unit: "minutes"}
	}
}

// minutes takes any other unit for minutes. An amount that is out of range stays so.
func (e extension) minutes() int {
	amount := max(-1, min(e.Amount, contests.MaxMinutes+1))
	switch e.Unit {
	case "days":
		return amount * minutesPerDay
	case "hours":
		return amount * minutesPerHour
	default:
		return amount
	}
}

func (s *Server) clocks(v *visit) error {
	c, err := s.visitContest(v)
	if err != nil {
		return err
	}
	participants, err := s.site.Contests.Participants(v.ctx, v.actor, c.Slug, v.Query("search"), v.page())
	if err != nil {
		return err
	}
	clocks := paging.Map(participants, func(p contest.Participant) entrantClock {
		clock := entrantClock{Participant: p, Window: p.WindowIn(c.Schedule), Member: p.User}
		clock.Deadline = p.DeadlineIn(c.Schedule)
		if p.IsTeam {
			clock.Member = p.Usernames[0]
		}
		return clock
	})
	if c.Format.Traits().Deadline {
		return s.show(v, "extensions", v.locale.Say("homework.extensions"), clocks)
	}
	return s.show(v, "clocks", v.locale.Say("page.clocks"), clocks)
}

func (s *Server) setExtraTime(v *visit) error {
	amount, err := parseNumber("extra_minutes", v.PostForm("extra_minutes"))
	if err != nil {
		return err
	}
	given := extension{Amount: amount, Unit: v.PostForm("unit")}
	minutes := given.minutes()
	username := v.PostForm("username")
	if err := s.site.Contests.SetExtraTime(v.ctx, v.actor, v.slug(), username, minutes); err != nil {
		return err
	}
	if given.Unit == "" {
		v.confirm("clocks.extra_given", "Name", username, "N", minutes)
	} else {
		v.confirm("homework.extension_saved", "Name", username)
	}
	return v.redirect(v.returnPath("/contests/" + v.slug() + "/clocks"))
}
