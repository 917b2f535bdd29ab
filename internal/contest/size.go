package contest

import "unsafe"

// rowOverhead is about what a row's names take, and its places in a board's lists and maps.
const rowOverhead = 200

// Size is about how many bytes the board takes in memory.
func (b *Board) Size() int64 { return int64(len(b.all)) * b.rules.rowSize() }

func (r *Rules) rowSize() int64 {
	return int64(unsafe.Sizeof(Row{})) + rowOverhead + int64(len(r.Problems))*int64(unsafe.Sizeof(Cell{}))
}

// Size is about how many bytes the replay takes in memory, once it has been read.
func (r *Replay) Size() int64 {
	size := int64(len(r.entries)) * (int64(unsafe.Sizeof(replayed{})) + r.rules.rowSize())
	for _, entry := range r.entries {
		size += int64(cap(entry.attempts)) * int64(unsafe.Sizeof(Attempt{}))
	}
	return size
}
