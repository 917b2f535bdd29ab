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
	ID         string
	Method     string
	Path       string
	NeedsToken bool
	Status     int
	Parameters []Field
	// Body and Answer have each content type, followed by the fields of a body that has no name.
	Body   []Field
	Answer []Field
}

// Shape is a named object.
type Shape struct {
	Name   string
	Fields []Field
}

// Field is a value.
type Field struct {
	Name     string
	Type     string
	Link     string // the Shape that its Type refers to, or ""
	Doc      string
	Optional bool
}

func newReference(document *huma.OpenAPI, operations []*huma.Operation) Reference {
	var reference Reference
	for _, op := range operations {
		last := len(reference.Sections) - 1
		if last < 0 || reference.Sections[last].Name != op.Tags[0] {
			reference.Sections = append(reference.Sections, Section{Name: op.Tags[0]})
			last++
		}
		section := &reference.Sections[last]
		section.Operations = append(section.Operations, newOperation(op))
	}
	schemas := document.Components.Schemas.Map()
	for _, name := range slices.Sorted(maps.Keys(schemas)) {
		reference.Types = append(reference.Types, Shape{Name: name, Fields: fieldsOf(schemas[name])})
	}
	return reference
}

func newOperation(op *huma.Operation) Operation {
	out := Operation{
		ID:         op.OperationID,
		Method:     op.Method,
		Path:       op.Path,
		NeedsToken: isGuarded(op),
		Status:     op.DefaultStatus,
	}
	for _, p := range op.Parameters {
		out.Parameters = append(out.Parameters, newField(p.Name, p.Schema, !p.Required))
	}
	if op.RequestBody != nil {
		out.Body = contentFields(op.RequestBody.Content)
	}
	if answer := op.Responses[fmt.Sprint(op.DefaultStatus)]; answer != nil {
		out.Answer = contentFields(answer.Content)
	}
	return out
}

func contentFields(byType map[string]*huma.MediaType) []Field {
	var fields []Field
	for _, contentType := range slices.Sorted(maps.Keys(byType)) {
		schema := byType[contentType].Schema
		if schema == nil {
			fields = append(fields, Field{Name: contentType})
			continue
		}
		fields = append(fields, newField(contentType, schema, false))
		fields = append(fields, fieldsOf(schema)...)
	}
	return fields
}

func fieldsOf(object *huma.Schema) []Field {
	var fields []Field
	for _, name := range slices.Sorted(maps.Keys(object.Properties)) {
		fields = append(fields, newField(name, object.Properties[name], !slices.Contains(object.Required, name)))
	}
	return fields
}

func newField(name string, schema *huma.Schema, optional bool) Field {
	field := Field{Name: name, Doc: schema.Description, Optional: optional}
	depth := 0
	for schema.Items != nil {
		depth++
		schema = schema.Items
	}
	if schema.Ref != "" {
		field.Link = path.Base(schema.Ref)
	}
	field.Type = typeName(schema) + strings.Repeat("[]", depth)
	return field
}

func typeName(schema *huma.Schema) string {
	switch {
	case schema.Ref != "":
		return path.Base(schema.Ref)
	case len(schema.Enum) > 0:
		return strings.Join(jsonList(schema.Enum, func(choice any) string { return fmt.Sprint(choice) }), " | ")
	case schema.Format == "binary":
		return "file"
	case schema.Format == "date-time":
		return "time"
	default:
		return cmp.Or(schema.Type, "any")
	}
}
