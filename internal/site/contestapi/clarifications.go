package contestapi

import (
	"strings"
	"time"

	"quarry/internal/store"
)

// clarifications makes two of a question that has been answered.
func (v *view) clarifications(scope) (list []object) {
	var teamOf map[int64]nullable // by user
	for _, stored := range v.ledger.messages {
		seen, isSeen := v.contest.SeenMessage(stored.Message)
		if !isSeen {
			continue
		}
		if seen.Asker != "" && teamOf == nil {
			teamOf = v.teamsByUser()
		}
		stored.Message = seen
		list = append(list, v.clarificationsOf(stored, teamOf[seen.AskerID])...)
	}
	return list
}

func (v *view) teamsByUser() map[int64]nullable {
	teamOf := map[int64]nullable{}
	for _, e := range v.ledger.entrants {
		if v.onlooker.Knows(&e.Participant) {
			for _, userID := range e.Members {
				teamOf[userID] = nullable(formatID(e.ID))
			}
		}
	}
	return teamOf
}

func (v *view) clarificationsOf(m store.LedgerMessage, askersTeam nullable) (list []object) {
	answer := v.clarification("a", m, m.Answer, m.AnsweredAt)
	if m.Asker == "" {
		// A question from no team would pass for the jury's, so the answer quotes it.
		if m.Question != "" {
			answer.Text = "> " + strings.ReplaceAll(m.Question, "\n", "\n> ") + "\n\n" + m.Answer
		}
		return []object{answer}
	}
	question := v.clarification("q", m, m.Question, m.CreatedAt)
	question.FromTeamID = askersTeam
	if m.Answer == "" {
		return []object{question}
	}
	answer.ReplyToID = nullable(question.ID)
	if !m.Public {
		answer.ToTeamID = askersTeam
	}
	return []object{question, answer}
}

func (v *view) clarification(prefix string, m store.LedgerMessage, text string, at time.Time) clarificationObject {
	o := clarificationObject{
		identified:  identified{prefix + formatID(m.ID)},
		Text:        text,
		Time:        formatTime(at),
		ContestTime: formatSpan(at.Sub(v.contest.StartsAt)),
	}
	if p, found := v.contest.FindProblem(m.Problem); found && v.onlooker.ShowsProblems {
		o.ProblemID = nullable(problemID(p))
	}
	return o
}
