package contest

import (
	"cmp"
	"maps"
	"slices"
	"time"
)

// Standing is a user's row on the practice board.
type Standing struct {
	Rank   int
	User   string
	Points int64
	Solved int
	Stars  int
	// Improved is when they sent the last submission that raised their points.
	Improved time.Time
}

// Count adds a user's best result on one more problem.
func (s *Standing) Count(points int64, stars int, sentAt time.Time) {
	s.Points += points
	s.Solved++
	s.Stars += stars
	if points > 0 && sentAt.After(s.Improved) {
		s.Improved = sentAt
	}
}

// byPracticeMerit ranks as a hunt does: by points, and then by the earlier last improvement.
func byPracticeMerit(a, b *Standing) int {
	if a.Points != b.Points {
		return cmp.Compare(b.Points, a.Points)
	}
	return a.Improved.Compare(b.Improved)
}

func byPracticePosition(a, b *Standing) int {
	if merit := byPracticeMerit(a, b); merit != 0 {
		return merit
	}
	return cmp.Compare(a.User, b.User)
}

// PracticeBoard keeps standings in order as they change. Ties share a rank, and the ranks after them are skipped.
// Its zero value is empty. It is not safe for concurrent use.
type PracticeBoard struct {
	byUser  map[int64]*Standing
	inOrder []*Standing
}

// Update takes new standings by their users' IDs, and keeps them. A user whose standing is nil leaves the board.
func (b *PracticeBoard) Update(standings map[int64]*Standing) {
	if b.byUser == nil {
		b.byUser = make(map[int64]*Standing, len(standings))
	}
	if len(standings) > mostMoved {
		maps.Copy(b.byUser, standings)
		maps.DeleteFunc(b.byUser, func(_ int64, s *Standing) bool { return s == nil })
		b.inOrder = slices.SortedFunc(maps.Values(b.byUser), byPracticePosition)
		return
	}
	// All leave before any comes, since a new user may have the name of one who was deleted.
	for userID := range standings {
		b.remove(userID)
	}
	for userID, standing := range standings {
		if standing != nil {
			b.byUser[userID] = standing
			b.inOrder = slices.Insert(b.inOrder, b.countAhead(standing, byPracticePosition), standing)
		}
	}
}

func (b *PracticeBoard) remove(userID int64) {
	old := b.byUser[userID]
	if old == nil {
		return
	}
	position := b.countAhead(old, byPracticePosition)
	position += slices.Index(b.inOrder[position:], old)
	b.inOrder = slices.Delete(b.inOrder, position, position+1)
	delete(b.byUser, userID)
}

func (b *PracticeBoard) countAhead(standing *Standing, order func(a, b *Standing) int) int {
	ahead, _ := slices.BinarySearchFunc(b.inOrder, standing, order)
	return ahead
}

func (b *PracticeBoard) ranked(standing *Standing) Standing {
	withRank := *standing
	withRank.Rank = 1 + b.countAhead(standing, byPracticeMerit)
	return withRank
}

// Find returns a user's standing, if they have solved anything.
func (b *PracticeBoard) Find(userID int64) (Standing, bool) {
	standing := b.byUser[userID]
	if standing == nil {
		return Standing{}, false
	}
	return b.ranked(standing), true
}

// Page returns up to limit standings from an offset, and how many there are.
func (b *PracticeBoard) Page(offset, limit int) (standings []Standing, total int) {
	rest := b.inOrder[min(offset, len(b.inOrder)):]
	standings = make([]Standing, min(limit, len(rest)))
	for i := range standings {
		standings[i] = b.ranked(rest[i])
	}
	return standings, len(b.inOrder)
}
