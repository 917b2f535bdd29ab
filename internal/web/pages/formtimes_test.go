package pages

import (
	"quarry/internal/web/httpx"
	"strings"
	"testing"
	"time"
)

func TestATimeIsReadInItsZoneOrRefusedWithTheCause(t *testing.T) {
	for _, c := range []struct{ zone, typed, want string }{
		{"Asia/Shanghai", "2027-03-06T09:00", "2027-03-06T01:00:00Z"},
		{"UTC+8", "2027-03-06T09:00:30", "2027-03-06T01:00:30Z"},
		{" gmt ＋８ ", "2027-03-06T09:00", "2027-03-06T01:00:00Z"},
		{"+05:45", "2027-03-06T09:00", "2027-03-06T03:15:00Z"},
		{"UTC−0330", "2027-03-06T09:00", "2027-03-06T12:30:00Z"},
		{"utc", "2027-03-06T09:00", "2027-03-06T09:00:00Z"},
		{"UTC+15", "2027-03-06T09:00", "not a time zone"},
		{"Beijing", "2027-03-06T09:00", "not a time zone"},
		{"Local", "2027-03-06T09:00", "not a time zone"},
		{"", "2027-03-06T09:00", "not a time zone"},
		{"America/New_York", "2027-03-14T01:59:59", "2027-03-14T06:59:59Z"},
		{"America/New_York", "2027-03-14T02:30", "There is no 2027-03-14 02:30:00 in America/New_York"},
		{"America/New_York", "2027-03-14T03:00", "2027-03-14T07:00:00Z"},
		{"America/New_York", "2027-11-07T01:30", "UTC-04:00 for the first or UTC-05:00 for the second"},
		{"UTC-05:00", "2027-11-07T01:30", "2027-11-07T06:30:00Z"},
		{"Australia/Lord_Howe", "2027-04-04T01:45", "UTC+11:00 for the first or UTC+10:30 for the second"},
		{"Pacific/Apia", "2011-12-30T12:00", "There is no"},
	} {
		var moment time.Time
		zone, err := httpx.ParseZone(c.zone)
		if err == nil {
			err = setTime(&moment, c.typed, zone)
		}
		got := moment.UTC().Format(time.RFC3339)
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%s in %q: got %s, want %s", c.typed, c.zone, got, c.want)
		}
	}
}

func TestATimeThatComesTwiceStaysAsItWasIfItIsNotEdited(t *testing.T) {
	zone, err := httpx.ParseZone("America/New_York")
	if err != nil {
		t.Fatal(err)
	}
	for _, hour := range []int{5, 6} {
		was := time.Date(2027, 11, 7, hour, 30, 0, 123, time.UTC)
		moment := was
		if err := setTime(&moment, "2027-11-07T01:30", zone); err != nil || !moment.Equal(was) {
			t.Errorf("%v became %v (%v)", was, moment, err)
		}
	}
}
