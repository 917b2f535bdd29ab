package hunt

import (
	"context"
	"crypto/sha256"
	"errors"
	"slices"

	"quarry/internal/judge/hunt/harness"
)

const (
	// Inputs above longInput bytes share longAllowance while short ones can make up the numbers.
	longInput, longAllowance = 4 << 10, 16 << 20
	// What each source may pin. They leave the rest of maxCorpus to inputs that reach branches.
	boundsShare, longestShare, constantsShare = 6 << 20, 10 << 20, 20 << 20
	// maxMisfits is how many inputs may fail to fit before the rest of their batch is given up.
	maxMisfits = 20
)

// room accounts for the bytes of a corpus while it is built. An input that is drawn for a reason is
// pinned: it gets in however full the corpus is, and in the end others make way for it.
type room struct {
	seen         map[[sha256.Size]byte]bool // every input tried
	kept         map[string]int             // the size of each entry
	pinned       map[string]bool
	bytes        int  // of all entries
	pinnedBytes  int  // of those that are pinned
	long         int  // of long inputs that were kept
	longRoom     int  // for them
	longRefusals int  // of long inputs that were not valid
	capped       bool // a valid input was left out for maxCorpus
}

func newRoom() room {
	return room{seen: map[[sha256.Size]byte]bool{}, kept: map[string]int{}, pinned: map[string]bool{}, longRoom: maxCorpus}
}

func (e entry) size() int { return len(e.input) + len(e.expected) }

// isNew notes an input as tried, and reports whether it had not been.
func (r *room) isNew(input string) bool {
	sum := sha256.Sum256([]byte(input))
	was := r.seen[sum]
	r.seen[sum] = true
	return !was
}

func (r *room) allows(input string) bool { return len(input) <= longInput || r.long < r.longRoom }

func (b *builder) keep(e entry) {
	b.entries, b.kept[e.input], b.bytes = append(b.entries, e), e.size(), b.bytes+e.size()
	if len(e.input) > longInput {
		b.long += len(e.input)
	}
}

// eachValid hands the valid inputs to take, until it returns false. If the secret fails on one, so
// does the build.
func (b *builder) eachValid(ctx context.Context, inputs []string, take func(entry) bool) error {
	var fault error
	err := b.secret.each(ctx, harness.Call, inputs, func(i int, res callResult) bool {
		switch {
		case res.failure != "":
			fault = b.fault("%s", b.secret.failedOn(inputs[i], res))
			return false
		case res.invalid:
			if b.refused = inputs[i]; len(b.refused) > longInput {
				b.longRefusals += len(b.refused)
			}
			return true
		}
		return take(entry{inputs[i], res.text})
	})
	return errors.Join(err, fault)
}

// add keeps the inputs that are new and valid, as far as there is room, and returns them.
func (b *builder) add(ctx context.Context, candidates []string) ([]entry, error) {
	var inputs []string
	for _, input := range candidates {
		if b.allows(input) && b.isNew(input) {
			inputs = append(inputs, input)
		}
	}
	before, misfits := len(b.entries), 0
	err := b.eachValid(ctx, inputs, func(e entry) bool {
		if b.bytes+e.size() > maxCorpus {
			b.capped, misfits = true, misfits+1
		} else if b.allows(e.input) {
			b.keep(e)
		}
		return misfits < maxMisfits
	})
	return slices.Clone(b.entries[before:]), err
}

// insist pins the inputs that are valid, up to a share of bytes.
func (b *builder) insist(ctx context.Context, candidates []string, share int) error {
	limit, misfits := min(maxCorpus, b.pinnedBytes+share), 0
	pin := func(input string, size int) bool {
		if !b.pinned[input] && b.pinnedBytes+size <= limit {
			b.pinned[input], b.pinnedBytes = true, b.pinnedBytes+size
		}
		return b.pinned[input]
	}
	var inputs, unpinned []string
	listed := map[string]bool{}
	for _, input := range candidates {
		if size, ok := b.kept[input]; ok {
			pin(input, size)
		} else if !listed[input] {
			listed[input], inputs = true, append(inputs, input)
		}
	}
	err := b.eachValid(ctx, inputs, func(e entry) bool {
		if pin(e.input, e.size()) {
			b.keep(e)
		} else {
			misfits++
		}
		return misfits < maxMisfits
	})
	// What is past the share may still fit as an ordinary input.
	for _, input := range inputs {
		if b.pinned[input] || misfits == 0 {
			b.isNew(input)
		} else {
			unpinned = append(unpinned, input)
		}
	}
	if err == nil {
		_, err = b.add(ctx, unpinned)
	}
	return err
}

// trim brings the corpus within maxCorpus. It drops entries that are not pinned, at random and long
// ones first.
func (b *builder) trim() {
	if b.bytes <= maxCorpus {
		return
	}
	b.capped, b.Whole = true, false
	order := b.r.Perm(len(b.entries))
	for _, above := range []int{longInput, 0} {
		for _, i := range order {
			if input := b.entries[i].input; b.bytes > maxCorpus && b.kept[input] > above && !b.pinned[input] {
				b.bytes -= b.kept[input]
				delete(b.kept, input)
			}
		}
	}
	dropped := func(e entry) bool { return b.kept[e.input] == 0 }
	b.entries, b.readable = slices.DeleteFunc(b.entries, dropped), slices.DeleteFunc(b.readable, dropped)
}
