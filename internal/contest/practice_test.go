package contest

import (
	"fmt"
	"testing"
	"time"
)

func TestPointsThenEarlierImprovementAndTiesShareARank(t *testing.T) {
	at := func(second int64) time.Time { return time.Unix(second, 0) }
	var board PracticeBoard
	board.Update(map[int64]*Standing{
		1: {User: "late", Points: 9, Improved: at(30)},
		2: {User: "tie-b", Points: 9, Improved: at(20)},
		3: {User: "few", Points: 3, Improved: at(1)},
		4: {User: "tie-a", Points: 9, Improved: at(20)},
		5: {User: "most", Points: 10, Improved: at(99)},
	})
	standings, _ := board.Page(0, 5)
	var got string
	for _, s := range standings {
		got += fmt.Sprintf("%d %s, ", s.Rank, s.User)
	}
	if want := "1 most, 2 tie-a, 2 tie-b, 4 late, 5 few, "; got != want {
		t.Errorf("got %s\nwant %s", got, want)
	}
}
