package live

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"reflect"

	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/store"
)

// sameStanding compares all that access knows of an actor in a contest, apart from the contest itself. So it needs
// no list of what can change someone's rights.
func sameStanding(a, b access.Contest) bool {
	a.Contest, b.Contest = contest.Contest{}, contest.Contest{}
	return reflect.DeepEqual(a, b)
}

// Stamp differs when the contest's rules do, or how the actor stands to it. A page has the one that it was drawn at.
func Stamp(c access.Contest) string {
	rules := fmt.Sprint(c.RulesRevision, c.Started())
	c.Contest = contest.Contest{}
	standing, _ := json.Marshal(c) // it is plain data
	sum := sha256.Sum256(append(standing, rules...))
	return hex.EncodeToString(sum[:8])
}

// readStandings says how each of some actors stands to a contest now, in two queries however many they are. It has
// nil for one whose credential is no longer good.
func readStandings(
	ctx context.Context, s *store.Store, c contest.Contest, actors []access.Actor,
) ([]*access.Contest, error) {
	var signedIn []access.Actor
	var userIDs []int64
	for _, actor := range actors {
		if actor.SignedIn() {
			signedIn = append(signedIn, actor)
			userIDs = append(userIDs, actor.ID)
		}
	}
	ties, err := readTies(ctx, s, c.ID, userIDs)
	if err != nil {
		return nil, err
	}
	good, err := readHolders(ctx, s, signedIn)
	if err != nil {
		return nil, err
	}
	standings := make([]*access.Contest, len(actors))
	for i, actor := range actors {
		if holder, isGood := good.of(actor); isGood || !actor.SignedIn() {
			actor.Role = holder.Role
			standings[i] = new(access.ToContest(actor, c, ties[actor.ID]))
		}
	}
	return standings, nil
}

func readTies(ctx context.Context, s *store.Store, contestID int64, userIDs []int64) (map[int64]access.Ties, error) {
	if len(userIDs) == 0 {
		return nil, nil
	}
	viewers, err := s.Viewers(ctx, contestID, userIDs)
	if err != nil {
		return nil, err
	}
	byUser := make(map[int64]access.Ties, len(viewers))
	for _, viewer := range viewers {
		byUser[viewer.ID] = viewer.Ties
	}
	return byUser, nil
}

func readsBoard(c access.Contest) bool { return c.CheckReadBoard() == nil }
