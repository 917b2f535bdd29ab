package contest

import (
	"slices"
	"time"
)

// Message is a clarification, or an announcement, which has only an answer.
type Message struct {
	ID        int64
	AskerID   int64 // 0 for an announcement
	Asker     string
	Teammates []int64 // of the asker, who share it
	Problem   string  // its slug, or ""
	// Label is the problem's on the scoreboard, or "" if the contest no longer has it. It is not stored.
	Label     string `db:"-"`
	Question  string
	Answer    string
	Public    bool
	CreatedAt time.Time
}

// BelongsTo reports whether a user has asked it, or is in the team of whoever has.
func (m Message) BelongsTo(userID int64) bool {
	return m.AskerID != 0 && (m.AskerID == userID || slices.Contains(m.Teammates, userID))
}
