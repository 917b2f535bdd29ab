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
	if !skipFixedFields(r) {
		return origin{}
	}
	if _, ok := readText(r); !ok { // the database's name
		return origin{}
	}
	server, ok := readText(r)
	if !ok {
		return origin{}
	}
	dumper, ok := readText(r)
	if !ok {
		return origin{}
	}
	return origin{server: local.MajorIn(server), dumper: local.MajorIn(dumper)}
}

// skipFixedFields reads the header up to its first text.
func skipFixedFields(r *bufio.Reader) bool {
	var start struct {
		Magic                  [len(magic)]byte
		Major, Minor, Revision uint8 // of the archive's format
		IntSize, OffsetSize    uint8
		Format                 uint8
	}
	if err := binary.Read(r, binary.LittleEndian, &start); err != nil || start.IntSize != 4 {
		return false
	}
	const (
		intBytes   = 1 + 4 // a sign, and then the number
		timeFields = 7
	)
	compressionBytes := intBytes
	if start.Major > 1 || start.Minor >= 15 {
		compressionBytes = 1
	}
	_, err := r.Discard(compressionBytes + timeFields*intBytes)
	return err == nil
}

func readText(r io.Reader) (string, bool) {
	const maxBytes = 1024
	var length struct {
		Negative uint8
		Bytes    uint32
	}
	if err := binary.Read(r, binary.LittleEndian, &length); err != nil || length.Bytes > maxBytes {
		return "", false
	}
	text := make([]byte, length.Bytes)
	if _, err := io.ReadFull(r, text); err != nil {
		return "", false
	}
	return string(text), true
}
