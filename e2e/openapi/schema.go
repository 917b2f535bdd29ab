package openapi

import (
	"encoding/json"
	"path"
	"reflect"
	"slices"
	"strings"
)

// schema is a JSON Schema.
type schema struct {
	Ref                  string `json:"$ref"`
	Type                 types
	Enum                 []any
	Required             []string
	Properties           map[string]*schema
	Items                *schema
	AdditionalProperties *schema

	// forbidsAll is the schema that is written as false.
	forbidsAll bool
	// keywords has every keyword, those above too.
	keywords map[string]any
}

func (s *schema) UnmarshalJSON(text []byte) error {
	if string(text) == "true" || string(text) == "false" {
		s.forbidsAll = string(text) == "false"
		return nil
	}
	type withoutMethods schema
	if err := json.Unmarshal(text, (*withoutMethods)(s)); err != nil {
		return err
	}
	return json.Unmarshal(text, &s.keywords)
}

// types is written as one name, or as a list of them. It is empty if any type will do.
type types []string

func (t *types) UnmarshalJSON(text []byte) error {
	if strings.HasPrefix(string(text), "[") {
		return json.Unmarshal(text, (*[]string)(t))
	}
	*t = make(types, 1)
	return json.Unmarshal(text, &(*t)[0])
}

func (t types) allows(name string) bool { return len(t) == 0 || slices.Contains(t, name) }

func (c *comparison) compareNamedSchemas(name string, way direction) {
	key := namedSchema{name: name, way: way}
	if c.seen[key] {
		return
	}
	c.seen[key] = true
	c.compareSchemas("schema "+name, c.old.Components.Schemas[name], c.current.Components.Schemas[name], way)
}

func (c *comparison) compareSchemas(where string, old, current *schema, way direction) {
	switch {
	case old == nil:
		return
	case current == nil:
		c.report(where, "is gone")
		return
	case old.Ref != current.Ref:
		c.report(where, "referred to %q, and refers to %q", old.Ref, current.Ref)
		return
	case old.Ref != "":
		c.compareNamedSchemas(path.Base(old.Ref), way)
		return
	}
	c.compareValues(where, old, current)
	switch way {
	case input:
		c.compareInputs(where, old, current)
	case output:
		c.compareOutputs(where, old, current)
	}
	for name, property := range old.Properties {
		c.compareSchemas(where+"."+name, property, current.Properties[name], way)
	}
	c.compareSchemas(where+"[]", old.Items, current.Items, way)
	if old.AdditionalProperties != nil && !old.AdditionalProperties.forbidsAll {
		c.compareSchemas(where+".*", old.AdditionalProperties, current.AdditionalProperties, way)
	}
}

// compareValues holds whichever way the values travel.
func (c *comparison) compareValues(where string, old, current *schema) {
	for _, name := range old.Type {
		if !current.Type.allows(name) {
			c.report(where, "has lost the type %s", name)
		}
	}
	for _, value := range old.Enum {
		if current.Enum != nil && !slices.Contains(current.Enum, value) {
			c.report(where, "has lost the value %v", value)
		}
	}
	// Alternatives are not looked into, so they must stay just as they are.
	for _, keyword := range []string{"format", "default", "oneOf", "anyOf", "allOf"} {
		if was, had := old.keywords[keyword]; had && !reflect.DeepEqual(was, current.keywords[keyword]) {
			c.report(where, "has another %s", keyword)
		}
	}
}

func (c *comparison) compareOutputs(where string, old, current *schema) {
	for _, name := range old.Required {
		if !slices.Contains(current.Required, name) {
			c.report(where+"."+name, "has become optional")
		}
	}
	for _, name := range current.Type {
		if !old.Type.allows(name) {
			c.report(where, "has gained the type %s", name)
		}
	}
	if len(old.Type) > 0 && len(current.Type) == 0 {
		c.report(where, "may have any type")
	}
}

func (c *comparison) compareInputs(where string, old, current *schema) {
	for _, name := range current.Required {
		if !slices.Contains(old.Required, name) {
			c.report(where+"."+name, "has become required")
		}
	}
	if current.forbidsAll && !old.forbidsAll {
		c.report(where, "is forbidden")
	}
	for keyword, value := range current.keywords {
		if narrows(keyword, old.keywords[keyword], value) {
			c.report(where, "is narrowed by %s", keyword)
		}
	}
}

// narrows takes a keyword's old value, which is nil if it had none. A keyword that is not known
// here is taken to narrow whenever it changes.
func narrows(keyword string, was, is any) bool {
	oldBound, hadBound := was.(float64)
	bound, _ := is.(float64)
	switch keyword {
	case "description", "title", "examples", "deprecated", "default", "required", "properties":
		return false
	case "type", "enum", "items", "additionalProperties": // any other change to these is found elsewhere
		return was == nil
	case "minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties":
		return !hadBound || bound > oldBound
	case "maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties":
		return !hadBound || bound < oldBound
	}
	return !reflect.DeepEqual(was, is)
}
