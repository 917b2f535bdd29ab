package api

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/danielgtaylor/huma/v2"
)

// Reference is the OpenAPI document, flattened for a page.
type Reference struct {
	Sections []Section
	Types    []Shape
}

// Section is the operations on one subject.
type Section struct {
	Name       string
	Operations []Operation
}

// Operation is a route.
type Operation struct {
	ID, Method, Path string
	NeedsToken       bool
	Status           int
	Parameters       []Field
	Body, Answer     []Field // each by its content type, or else the fields of a body that has no name
}

// Shape is a named object.
type Shape struct {
	Name   string
	Fields []Field
}

// Field is a value. Link names the Shape that its Type refers to.
type Field struct {
	Name, Type, Link, Doc string
	Optional              bool
}

func newField(name string, s *huma.Schema, optional bool) Field {
	f := Field{Name: name, Optional: optional}
	if s == nil {
		return f
	}
	for f.Doc = s.Description; s.Items != nil; s = s.Items {
		f.Type += "[]"
	}
	if s.Ref != "" {
		f.Link = path.Base(s.Ref)
	}
	choices := make([]string, len(s.Enum))
	for i, choice := range s.Enum {
		choices[i] = fmt.Sprint(choice)
	}
	f.Type = cmp.Or(f.Link, strings.Join(choices, " | "), map[string]string{"binary": "file", "date-time": "time"}[s.Format], s.Type, "any") + f.Type
	return f
}

func fieldsOf(s *huma.Schema) (fields []Field) {
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		fields = append(fields, newField(name, s.Properties[name], !slices.Contains(s.Required, name)))
	}
	return fields
}

func contents(byType map[string]*huma.MediaType) (fields []Field) {
	for _, kind := range slices.Sorted(maps.Keys(byType)) {
		schema := byType[kind].Schema
		if fields = append(fields, newField(kind, schema, false)); schema != nil {
			fields = append(fields, fieldsOf(schema)...)
		}
	}
	return fields
}

func newReference(document *huma.OpenAPI, operations []*huma.Operation) (r Reference) {
	for _, op := range operations {
		out := Operation{ID: op.OperationID, Method: op.Method, Path: op.Path, NeedsToken: len(op.Security) > 0, Status: op.DefaultStatus}
		for _, p := range op.Parameters {
			out.Parameters = append(out.Parameters, newField(p.Name, p.Schema, !p.Required))
		}
		if op.RequestBody != nil {
			out.Body = contents(op.RequestBody.Content)
		}
		if answer := op.Responses[fmt.Sprint(op.DefaultStatus)]; answer != nil {
			out.Answer = contents(answer.Content)
		}
		if len(r.Sections) == 0 || r.Sections[len(r.Sections)-1].Name != op.Tags[0] {
			r.Sections = append(r.Sections, Section{Name: op.Tags[0]})
		}
		section := &r.Sections[len(r.Sections)-1]
		section.Operations = append(section.Operations, out)
	}
	schemas := document.Components.Schemas.Map()
	for _, name := range slices.Sorted(maps.Keys(schemas)) {
		r.Types = append(r.Types, Shape{name, fieldsOf(schemas[name])})
	}
	return r
}
