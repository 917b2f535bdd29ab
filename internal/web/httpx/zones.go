package httpx

import (
	"cmp"
	"regexp"
	"strconv"
	"strings"
	"time"
	_ "time/tzdata" // a request names its author's zone, which the host need not know

	"quarry/internal/base/textenc"
	"quarry/internal/site/refusal"
)

// offsetPattern matches UTC, UTC+8, GMT-03:30 and +0545, in capitals and with no spaces.
var offsetPattern = regexp.MustCompile(`^(?:UTC|GMT)$|^(?:UTC|GMT)?([+-])(\d\d?)(?::?([0-5]\d))?$`)

// ParseZone takes a zone's name, or an offset from UTC.
func ParseZone(text string) (*time.Location, error) {
	const widestOffset = 14 * 60 // in minutes
	badZone := refusal.Invalid("bad_zone", "Name", refusal.Quote(text))
	text = strings.TrimSpace(textenc.NormalTyped(text)) // A Chinese keyboard types full-width signs.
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
