package access

import (
	"slices"

	"quarry/internal/contest"
)

// MayPost lets staff announce, and participants ask.
func (c Contest) MayPost() bool { return c.IsStaff() || c.Entered() }

// CheckPost says why the actor may not.
func (c Contest) CheckPost() error {
	if c.MayPost() {
		return nil
	}
	return c.requireEntered()
}

// SeenMessage returns a message as the actor may see it, or false if it is not for them. A message may
// tell of a problem, so even a public one is only for participants, and for those to whom its problem is
// open. Who asked is for the asker, their team and the staff.
func (c Contest) SeenMessage(m contest.Message) (contest.Message, bool) {
	if c.IsStaff() || m.BelongsTo(c.Actor.ID) {
		return m, true
	}
	if !m.Public || !c.Entered() {
		return contest.Message{}, false
	}
	if m.Problem != "" {
		if p, found := c.FindProblem(m.Problem); !found || !c.MayRead(p) {
			return contest.Message{}, false
		}
	}
	m.Asker = ""
	return m, true
}

// SeenMessages is SeenMessage for a list. It also gives each its problem's label.
func (c Contest) SeenMessages(messages []contest.Message) []contest.Message {
	var seen []contest.Message
	for _, m := range messages {
		if shown, ok := c.SeenMessage(m); ok {
			shown.Label = c.labelOf(m.Problem)
			seen = append(seen, shown)
		}
	}
	return seen
}

// labelOf is "" for what is none of its problems.
func (c Contest) labelOf(slug string) string {
	i := slices.IndexFunc(c.Problems, func(p contest.Problem) bool { return p.Slug == slug })
	if i < 0 {
		return ""
	}
	return c.Labels()[i]
}

// ReadsAnnouncements reports whether the actor sees those that are about no problem.
func (c Contest) ReadsAnnouncements() bool {
	_, sees := c.SeenMessage(contest.Message{Public: true})
	return sees
}
