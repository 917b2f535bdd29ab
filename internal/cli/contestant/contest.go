package contestant

import (
	"fmt"
	"slices"
	"time"

	"quarry/internal/cli/console"
	"quarry/internal/contest"
	"quarry/internal/web/wire"
)

// column is a problem's place in a contest. Its slug is "" if the site keeps that back.
type column struct {
	label  string
	sector string
	slug   string
}

// columnsOf lists a contest's problems in the order of its scoreboard.
func columnsOf(c wire.Contest) []column {
	var columns []column
	var sectorSizes []int
	for _, sector := range c.Sectors {
		sectorSizes = append(sectorSizes, len(sector.Problems))
		for _, p := range sector.Problems {
			columns = append(columns, column{sector: sector.Name, slug: p.Slug})
		}
	}
	for i, label := range contest.Labels(sectorSizes) {
		columns[i].label = label
	}
	return columns
}

// isInVirtualRun, hasStarted and hasEnded go by the site's clock at the time when the contest was read.
func isInVirtualRun(c wire.Contest) bool { return c.Virtual != nil && c.Now.Before(*c.Virtual.EndsAt) }
func hasStarted(c wire.Contest) bool     { return !c.Now.Before(c.StartsAt) }
func hasEnded(c wire.Contest) bool       { return !c.Now.Before(ownEnd(c)) }

// ownEnd is when the user's time runs out.
func ownEnd(c wire.Contest) time.Time {
	switch {
	case isInVirtualRun(c):
		return *c.Virtual.EndsAt
	case c.Own != nil && c.Own.EndsAt != nil:
		return *c.Own.EndsAt
	case c.LateUntil != nil:
		return *c.LateUntil
	default:
		return c.EndsAt
	}
}

// ownDeadline is for homework that takes late work.
func ownDeadline(c wire.Contest) time.Time {
	if c.Own != nil && c.Own.DueAt != nil {
		return *c.Own.DueAt
	}
	return c.EndsAt
}

// isCompetingIn reports whether the user has joined the contest, and their time is running.
func isCompetingIn(c wire.Contest) bool {
	return (c.Own != nil || isInVirtualRun(c)) && hasStarted(c) && !hasEnded(c)
}

func hasProblem(c wire.Contest, slug string) bool {
	return slices.ContainsFunc(columnsOf(c), func(col column) bool { return col.slug == slug })
}

// printContestHeading prints a contest's title and its clock.
func printContestHeading(out *console.Console, c wire.Contest) {
	out.Println(out.Paint(console.Bold, c.Title), describeClock(out, c))
	out.Println()
}

func describeClock(out *console.Console, c wire.Contest) string {
	const layout = "2006-01-02 15:04 MST"
	left := ownEnd(c).Sub(c.Now)
	switch {
	case !hasStarted(c):
		return out.Say("cli.starts", "Time", c.StartsAt.Local().Format(layout))
	case hasEnded(c):
		return out.Say("phase.ended")
	case c.WindowMinutes > 0 && c.Own != nil && c.Own.StartsAt == nil && !isInVirtualRun(c):
		return out.Say("cli.awaiting")
	case c.LateUntil != nil && c.Now.Before(ownDeadline(c)):
		return out.Say("cli.due", "Time", ownDeadline(c).Local().Format(layout))
	case c.LateUntil != nil:
		return out.Say("cli.late_until", "Time", ownEnd(c).Local().Format(layout))
	case left > 48*time.Hour:
		return out.Say("cli.ends", "Time", ownEnd(c).Local().Format(layout))
	default:
		countdown := fmt.Sprintf("%d:%02d:%02d", int(left.Hours()), int(left.Minutes())%60, int(left.Seconds())%60)
		return out.Say("cli.time_left", "Time", countdown)
	}
}
