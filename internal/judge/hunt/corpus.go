package hunt

import (
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"math/rand/v2"
	"slices"

	"quarry/internal/base/i18n"
	"quarry/internal/problem"
)

const (
	// maxCorpus bounds the bytes of a puzzle's inputs and results, which a worker holds while it hunts.
	maxCorpus    = maxCorpusMiB << 20
	maxCorpusMiB = 48
	// lengthSize is the number of little-endian bytes that give the length of a frame's content.
	lengthSize = 4
)

var errGarbledCorpus = errors.New("the puzzle's stored inputs are garbled")

// entry is a valid input and the secret's result, both in wire form.
type entry struct {
	input    string
	expected string
}

func (e entry) size() int { return len(e.input) + len(e.expected) }

func inputsOf(entries []entry) []string {
	inputs := make([]string, len(entries))
	for i, e := range entries {
		inputs[i] = e.input
	}
	return inputs
}

// corpus is the inputs that every player of a puzzle faces: the setter's examples, then the
// showcase, then the rest from the simplest.
//
// It is stored with the problem version as frames: the exported fields as JSON, and then each
// entry's input and result.
type corpus struct {
	Seed     [32]byte `json:"seed"`
	Examples int      `json:"examples"`
	// Showcase counts the entries, mid-sized and with varied results, that tables are filled from.
	Showcase int  `json:"showcase"`
	Whole    bool `json:"whole"` // it holds every valid input
	// Warnings are here for a build that finds the corpus in the cache. Workers of release 0.1 read the
	// key "warnings" as strings, so these have another.
	Warnings []i18n.Message `json:"coded_warnings"`
	entries  []entry
}

// endOfShowcase is the index of the first entry after the examples and the showcase.
func (c *corpus) endOfShowcase() int { return c.Examples + c.Showcase }

// first returns a corpus that has only the first entries.
func (c *corpus) first(count int) *corpus {
	start := *c
	start.entries = c.entries[:min(len(c.entries), count)]
	return &start
}

// spread returns up to count entries, from all over the corpus: first the examples, and of the rest none
// that is long unless all are.
func (c *corpus) spread(count int) []entry {
	rest := slices.DeleteFunc(slices.Clone(c.entries[c.Examples:]), func(e entry) bool { return isLong(e.input) })
	if len(rest) == 0 {
		rest = c.entries[c.Examples:]
	}
	shuffled := rand.New(rand.NewChaCha8(c.Seed)).Perm(len(rest))
	chosen := slices.Clone(c.entries[:c.Examples])
	for _, i := range shuffled[:min(len(rest), count-len(chosen))] {
		chosen = append(chosen, rest[i])
	}
	return chosen
}

func (c *corpus) encode() (string, error) {
	head, err := json.Marshal(c)
	if err != nil {
		return "", err
	}
	data := appendFrame(nil, string(head))
	for _, e := range c.entries {
		data = appendFrame(data, e.input)
		data = appendFrame(data, e.expected)
	}
	return string(data), nil
}

func (h Host) readCorpus(ctx context.Context, p *problem.Problem) (*corpus, error) {
	data, err := h.Data.Text(ctx, p.Secret.Corpus)
	if err != nil {
		return nil, err
	}
	frames, ok := splitFrames(data)
	if !ok || len(frames)%2 != 1 {
		return nil, errGarbledCorpus
	}
	c := &corpus{entries: make([]entry, len(frames)/2)}
	if err := json.Unmarshal([]byte(frames[0]), c); err != nil {
		return nil, err
	}
	for i := range c.entries {
		c.entries[i] = entry{input: frames[2*i+1], expected: frames[2*i+2]}
	}
	return c, nil
}

// appendFrame appends a length and then the content. A harness reads its inputs in this form too.
func appendFrame(data []byte, content string) []byte {
	data = binary.LittleEndian.AppendUint32(data, uint32(len(content)))
	return append(data, content...)
}

// splitFrames reports false if the last frame is cut short.
func splitFrames(data string) (frames []string, ok bool) {
	for len(data) >= lengthSize {
		end := lengthSize + int(binary.LittleEndian.Uint32([]byte(data[:lengthSize])))
		if end > len(data) {
			return nil, false
		}
		frames = append(frames, data[lengthSize:end])
		data = data[end:]
	}
	return frames, data == ""
}
