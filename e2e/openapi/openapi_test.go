package openapi

import (
	"strings"
	"testing"
)

const released = `{
"servers": [{"url": "/v1"}],
"paths": {"/notes": {"post": {
	"operationId": "add",
	"parameters": [{"name": "limit", "in": "query", "schema": {"type": "integer", "minimum": 1, "default": 50}}],
	"requestBody": {"content": {"application/json": {"schema": {"$ref": "#/components/schemas/Draft"}}}},
	"responses": {"201": {
		"headers": {"Location": {"schema": {"type": "string"}}},
		"content": {"text/json": {"schema": {"$ref": "#/components/schemas/Note"}}}
	}}
}}},
"components": {"securitySchemes": {"token": {"scheme": "bearer"}}, "schemas": {
	"Draft": {"type": "object", "required": ["text"], "properties": {
		"text": {"type": "string", "maxLength": 100},
		"kind": {"enum": ["short", "long"]},
		"tags": {"type": ["array", "null"], "items": {}}
	}},
	"Note": {"type": "object", "required": ["id"], "additionalProperties": false, "properties": {
		"id": {"type": "integer", "format": "int64"},
		"state": {"enum": ["open", "shut"]},
		"votes": {"additionalProperties": {"type": "number"}},
		"replies": {"items": {"$ref": "#/components/schemas/Note"}},
		"flags": {"items": {"type": "boolean"}}
	}},
	"Spare": {"properties": {"left": {}}}
}}}`

func breaksAfter(t *testing.T, from, to string) string {
	t.Helper()
	if !strings.Contains(released, from) {
		t.Fatalf("the document has no %s", from)
	}
	breaks, err := Breaks([]byte(released), []byte(strings.ReplaceAll(released, from, to)))
	if err != nil {
		t.Fatalf("with %s as %s: %v", from, to, err)
	}
	return strings.Join(breaks, "\n")
}

func TestEachKindOfBreakIsFound(t *testing.T) {
	for _, c := range []struct{ from, to, want string }{
		{`"/v1"`, `"/v2"`, "server /v1: is gone"},
		{`"bearer"`, `"basic"`, "security scheme token: has changed"},
		{`"/notes"`, `"/memos"`, "post /notes: is gone"},
		{`"post"`, `"put"`, "post /notes: is gone"},
		{`"add"`, `"create"`, "the operation ID add has become create"},
		{`"add",`, `"add", "security": [{"token": []}],`, "needs other credentials"},
		{`"limit"`, `"size"`, "query parameter limit: is gone"},
		{`"query"`, `"header"`, "query parameter limit: is gone"},
		{`"query",`, `"query", "required": true,`, "limit: has become required"},
		{`"query",`, `"query", "explode": true,`, "limit: is written in another way"},
		{`"parameters": [`, `"parameters": [{"name": "n", "in": "query", "required": true}, `, "n: has become required"},
		{`"minimum": 1`, `"minimum": 2`, "limit: is narrowed by minimum"},
		{`"minimum": 1`, `"minimum": 1, "maximum": 99`, "limit: is narrowed by maximum"},
		{`"default": 50`, `"default": 20`, "limit: has another default"},
		{`"requestBody": {`, `"requestBody": {"required": true, `, "request: has become required"},
		{`"application/json"`, `"text/plain"`, "request application/json: is gone"},
		{`"201"`, `"200"`, "response 201: is gone"},
		{`"Location"`, `"Link"`, "header Location: is gone"},
		{`"text/json"`, `"text/csv"`, "response 201 text/json: is gone"},
		{`Note"`, `Memo"`, "schema Note: is gone"},
		{`schemas/Draft`, `schemas/Spare`, `referred to "#/components/schemas/Draft"`},
		{`"left"`, `"right"`, "schema Spare.left: is gone"},

		{`"kind"`, `"sort"`, "schema Draft.kind: is gone"},
		{`["text"]`, `["text", "kind"]`, "Draft.kind: has become required"},
		{`"maxLength": 100`, `"maxLength": 99`, "Draft.text: is narrowed by maxLength"},
		{`"maxLength": 100`, `"pattern": "^a"`, "Draft.text: is narrowed by pattern"},
		{`"maxLength": 100`, `"enum": ["a"]`, "Draft.text: is narrowed by enum"},
		{`["short", "long"]`, `["short"]`, "Draft.kind: has lost the value long"},
		{`["array", "null"]`, `"array"`, "Draft.tags: has lost the type null"},
		{`"items": {}`, `"items": {"type": "string"}`, "Draft.tags[]: is narrowed by type"},
		{`"items": {}`, `"items": false`, "Draft.tags[]: is forbidden"},
		{`["text"],`, `["text"], "additionalProperties": false,`, "Draft: is narrowed by additionalProperties"},

		{`"state"`, `"phase"`, "schema Note.state: is gone"},
		{`["id"]`, `[]`, "Note.id: has become optional"},
		{`"integer", "format"`, `"string", "format"`, "Note.id: has lost the type integer"},
		{`"integer", "format"`, `["integer", "null"], "format"`, "Note.id: has gained the type null"},
		{`"type": "integer", "format"`, `"format"`, "Note.id: may have any type"},
		{`"int64"`, `"int32"`, "Note.id: has another format"},
		{`["open", "shut"]`, `["open"]`, "Note.state: has lost the value shut"},
		{`"number"`, `"string"`, "Note.votes.*: has lost the type number"},
		{`"boolean"`, `"string"`, "Note.flags[]: has lost the type boolean"},
	} {
		if got := breaksAfter(t, c.from, c.to); !strings.Contains(got, c.want) {
			t.Errorf("with %s as %s: got %q, want %q", c.from, c.to, got, c.want)
		}
	}
}

func TestAdditionsAreNoBreak(t *testing.T) {
	for _, c := range []struct{ from, to string }{
		{`"paths": {`, `"paths": {"/memos": {"get": {}}, `},
		{`"parameters": [`, `"parameters": [{"name": "n", "in": "query"}, `},
		{`"responses": {`, `"responses": {"409": {}, `},
		{`"properties": {`, `"properties": {"colour": {"type": "string"}, `},
		{`"minimum": 1`, `"minimum": 0`},
		{`"maxLength": 100`, `"maxLength": 200, "description": "Its text."`},
		{`"string", "maxLength": 100`, `["string", "null"]`},
		{`["short", "long"]`, `["short", "long", "tall"]`},
		{`["open", "shut"]`, `["open", "shut", "ajar"]`},
		{`["text"]`, `[]`},
		{`["id"]`, `["id", "state"]`},
	} {
		if got := breaksAfter(t, c.from, c.to); got != "" {
			t.Errorf("with %s as %s: got %q", c.from, c.to, got)
		}
	}
}
