package contest

import "time"

// Message is a clarification, or an announcement, which has only an answer.
type Message struct {
	ID      int64
	AskerID int64 // 0 for an announcement
	Asker   string
	Problem string // its slug, or ""
	// Label is the problem's on the scoreboard, or "" if the contest no longer has it. It is not stored.
	Label     string `db:"-"`
	Question  string
	Answer    string
	Public    bool
	CreatedAt time.Time
}
