package contestapi

import (
	"context"
	"encoding/json"
	"io"
	"iter"
	"reflect"
	"slices"
)

// copyState is what a feed's reader has been sent.
type copyState struct {
	view   *view
	events int64
	awards []object
	// runs has the ordinals, by submission, since the view does not.
	runs map[int64][]int32
}

func emptyCopy() *copyState { return &copyState{runs: map[int64][]int32{}} }

// difference writes the events that bring a reader's copy to a newer view. Each object is sent after those that it
// refers to, and deleted before them.
type difference struct {
	service  *Service
	sent     *copyState
	old, new *view // old is nil at first
	// was and is hold all that could differ between them.
	was, is scope

	encoder   *json.Encoder
	deletions []func() error // in the order of the collections
}

// isWhole reports whether any object could differ between two views, even of an entrant who has not changed.
func isWhole(old, next *view) bool {
	return old == nil || old.ledger.RulesRevision != next.ledger.RulesRevision || old.onlooker != next.onlooker
}

// changedEntrants has the reader's own too, of whom they learn more as time passes.
func changedEntrants(old, next *view) (was, is []*entrant) {
	// Under the same rules entrants are added and replaced, and never removed.
	before := old.ledger.entrants
	for _, e := range next.ledger.entrants {
		var earlier *entrant
		if len(before) > 0 && (before[0] == e || before[0].ID == e.ID) {
			earlier, before = before[0], before[1:]
		}
		if earlier != e || e.ID == next.onlooker.ParticipantID {
			was = append(was, earlier)
			is = append(is, e)
		}
	}
	return was, is
}

func (s *Service) newDifference(sent *copyState, next *view) *difference {
	d := &difference{service: s, sent: sent, old: sent.view, new: next, was: scopeOf(), is: next.ledger.whole()}
	if !isWhole(d.old, next) {
		was, is := changedEntrants(d.old, next)
		d.was, d.is = scopeOf(was...), scopeOf(is...)
	} else if d.old != nil {
		d.was = d.old.ledger.whole()
	}
	return d
}

// write leaves the copy of no use if it fails.
func (d *difference) write(ctx context.Context, out io.Writer) error {
	d.encoder = json.NewEncoder(out)
	eventsBefore := d.sent.events
	if err := d.writeContest(); err != nil {
		return err
	}
	var state *stateObject // that the reader has
	if d.old != nil {
		state = new(d.old.state())
	}
	for _, c := range collections {
		var err error
		switch c.name {
		case submissionsName:
			state, err = d.writeEarlyState(state)
			if err != nil {
				return err
			}
			err = d.writeLarge(c.name, (*view).submissionOf)
		case judgementsName:
			err = d.writeLarge(c.name, (*view).judgementOf)
		case runsName:
			// They come last, since a client that passes over them may take the pause for the end.
		case awardsName:
			err = d.writeAwards(ctx)
		default:
			err = d.writeSmall(ctx, c)
		}
		if err != nil {
			return err
		}
	}
	if err := d.writeRuns(ctx); err != nil {
		return err
	}
	for _, remove := range slices.Backward(d.deletions) {
		if err := remove(); err != nil {
			return err
		}
	}
	d.sent.view = d.new
	// The end of updates must be the last event, even if something has changed after all.
	if final := d.new.state(); final != *state || (final.EndOfUpdates != "" && d.sent.events > eventsBefore) {
		return d.send("state", "", final)
	}
	return nil
}

// send deletes an object if data is nil.
//
// Its token is never honoured. A client that comes back with one is refused, and so knows to drop its copy. With no
// tokens, ICPC Tools would lay the new feed over the old, and keep whatever had been deleted meanwhile.
func (d *difference) send(name, id string, data any) error {
	d.sent.events++
	return d.encoder.Encode(eventObject{Type: name, ID: nullable(id), Data: data, Token: formatID(d.sent.events)})
}

func (d *difference) writeContest() error {
	now := describeContest(d.new.contest.Contest)
	if d.old != nil && reflect.DeepEqual(now, describeContest(d.old.contest.Contest)) {
		return nil
	}
	return d.send("contest", "", now)
}

// writeEarlyState sends the state ahead of the submissions, and returns what the reader then has. That the contest
// is finalized waits until they have all of its results.
func (d *difference) writeEarlyState(had *stateObject) (*stateObject, error) {
	early := d.new.state()
	if had != nil && *had == early {
		return had, nil
	}
	early.Finalized = ""
	early.EndOfUpdates = ""
	if had != nil && *had == early {
		return had, nil
	}
	return &early, d.send("state", "", early)
}

// mayDiffer spares the collections that cost more than a glance, when all that has come is submissions and verdicts.
func (d *difference) mayDiffer(c collection) bool {
	if isWhole(d.old, d.new) {
		return true
	}
	switch c.name {
	case "judgement-types":
		return false
	case "groups", "organizations":
		return d.havePeopleChanged()
	case "clarifications":
		a, b := d.old.ledger, d.new.ledger
		haveMessagesChanged := a.Messages != b.Messages || a.MessagesRevision != b.MessagesRevision
		return haveMessagesChanged || !d.old.openedAt.Equal(d.new.openedAt) || d.havePeopleChanged()
	default:
		return true
	}
}

func (d *difference) havePeopleChanged() bool {
	return !slices.EqualFunc(d.was.entrants, d.is.entrants, func(a, b *entrant) bool {
		return a.group == b.group && reflect.DeepEqual(a.Participant, b.Participant)
	})
}

func (d *difference) writeSmall(ctx context.Context, c collection) error {
	if !d.mayDiffer(c) {
		return nil
	}
	before, err := d.collect(ctx, c, d.old, d.was)
	if err != nil {
		return err
	}
	now, err := d.collect(ctx, c, d.new, d.is)
	if err != nil {
		return err
	}
	return d.writeChanged(c.name, before, now)
}

func (d *difference) collect(ctx context.Context, c collection, v *view, in scope) (objects []object, err error) {
	if v == nil {
		return nil, nil
	}
	err = c.each(ctx, d.service, v, in, func(o object) error {
		objects = append(objects, o)
		return nil
	})
	return objects, err
}

func (d *difference) writeAwards(ctx context.Context) error {
	now, err := d.service.awards(ctx, d.new)
	if err != nil {
		return err
	}
	before := d.sent.awards
	d.sent.awards = now
	return d.writeChanged(awardsName, before, now)
}

func (d *difference) writeChanged(name string, before, now []object) error {
	left := make(map[string]object, len(before))
	for _, o := range before {
		left[o.objectID()] = o
	}
	for _, o := range now {
		earlier := left[o.objectID()]
		delete(left, o.objectID())
		if reflect.DeepEqual(earlier, o) {
			continue
		}
		if err := d.send(name, o.objectID(), o); err != nil {
			return err
		}
	}
	d.deletions = append(d.deletions, func() error {
		for _, o := range slices.Backward(before) { // an answer goes before its question
			if left[o.objectID()] == nil {
				continue
			}
			if err := d.send(name, o.objectID(), nil); err != nil {
				return err
			}
		}
		return nil
	})
	return nil
}

// pairs has each submission as it was seen and as it is, where those may differ.
func (d *difference) pairs() iter.Seq2[sighting, sighting] {
	return func(yield func(was, is sighting) bool) {
		before, now := d.was.submissions(), d.is.submissions()
		for len(before)+len(now) > 0 {
			var was, is sighting
			inBefore := len(now) == 0 || (len(before) > 0 && before[0].ID <= now[0].ID)
			inNow := len(before) == 0 || (len(now) > 0 && now[0].ID <= before[0].ID)
			if inBefore {
				was, before = d.old.see(before[0]), before[1:]
			}
			if inNow {
				is, now = d.new.see(now[0]), now[1:]
			}
			if !d.looksSame(was, is) && !yield(was, is) {
				return
			}
		}
	}
}

// looksSame spares making objects only to compare them. It may be false of two that make the same objects.
func (d *difference) looksSame(was, is sighting) bool {
	if !was.exists() || !is.exists() {
		return was.exists() == is.exists()
	}
	before, now := d.old.columns[was.ProblemID], d.new.columns[is.ProblemID]
	return was.LedgerSubmission == is.LedgerSubmission &&
		was.sight == is.sight && was.disclosure == is.disclosure &&
		was.start.Equal(is.start) && was.judgedAt.Equal(is.judgedAt) &&
		before.VersionID == now.VersionID && before.Slug == now.Slug && before.Weight == now.Weight &&
		d.old.rules.Format == d.new.rules.Format && d.old.rules.Base == d.new.rules.Base
}

// writeLarge takes a function that gives nil for a sighting that makes no object, and then does not use its view.
func (d *difference) writeLarge(name string, objectOf func(*view, sighting) object) error {
	var gone []int64
	for was, is := range d.pairs() {
		before, now := objectOf(d.old, was), objectOf(d.new, is)
		switch {
		case reflect.DeepEqual(before, now):
		case now == nil:
			gone = append(gone, was.ID)
		default:
			if err := d.send(name, now.objectID(), now); err != nil {
				return err
			}
		}
	}
	d.deletions = append(d.deletions, func() error {
		for _, id := range gone {
			if err := d.send(name, formatID(id), nil); err != nil {
				return err
			}
		}
		return nil
	})
	return nil
}

// writeRuns deletes at once, since nothing refers to a run.
func (d *difference) writeRuns(ctx context.Context) error {
	var changed []sighting
	for was, is := range d.pairs() {
		if d.new.hasRuns(is) {
			changed = append(changed, is)
		} else if was.exists() {
			if err := d.replaceRuns(was, nil); err != nil {
				return err
			}
		}
	}
	return d.service.eachWithRuns(ctx, d.new, changed, d.replaceRuns)
}

func (d *difference) replaceRuns(s sighting, runs []runObject) error {
	ordinals := make([]int32, len(runs))
	for i, run := range runs {
		ordinals[i] = int32(run.Ordinal)
		if err := d.send(runsName, run.ID, run); err != nil {
			return err
		}
	}
	slices.Sort(ordinals)
	for _, ordinal := range d.sent.runs[s.ID] {
		if _, stays := slices.BinarySearch(ordinals, ordinal); stays {
			continue
		}
		if err := d.send(runsName, runID(s.ID, int(ordinal)), nil); err != nil {
			return err
		}
	}
	delete(d.sent.runs, s.ID)
	if len(ordinals) > 0 {
		d.sent.runs[s.ID] = ordinals
	}
	return nil
}
