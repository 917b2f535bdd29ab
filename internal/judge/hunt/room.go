package hunt

import (
	"context"
	"crypto/sha256"
	"slices"

	"quarry/internal/judge/hunt/harness"
)

const (
	// Inputs above longInput bytes share longAllowance while short ones can make up the numbers.
	longInput     = 4 << 10
	longAllowance = 16 << 20
	// These are the bytes that each source may pin. They leave the rest of maxCorpus to inputs that
	// reach branches.
	extremesShare  = 6 << 20
	longestShare   = 10 << 20
	constantsShare = 20 << 20
	// maxMisfits is how many inputs may fail to fit before the rest of their batch is given up.
	maxMisfits = 20
)

func isLong(input string) bool { return len(input) > longInput }

// room accounts for the bytes of a corpus while it is built. An input that is drawn for a reason is
// pinned: it gets in however full the corpus is, and in the end others make way for it.
type room struct {
	tried      map[[sha256.Size]byte]bool // by the input's hash
	entrySizes map[string]int             // by input
	pinned     map[string]bool

	bytes       int  // of all entries
	pinnedBytes int  // of those that are pinned
	capped      bool // a valid input was left out for maxCorpus

	longBytes        int // of long inputs that were kept
	longLimit        int // on longBytes
	refusedLongBytes int // of long inputs that were not valid
}

func newRoom() room {
	return room{
		tried:      map[[sha256.Size]byte]bool{},
		entrySizes: map[string]int{},
		pinned:     map[string]bool{},
		longLimit:  maxCorpus,
	}
}

// markTried reports whether the input is new.
func (r *room) markTried(input string) (isNew bool) {
	sum := sha256.Sum256([]byte(input))
	isNew = !r.tried[sum]
	r.tried[sum] = true
	return isNew
}

func (r *room) allows(input string) bool { return !isLong(input) || r.longBytes < r.longLimit }

// wantsLongInputs reports whether there is room for long inputs, and hope that they are valid.
func (r *room) wantsLongInputs() bool {
	return r.longBytes < r.longLimit && r.refusedLongBytes < 2*longAllowance
}

// pin reports whether an entry is pinned, which it is not if that would take the pinned bytes past limit.
func (r *room) pin(input string, size, limit int) bool {
	if !r.pinned[input] && r.pinnedBytes+size <= limit {
		r.pinned[input] = true
		r.pinnedBytes += size
	}
	return r.pinned[input]
}

func (b *builder) keep(e entry) {
	b.corpus.entries = append(b.corpus.entries, e)
	b.room.entrySizes[e.input] = e.size()
	b.room.bytes += e.size()
	if isLong(e.input) {
		b.room.longBytes += len(e.input)
	}
}

// offerValid calls the secret, and offers each valid input with its result, until too many have not
// fitted. It returns how many did not. If the secret fails on an input, so does the build.
func (b *builder) offerValid(ctx context.Context, inputs []string, offer func(entry) (fits bool)) (int, error) {
	misfits := 0
	err := b.secret.run(ctx, harness.Call, inputs, func(index int, call callResult) error {
		input := inputs[index]
		switch {
		case call.failure != "":
			return b.fault(b.secret.describeFailure(input, call))
		case call.invalid:
			b.noteRefused(input)
		case !offer(entry{input: input, expected: call.value}):
			misfits++
		}
		if misfits == maxMisfits {
			return errEnough
		}
		return nil
	})
	if err != nil {
		return 0, err
	}
	return misfits, nil
}

func (b *builder) noteRefused(input string) {
	b.lastRefused = input
	if isLong(input) {
		b.room.refusedLongBytes += len(input)
	}
}

// add keeps the inputs that are new and valid, as far as there is room, and returns them.
func (b *builder) add(ctx context.Context, candidates []string) ([]entry, error) {
	var inputs []string
	for _, input := range candidates {
		if b.room.allows(input) && b.room.markTried(input) {
			inputs = append(inputs, input)
		}
	}
	before := len(b.corpus.entries)
	_, err := b.offerValid(ctx, inputs, func(e entry) bool {
		if b.room.bytes+e.size() > maxCorpus {
			b.room.capped = true
			return false
		}
		if b.room.allows(e.input) {
			b.keep(e)
		}
		return true
	})
	if err != nil {
		return nil, err
	}
	return slices.Clone(b.corpus.entries[before:]), nil
}

// addPinned keeps and pins the inputs that are valid, up to a share of bytes.
func (b *builder) addPinned(ctx context.Context, candidates []string, share int) error {
	limit := min(maxCorpus, b.room.pinnedBytes+share)
	var inputs []string
	listed := map[string]bool{}
	for _, input := range candidates {
		if size, isKept := b.room.entrySizes[input]; isKept {
			b.room.pin(input, size, limit)
		} else if !listed[input] {
			listed[input] = true
			inputs = append(inputs, input)
		}
	}
	misfits, err := b.offerValid(ctx, inputs, func(e entry) bool {
		if !b.room.pin(e.input, e.size(), limit) {
			return false
		}
		b.keep(e)
		return true
	})
	if err != nil {
		return err
	}

	// What is past the share may still fit as an ordinary input.
	var leftOver []string
	for _, input := range inputs {
		if b.room.pinned[input] || misfits == 0 {
			b.room.markTried(input)
		} else {
			leftOver = append(leftOver, input)
		}
	}
	_, err = b.add(ctx, leftOver)
	return err
}

// trim brings the corpus within maxCorpus. It drops entries that are not pinned, at random and long
// ones first.
func (b *builder) trim() {
	room := &b.room
	if room.bytes <= maxCorpus {
		return
	}
	room.capped = true
	b.corpus.Whole = false
	order := b.random.Perm(len(b.corpus.entries))
	for _, largerThan := range []int{longInput, 0} {
		for _, i := range order {
			input := b.corpus.entries[i].input
			size := room.entrySizes[input]
			if room.bytes > maxCorpus && size > largerThan && !room.pinned[input] {
				room.bytes -= size
				delete(room.entrySizes, input)
			}
		}
	}
	isDropped := func(e entry) bool { return room.entrySizes[e.input] == 0 }
	b.corpus.entries = slices.DeleteFunc(b.corpus.entries, isDropped)
	b.showcaseCandidates = slices.DeleteFunc(b.showcaseCandidates, isDropped)
	b.chosenExamples = slices.DeleteFunc(b.chosenExamples, isDropped)
}
