package pages

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // a form names its author's zone, which the host need not know

	"golang.org/x/text/unicode/norm"

	"quarry/internal/site/refusal"
)

// A browser leaves the seconds out of a time if they are zero.
const (
	formTime        = "2006-01-02T15:04:05"
	formTimeMinutes = "2006-01-02T15:04"
)

// offsetPattern matches UTC, UTC+8, GMT-03:30 and +0545, in capitals and with no spaces.
var offsetPattern = regexp.MustCompile(`^(?:UTC|GMT)$|^(?:UTC|GMT)?([+-])(\d\d?)(?::?([0-5]\d))?$`)

// parseZone takes a zone's name, or an offset from UTC.
func parseZone(text string) (*time.Location, error) {
	const widestOffset = 14 * 60 // in minutes
	badZone := refusal.Invalid("bad_zone", "Name", refusal.Quote(text))
	text = strings.TrimSpace(norm.NFKC.String(text)) // A Chinese keyboard types full-width signs.
	compact := strings.NewReplacer(" ", "", "−", "-").Replace(strings.ToUpper(text))
	if match := offsetPattern.FindStringSubmatch(compact); match != nil {
		hours, _ := strconv.Atoi(cmp.Or(match[2], "0")) // The pattern has let only digits through.
		minutes, _ := strconv.Atoi(cmp.Or(match[3], "0"))
		offset := 60*hours + minutes
		if offset > widestOffset {
			return nil, badZone
		}
		if match[1] == "-" {
			offset = -offset
		}
		return time.FixedZone(compact, 60*offset), nil
	}
	// Go would take these two for UTC and for the server's zone.
	if text == "" || text == "Local" {
		return nil, badZone
	}
	zone, err := time.LoadLocation(text)
	if err != nil {
		return nil, badZone
	}
	return zone, nil
}

// setTime leaves a time alone if the text has it to the second, since a program may have set it more finely. It refuses
// any other that the zone's clocks skip, or show twice.
func setTime(moment *time.Time, text string, zone *time.Location) error {
	layout := formTime
	if len(text) == len(formTimeMinutes) {
		layout = formTimeMinutes
	}
	onClock, err := time.Parse(layout, text)
	if err != nil {
		return refusal.Invalid("bad_times")
	}
	meant := momentsShowing(onClock.Truncate(time.Second), zone)
	shown := onClock.Format(time.DateTime)
	switch {
	case slices.ContainsFunc(meant, moment.Truncate(time.Second).Equal):
		return nil
	case len(meant) == 0:
		return refusal.Invalid("skipped_time", "Time", shown, "Zone", zone.String())
	case len(meant) > 1:
		const offset = "UTC-07:00"
		return refusal.Invalid("repeated_time", "Time", shown, "Zone", zone.String(),
			"First", meant[0].Format(offset), "Second", meant[1].Format(offset))
	}
	*moment = meant[0].UTC()
	return nil
}

// momentsShowing lists, in order, those at which a zone's clocks show what a time shows in UTC.
func momentsShowing(onClock time.Time, zone *time.Location) []time.Time {
	const day = 24 * time.Hour
	var moments []time.Time
	for _, nearby := range []time.Time{onClock.Add(-day), onClock, onClock.Add(day)} {
		_, offset := nearby.In(zone).Zone()
		moment := onClock.Add(-time.Duration(offset) * time.Second).In(zone)
		if _, actual := moment.Zone(); actual == offset && !slices.ContainsFunc(moments, moment.Equal) {
			moments = append(moments, moment)
		}
	}
	return moments
}
