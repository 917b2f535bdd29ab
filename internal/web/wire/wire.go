// Package wire holds the JSON bodies that the API takes and serves. The site and the client share them.
//
// The OpenAPI document is derived from these types: a type's name is its schema's name, and the tags
// doc, enum, nullable and required describe its fields. So renaming a type changes the API.
//
// The client for macOS and Windows links this package, which therefore imports nothing that serves
// HTTP, stores data or runs programs.
package wire

// List is one page of a list.
type List[T any] struct {
	Items []T     `json:"items" nullable:"false"`
	Next  *string `json:"next" doc:"The cursor of the next page, or null."`
}

// Created names something new.
type Created struct {
	ID string `json:"id"`
}

// convertAll keeps nil apart from empty, as JSON does.
func convertAll[From, To any](items []From, convert func(From) To) []To {
	if items == nil {
		return nil
	}
	converted := make([]To, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return converted
}
