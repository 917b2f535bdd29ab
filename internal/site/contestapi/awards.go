package contestapi

import (
	"context"
	"maps"
	"slices"

	"quarry/internal/contest"
)

// awards are those of the reader's scoreboard as it stands.
func (s *Service) awards(ctx context.Context, v *view) ([]object, error) {
	if !v.onlooker.ReadsBoard {
		return nil, nil
	}
	honours, err := v.ledger.honours.get(v.onlooker.Audience, func() (contest.Honours, error) {
		honours, err := s.parts.Boards.Honours(ctx, v.contest.Contest, v.onlooker.Audience, v.ledger.importedGroups())
		if err != nil {
			return contest.Honours{}, err
		}
		v.dropDoubtfulFirstSolves(honours.FirstSolves)
		return honours, nil
	})
	if err != nil {
		return nil, err
	}
	award := func(id string, participantIDs []int64) object {
		return v.award(id, v.Locale.Say("award."+id), participantIDs...)
	}
	awards := []object{award("winner", honours.Winners)}
	addMedal := func(medal contest.Medal, ranks int) {
		if ranks > 0 {
			awards = append(awards, award(string(medal)+"-medal", honours.Medals[medal]))
		}
	}
	addMedal(contest.Gold, v.rules.Gold)
	addMedal(contest.Silver, v.rules.Silver)
	addMedal(contest.Bronze, v.rules.Bronze)
	if v.rules.Qualify > 0 {
		awards = append(awards, award("qualified", honours.Qualifiers))
	}
	for _, group := range slices.Sorted(maps.Keys(honours.GroupWinners)) {
		winners := honours.GroupWinners[group]
		citation := v.Locale.Say("award.group-winner", "Name", v.ledger.entrant(winners[0]).group.Name)
		awards = append(awards, v.award(groupWinnerPrefix+group, citation, winners...))
	}
	labels := v.contest.Labels()
	for i, p := range v.shownProblems() {
		citation := v.Locale.Say("award.first-to-solve", "Label", labels[i])
		solver := honours.FirstSolves[p.ID].ParticipantID
		awards = append(awards, v.award(firstToSolvePrefix+problemID(p), citation, solver))
	}
	return awards, nil
}

// importedGroups gives each participant's, and is nil if none has one.
func (l *ledger) importedGroups() func(participantID int64) string {
	if !slices.ContainsFunc(l.entrants, func(e *entrant) bool { return e.group.ID != "" }) {
		return nil
	}
	return func(participantID int64) string {
		if e := l.entrant(participantID); e != nil {
			return e.group.ID
		}
		return ""
	}
}

// award leaves out whoever the ledger does not have yet, since the scoreboard may be a moment ahead of it.
func (v *view) award(id, citation string, participantIDs ...int64) object {
	o := awardObject{identified: identified{id}, Citation: citation, TeamIDs: []string{}}
	for _, participantID := range participantIDs {
		if v.knownEntrant(participantID) != nil {
			o.TeamIDs = append(o.TeamIDs, formatID(participantID))
		}
	}
	return o
}

// dropDoubtfulFirstSolves holds one back while an earlier submission is unjudged. Whether a hidden one has been
// judged is a secret too, so those hold back nothing.
func (v *view) dropDoubtfulFirstSolves(firstSolves map[int64]contest.FirstSolve) {
	for _, e := range v.ledger.entrants {
		if len(e.unjudged) == 0 || !e.Official || e.Disqualified {
			continue
		}
		window := e.WindowIn(v.rules.Schedule)
		for _, s := range e.unjudged {
			counts := window.PhaseAt(s.At) == contest.Running
			isSeen := v.rules.SightOf(v.onlooker.Audience, s.At, s.Verdict) == contest.Seen
			if counts && isSeen && s.At.Sub(window.StartsAt) < firstSolves[s.ProblemID].Elapsed {
				delete(firstSolves, s.ProblemID)
			}
		}
	}
}
