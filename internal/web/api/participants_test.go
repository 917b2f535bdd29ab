package api_test

import "testing"

// No route sets a participant's own times, so the test writes them.
func TestAParticipantIsTimedAndLetInByItsOwnWindow(t *testing.T) {
	s := newSite(t, "a")
	s.contest("r", "icpc", nil, "a")
	ann, bob := s.entrant("ann", "r"), s.entrant("bob", "r")
	s.Query(t, `
		UPDATE participants pt SET own_start = c.starts_at + '30 min', own_end = c.starts_at + '60 min'
		FROM contests c, participant_members m, users u
		WHERE c.id = pt.contest_id AND m.participant_id = pt.id AND u.id = m.user_id AND u.username = 'ann'`)
	s.play(ann, "r", "a", 10, wrong) // before her start
	s.play(ann, "r", "a", 45, right)
	s.play(bob, "r", "a", 20, right)

	s.admin.get("/contests/r/leaderboard").has("items: user penalty", "ann 15; bob 20")
	ann.refused("403 ended", "POST /submissions", entry("r", "a"))
	bob.submit("r", "a")
}
