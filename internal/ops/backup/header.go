package backup

import (
	"bufio"
	"encoding/binary"
	"io"

	"quarry/internal/ops/local"
)

const magic = "PGDMP"

// origin is the major versions behind an archive. They are 0 if its header cannot be read.
type origin struct {
	server, dumper int
}

// readOrigin reads the header itself, since a pg_restore that is too old for an archive says nothing of
// which would do. The layout is that of Postgres's pg_backup_archiver.c.
func readOrigin(file io.Reader) origin {
	r := bufio.NewReader(file)
	var start struct {
		Magic                                               [len(magic)]byte
		Major, Minor, Revision, IntSize, OffsetSize, Format uint8
	}
	if binary.Read(r, binary.LittleEndian, &start) != nil || start.IntSize != 4 {
		return origin{}
	}
	const signedInt, timeFields = 1 + 4, 7
	compression := signedInt
	if start.Major > 1 || start.Minor >= 15 {
		compression = 1
	}
	if _, err := r.Discard(compression + timeFields*signedInt); err != nil {
		return origin{}
	}
	var texts [3]string // the database's name, the server's version and pg_dump's
	for i := range texts {
		var length struct {
			Negative uint8
			Bytes    uint32
		}
		if binary.Read(r, binary.LittleEndian, &length) != nil || length.Bytes > 1024 {
			return origin{}
		}
		text := make([]byte, length.Bytes)
		if _, err := io.ReadFull(r, text); err != nil {
			return origin{}
		}
		texts[i] = string(text)
	}
	return origin{server: local.MajorIn(texts[1]), dumper: local.MajorIn(texts[2])}
}
