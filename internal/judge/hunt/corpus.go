package hunt

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"math/rand/v2"

	"quarry/internal/judge/hunt/draw"
)

// maxCorpus bounds the bytes of a puzzle's inputs and results, which a worker holds while it hunts.
const maxCorpus = 48 << 20

// corpus is the inputs that every player of a puzzle faces: the setter's examples, then the
// showcase, then the rest from the simplest.
//
// It is stored with the problem version as strings, each after four little-endian bytes of length:
// the exported fields as JSON, and then each entry's input and result.
type corpus struct {
	Seed     [32]byte `json:"seed"`
	Examples int      `json:"examples"`
	// Showcase counts the entries, mid-sized and with varied results, that tables are filled from.
	Showcase int      `json:"showcase"`
	Whole    bool     `json:"whole"` // it holds every valid input
	Warnings []string `json:"warnings"`
	entries  []entry
}

func (c *corpus) encode() string {
	head, _ := json.Marshal(c) // plain data
	var out []byte
	add := func(text string) { out = append(binary.LittleEndian.AppendUint32(out, uint32(len(text))), text...) }
	add(string(head))
	for _, e := range c.entries {
		add(e.input)
		add(e.expected)
	}
	return string(out)
}

func decodeCorpus(data string) (*corpus, error) {
	var parts []string
	for len(data) >= 4 {
		end := 4 + int(binary.LittleEndian.Uint32([]byte(data[:4])))
		if end > len(data) {
			break
		}
		parts, data = append(parts, data[4:end]), data[end:]
	}
	if data != "" || len(parts)%2 != 1 {
		return nil, errors.New("the puzzle's stored inputs are garbled")
	}
	c := &corpus{entries: make([]entry, len(parts)/2)}
	for i := range c.entries {
		c.entries[i] = entry{parts[2*i+1], parts[2*i+2]}
	}
	return c, json.Unmarshal([]byte(parts[0]), c)
}

func inputsOf(entries []entry) []string {
	inputs := make([]string, len(entries))
	for i, e := range entries {
		inputs[i] = e.input
	}
	return inputs
}

// bases returns a source of valid inputs to change. Half come from the last tenth of the entries:
// where those are the largest, they have room for any index.
func bases(space *draw.Space, entries []entry) func(*rand.Rand) draw.Input {
	const handy = 4 << 10
	var pool []string
	for _, e := range entries {
		if len(e.input) <= max(handy, len(entries[0].input)) {
			pool = append(pool, e.input)
		}
	}
	return func(r *rand.Rand) draw.Input {
		among := len(pool)
		if r.IntN(2) == 0 {
			among = (among + 9) / 10
		}
		return space.Decode(pool[len(pool)-1-r.IntN(among)])
	}
}
