package pages

import (
	"slices"
	"time"

	"quarry/internal/site/refusal"
)

// A browser leaves the seconds out of a time if they are zero.
const (
	formTime        = "2006-01-02T15:04:05"
	formTimeMinutes = "2006-01-02T15:04"
)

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
