package compare

// normalizer rewrites a stream so that texts which the options call equal become equal bytes.
type normalizer struct {
	// Per input byte: what it becomes, in the low byte, and above that 1 if it is white space to squeeze.
	table      *[256]uint16
	afterSpace uint // 1 if the last byte was such a space, and else 0
}

// There is a table for each way to treat case and white space.
var (
	exactTable       = newTable(false, false)
	foldTable        = newTable(true, false)
	squeezeTable     = newTable(false, true)
	foldSqueezeTable = newTable(true, true)
)

func newTable(foldCase, squeezeSpace bool) *[256]uint16 {
	var table [256]uint16
	for c := range uint16(256) {
		switch {
		case foldCase && 'A' <= c && c <= 'Z':
			table[c] = c + 'a' - 'A'
		case squeezeSpace && isSpace(byte(c)):
			table[c] = 1<<8 | ' '
		default:
			table[c] = c
		}
	}
	return &table
}

func isSpace(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }

// newNormalizer starts as if after a space, so that leading space is dropped.
func newNormalizer(o Options) normalizer {
	table := foldSqueezeTable
	switch {
	case o.CaseSensitive && o.SpaceSensitive:
		table = exactTable
	case o.CaseSensitive:
		table = squeezeTable
	case o.SpaceSensitive:
		table = foldTable
	}
	return normalizer{table: table, afterSpace: 1}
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
