package api

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"

	"quarry/internal/site/paging"
	"quarry/internal/web/httpx"
)

// These are inputs, or parts of them. They are exported since huma reads no other embedded type.

// SlugPath names a problem or a contest.
type SlugPath struct {
	Slug string `path:"slug"`
}

// IDPath names something by its ID.
type IDPath struct {
	ID string `path:"id"`
}

func (p IDPath) id() int64 { return httpx.ParseID(p.ID) }

// UserPath names an account.
type UserPath struct {
	Username string `path:"username"`
}

// MemberPath names an account in a problem, a contest or a class.
type MemberPath struct {
	SlugPath
	UserPath
}

// VersionPath names a version of a problem.
type VersionPath struct {
	SlugPath
	Number int `path:"n" minimum:"1"`
}

// PageQuery asks for part of a list.
type PageQuery struct {
	Cursor string `query:"cursor" doc:"The next of the page before."`
	Limit  int    `query:"limit" minimum:"1" default:"50" doc:"A page has at most 500 items, whatever is asked."`
}

func (q PageQuery) page() paging.Request { return paging.Request{Cursor: q.Cursor, Limit: q.Limit} }

// SearchQuery asks for part of a list of people.
type SearchQuery struct {
	PageQuery
	Search string `query:"search" maxLength:"200" doc:"In usernames, names and schools."`
}

// noInput is that of an operation that takes nothing, or reads its body by itself.
type noInput struct{}

// bodyInput is that of an operation that takes only a body.
type bodyInput[T any] struct{ Body T }

// slugPageInput asks for part of a list that belongs to a problem or a contest.
type slugPageInput struct {
	SlugPath
	PageQuery
}

// orZero is for a body that may be left out.
func orZero[T any](body *T) (value T) {
	if body != nil {
		value = *body
	}
	return value
}

// readJSON is for a body that huma cannot read: one that is large, or that changes only the fields it has.
func readJSON(r *http.Request, into any) error {
	_, err := readJSONFields(r, into)
	return err
}

// readJSONFields is readJSON that also returns the fields that the body has.
func readJSONFields(r *http.Request, into any) (given map[string]json.RawMessage, err error) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return nil, httpx.BodyError(err, "bad_json")
	}
	body = bytes.TrimPrefix(body, []byte("\ufeff"))
	if err := decodeStrictly(body, into); err != nil {
		return nil, httpx.BodyError(err, "bad_json")
	}
	if err := json.Unmarshal(body, &given); err != nil {
		return nil, httpx.BodyError(err, "bad_json")
	}
	return given, nil
}

// decodeStrictly refuses unknown fields: a misspelt contest must not turn an entry into practice.
func decodeStrictly(body []byte, into any) error {
	// Unmarshal finds text after the value, and only a Decoder finds unknown fields.
	if err := json.Unmarshal(body, into); err != nil {
		return explainJSON(err)
	}
	decoder := json.NewDecoder(bytes.NewReader(body))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}

// explainJSON leaves Go's types out of an error.
func explainJSON(err error) error {
	wrongType, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case !ok:
		return err
	case wrongType.Field == "":
		return errors.New("it must be an object")
	default:
		return fmt.Errorf("%s cannot be this %s", wrongType.Field, wrongType.Value)
	}
}
