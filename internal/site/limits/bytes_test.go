package limits

import (
	"context"
	"testing"
	"testing/synctest"

	"quarry/internal/base/unit"
)

func TestRoomIsBoundedForEachAndForAllAndIsGivenBack(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		l := New(nil, false)
		ctx, leave := context.WithCancel(t.Context())
		fill := func(userID int64) (held unit.Bytes) {
			for held <= roomInAll && l.Receive(ctx, userID) == nil {
				held += Piece
			}
			return held
		}
		if strangers, user := fill(0), fill(1); strangers != roomForStrangers || user != roomPerUser {
			t.Errorf("strangers hold %v, and a user %v", strangers, user)
		}
		for userID := range int64(100) {
			fill(userID)
		}
		if l.room.total != roomInAll || l.Hold(ctx, 100, Piece+1) == nil {
			t.Errorf("all hold %v, or there is room for more", l.room.total)
		}
		if err := l.Hold(ctx, 1, Piece); err != nil {
			t.Errorf("an ordinary source is refused: %v", err)
		}
		leave()
		synctest.Wait()
		if l.room.total != 0 || len(l.room.byUser) != 0 {
			t.Errorf("after all have left, %d hold %v", len(l.room.byUser), l.room.total)
		}
	})
}
