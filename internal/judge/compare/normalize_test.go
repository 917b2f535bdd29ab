package compare

import (
	"bytes"
	"math/rand/v2"
	"testing"
)

// One byte at a time never reaches the vector code, so it is the yardstick.
func TestBlocksAreNormalisedLikeSingleBytes(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	var buf, one [chunkSize]byte
	for round := range 400 {
		text := make([]byte, []int{random.IntN(200), chunkSize}[round/399])
		for i := range text {
			text[i] = []byte{byte(random.IntN(256)), ' ', "\b\t\n\v\f\r\x0e@AZ[`az"[random.IntN(14)]}[random.IntN(3)]
		}
		options := Options{CaseSensitive: round&1 == 0, SpaceSensitive: round&6 == 0}
		slow, fast := newNormalizer(options), newNormalizer(options)
		var want, got []byte
		for i := range text {
			want = append(want, slow.apply(&one, text[i:i+1])...)
		}
		cut := random.IntN(len(text) + 1)
		for _, part := range [][]byte{text[:cut], text[cut:]} {
			got = append(got, fast.apply(&buf, buf[:copy(buf[:], part)])...)
		}
		if !bytes.Equal(got, want) {
			t.Fatalf("%+v, %q cut at %d:\ngot  %q\nwant %q", options, text, cut, got, want)
		}
	}
}
