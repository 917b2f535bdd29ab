// Package migrations holds the database schema. A released migration is never edited.
package migrations

import "embed"

// FS holds the numbered migrations, in goose's format.
//
//go:embed *.sql
var FS embed.FS
