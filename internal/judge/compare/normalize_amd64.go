package compare

import "golang.org/x/sys/cpu"

// packs holds, for each set of bytes to drop from eight, the shuffle that packs the others together.
var packs = func() (t [256][8]byte) {
	for drop := range t {
		kept := t[drop][:0]
		for i := range byte(8) {
			if drop>>i&1 == 0 {
				kept = append(kept, i)
			}
		}
	}
	return t
}()

//go:noescape
func normalizeSSSE3(
	dst, src *byte, size, afterSpace uint, fold, squeeze bool, packs *[256][8]byte,
) (n, endsInSpace uint)

// applyBlocks rewrites as much of src as it can 16 bytes at a time, and returns the rest.
func (z *normalizer) applyBlocks(dst *[chunkSize]byte, src []byte) (n uint, rest []byte) {
	size := uint(min(len(src), chunkSize)) &^ 15
	if size == 0 || !cpu.X86.HasSSSE3 || !cpu.X86.HasPOPCNT {
		return 0, src
	}
	fold := z.table['A'] != 'A'
	squeeze := z.table[' '] != ' '
	n, z.afterSpace = normalizeSSSE3(&dst[0], &src[0], size, z.afterSpace, fold, squeeze, &packs)
	return n, src[size:]
}
