package compare

// normalizer rewrites a stream so that texts which the options call equal become equal bytes.
type normalizer struct {
	// Per input byte: what it becomes, in the low byte, and above that 1 if it is white space to squeeze.
	table      *[256]uint16
	afterSpace uint
}

var tables = func() (t [2][2][256]uint16) {
	for fold := range 2 {
		for squeeze := range 2 {
			for c := range uint16(256) {
				entry := c
				if fold == 1 && 'A' <= c && c <= 'Z' {
					entry = c + 'a' - 'A'
				} else if squeeze == 1 && isSpace(byte(c)) {
					entry = 1<<8 | ' '
				}
				t[fold][squeeze][c] = entry
			}
		}
	}
	return t
}()

func isSpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }

func newNormalizer(o Options) normalizer {
	fold, squeeze := 1, 1
	if o.CaseSensitive {
		fold = 0
	}
	if o.SpaceSensitive {
		squeeze = 0
	}
	return normalizer{table: &tables[fold][squeeze], afterSpace: 1} // so leading space is dropped
}

const chunkSize = 32 << 10

// apply rewrites at most chunkSize bytes into dst, which src may be the start of. Token lengths are
// unpredictable, so the loop has no branch on the data: it always stores, and then decides whether
// to advance.
func (z *normalizer) apply(dst *[chunkSize]byte, src []byte) []byte {
	n, src := z.applyBlocks(dst, src)
	table, afterSpace := z.table, z.afterSpace
	for _, c := range src {
		entry := table[c]
		dst[n%chunkSize] = byte(entry)
		space := uint(entry >> 8)
		n += 1 ^ space&afterSpace
		afterSpace = space
	}
	z.afterSpace = afterSpace
	return dst[:n]
}
