package unit

import (
	"math"
	"testing"
)

func TestAScoreIsWrittenExactlyWithNoZerosToSpare(t *testing.T) {
	for score, want := range map[Score]string{
		0: "0", 1: "0.000001", 100 * Point: "100", 10_050_000: "10.05", -Point / 2: "-0.5", -20 * Point: "-20",
		math.MinInt64: "-9223372036854.775808",
	} {
		if got := score.String(); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
