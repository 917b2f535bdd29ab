package contestapi

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strconv"
	"time"

	"quarry/internal/contest"
)

// maxID is in characters. A slug may be longer, and has no dot, so an ID with a dot is never another's slug.
const maxID = 36

// longContestPrefix begins the ID of a contest whose slug is too long.
const longContestPrefix = "c."

// These begin the IDs of awards, which leaves a problem's and a group's that much less room.
const (
	firstToSolvePrefix = "first-to-solve-"
	groupWinnerPrefix  = "group-winner-"
)

// ContestID is the slug, if that is short enough.
func ContestID(c contest.Contest) string {
	if len(c.Slug) > maxID {
		return longContestPrefix + formatID(c.ID)
	}
	return c.Slug
}

func problemID(p contest.Problem) string {
	if len(firstToSolvePrefix)+len(p.Slug) > maxID {
		return "p." + formatID(p.ID)
	}
	return p.Slug
}

func languageID(id string) string {
	switch {
	case id == "python":
		return "python3"
	case id == "python3" || len(id) > maxID: // an operator's own
		return "l." + digest(id)
	default:
		return id
	}
}

var plainID = regexp.MustCompile(`^\w[\w-]*$`)

// groupID keeps the one that a group was imported with, where it can. It is "" for none.
func groupID(imported string) string {
	isOurs := imported == officialGroup || imported == unofficialGroup
	if imported == "" || (plainID.MatchString(imported) && len(groupWinnerPrefix+imported) <= maxID && !isOurs) {
		return imported
	}
	return "g." + digest(imported)
}

// organizationID is "" for no school. A school is only a name, which may be in any script.
func organizationID(school string) string {
	if school == "" {
		return ""
	}
	return digest(school)
}

func digest(name string) string { return fmt.Sprintf("%.8x", sha256.Sum256([]byte(name))) }

func formatID(id int64) string { return strconv.FormatInt(id, 10) }

// parseID returns 0, which nothing has, for text that is not an ID as formatID writes it.
func parseID(text string) int64 {
	id, err := strconv.ParseInt(text, 10, 64)
	if err != nil || formatID(id) != text {
		return 0
	}
	return id
}

func formatTime(t time.Time) string { return t.UTC().Format("2006-01-02T15:04:05.000Z07:00") }

// formatSpan rounds towards zero, so that a submission stays in its minute.
func formatSpan(d time.Duration) string {
	sign := ""
	ms := d.Milliseconds()
	if ms < 0 {
		sign = "-"
		ms = -ms
	}
	return fmt.Sprintf("%s%d:%02d:%02d.%03d", sign, ms/3_600_000, ms/60_000%60, ms/1000%60, ms%1000)
}

func seconds(ms int64) float64 { return float64(ms) / 1000 }

// nullable is text that is null in JSON if it is "".
type nullable string

// MarshalJSON is only for IDs and times, which need no escapes.
func (n nullable) MarshalJSON() ([]byte, error) {
	if n == "" {
		return []byte("null"), nil
	}
	return []byte(`"` + n + `"`), nil
}
