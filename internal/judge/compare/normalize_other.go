//go:build !amd64

package compare

func (*normalizer) applyBlocks(_ *[chunkSize]byte, src []byte) (n uint, rest []byte) { return 0, src }
