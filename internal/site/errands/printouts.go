package errands

import (
	"context"
	"errors"
	"strings"

	"quarry/internal/base/textenc"
	"quarry/internal/base/unit"
	"quarry/internal/contest"
	"quarry/internal/site/access"
	"quarry/internal/site/refusal"
	"quarry/internal/store"
)

// The limits on one printout, and on all of one participant's in a contest.
const (
	MaxSize        = 64 * unit.KiB
	MaxPages       = 20
	MaxUndelivered = 5
	MaxPagesInAll  = 200
)

var errNoPrintout = refusal.NotFound("no_printout")

// Print queues a text, as its author saved it, under a name that may be "". Sending it again before it has been
// delivered adds nothing.
func (s *Service) Print(ctx context.Context, c access.Contest, name string, source []byte) (store.Printout, error) {
	if err := c.CheckPrint(); err != nil {
		return store.Printout{}, err
	}
	if err := refusal.CheckLine("name", name); err != nil {
		return store.Printout{}, err
	}
	text, pages, err := printable(source)
	if err != nil {
		return store.Printout{}, err
	}
	printout := store.NewPrintout{
		ContestID:     c.ID,
		ParticipantID: c.Participant.ID,
		UserID:        c.Actor.ID,
		Name:          name,
		Text:          text,
		Pages:         pages,
	}
	id, err := s.Store.AddPrintout(ctx, printout, func(use store.PrintUse) error {
		switch {
		case use.Pages+pages > MaxPagesInAll:
			return refusal.Conflict("out_of_paper", "Max", MaxPagesInAll, "Used", use.Pages, "N", pages)
		case use.Undelivered >= MaxUndelivered:
			return refusal.TooMany("too_many_printouts", "Max", MaxUndelivered)
		default:
			return nil
		}
	})
	if err != nil {
		return store.Printout{}, err
	}
	return s.Printout(ctx, c, id)
}

func printable(source []byte) (text string, pages int, err error) {
	if unit.Bytes(len(source)) > MaxSize {
		return "", 0, refusal.TooLarge("printout_too_large", "Limit", MaxSize)
	}
	text = textenc.Decode(source)
	if strings.ContainsRune(text, 0) || strings.HasPrefix(text, "%PDF-") {
		return "", 0, refusal.Invalid("not_printable")
	}
	text = textenc.Printable(text)
	pages = len(Paginate(text))
	switch {
	case pages == 0:
		return "", 0, refusal.Invalid("nothing_to_print")
	case pages > MaxPages:
		return "", 0, refusal.TooLarge("too_many_pages", "N", pages, "Max", MaxPages)
	default:
		return text, pages, nil
	}
}

// PrintSubmission is Print for the source of one that the actor or a teammate has sent to the contest.
func (s *Service) PrintSubmission(ctx context.Context, c access.Contest, id int64) (store.Printout, error) {
	if err := c.CheckPrint(); err != nil {
		return store.Printout{}, err
	}
	submission, err := s.Submissions.Get(ctx, c.Actor, id)
	if err != nil {
		return store.Printout{}, err
	}
	if submission.Contest != c.Slug || !submission.Facts.Entry.IsReadersOwn {
		return store.Printout{}, refusal.NotFound("no_submission")
	}
	if submission.IsAnswers() {
		return store.Printout{}, refusal.Invalid("not_printable")
	}
	source, err := s.Submissions.Source(ctx, submission)
	if err != nil {
		return store.Printout{}, err
	}
	return s.Print(ctx, c, source.Name, source.Content)
}

// Printouts lists them oldest first: all for those who run errands, and their own for an entrant.
func (s *Service) Printouts(ctx context.Context, c access.Contest) ([]store.Printout, error) {
	if c.Participant != nil && !c.RunsErrands() {
		return s.Store.Printouts(ctx, c.ID, c.Participant.ID)
	}
	if err := c.CheckRunErrands(); err != nil {
		return nil, err
	}
	return s.Store.Printouts(ctx, c.ID, 0)
}

// Printout returns one of those that Printouts lists.
func (s *Service) Printout(ctx context.Context, c access.Contest, id int64) (store.Printout, error) {
	if err := c.Actor.RequireSignIn(); err != nil {
		return store.Printout{}, err
	}
	printout, err := s.Store.Printout(ctx, c.ID, id)
	if errors.Is(err, store.ErrNotFound) {
		return store.Printout{}, errNoPrintout
	}
	if err != nil {
		return store.Printout{}, err
	}
	isOwn := c.Participant != nil && c.Participant.ID == printout.ParticipantID
	if !isOwn && !c.RunsErrands() {
		return store.Printout{}, errNoPrintout
	}
	return printout, nil
}

// Text is that of one that Printout has returned.
func (s *Service) Text(ctx context.Context, printout store.Printout) (string, error) {
	return s.Store.PrintoutText(ctx, printout.ID)
}

// MovePrintout gives one a state, and returns it as it has become.
func (s *Service) MovePrintout(
	ctx context.Context, c access.Contest, id int64, to contest.ErrandState,
) (store.Printout, error) {
	if err := c.CheckRunErrands(); err != nil {
		return store.Printout{}, err
	}
	move := func(errand contest.Errand) (contest.Errand, error) { return c.MoveErrand(errand, to) }
	err := s.Store.MovePrintout(ctx, c.ID, id, move)
	if errors.Is(err, store.ErrNotFound) {
		return store.Printout{}, errNoPrintout
	}
	if err != nil {
		return store.Printout{}, err
	}
	return s.Printout(ctx, c, id)
}
