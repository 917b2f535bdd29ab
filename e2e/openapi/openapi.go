// Package openapi finds what a newer OpenAPI document has taken from the clients of an older one.
//
// The newer one may add paths, statuses, properties, optional inputs and enum values. It may not
// remove or rename anything, ask more of a request, or promise less of a response.
package openapi

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
)

type document struct {
	Servers    []struct{ URL string }
	Paths      map[string]map[string]operation
	Components struct {
		Schemas         map[string]*schema
		SecuritySchemes map[string]any
	}
}

type operation struct {
	OperationID string
	Security    []map[string]any
	Parameters  []parameter
	RequestBody body
	Responses   map[string]body
}

type parameter struct {
	Name, In string
	Required bool
	Explode  *bool
	Schema   *schema
}

// body is a request's or a response's.
type body struct {
	Required bool
	Headers  map[string]parameter
	Content  map[string]struct{ Schema *schema }
}

// direction says which way a schema's values travel, and so which changes to it do harm.
type direction int

const (
	unused direction = iota
	input
	output
)

type comparison struct {
	old, current document
	// seen has the named schemas that have been compared, since one may contain itself.
	seen   map[namedSchema]bool
	breaks []string
}

type namedSchema struct {
	name string
	way  direction
}

// Breaks takes two documents as JSON, and returns a line for each break, in order.
func Breaks(old, current []byte) ([]string, error) {
	c := comparison{seen: map[namedSchema]bool{}}
	if err := json.Unmarshal(old, &c.old); err != nil {
		return nil, fmt.Errorf("read the older document: %w", err)
	}
	if err := json.Unmarshal(current, &c.current); err != nil {
		return nil, fmt.Errorf("read the newer document: %w", err)
	}
	c.compareDocuments()
	slices.Sort(c.breaks)
	return slices.Compact(c.breaks), nil
}

func (c *comparison) report(where, format string, args ...any) {
	c.breaks = append(c.breaks, where+": "+fmt.Sprintf(format, args...))
}

func (c *comparison) compareDocuments() {
	for _, server := range c.old.Servers {
		if !slices.Contains(c.current.Servers, server) {
			c.report("server "+server.URL, "is gone")
		}
	}
	for name, scheme := range c.old.Components.SecuritySchemes {
		if !reflect.DeepEqual(scheme, c.current.Components.SecuritySchemes[name]) {
			c.report("security scheme "+name, "has changed")
		}
	}
	for name := range c.old.Components.Schemas {
		c.compareNamedSchemas(name, unused)
	}
	for path, methods := range c.old.Paths {
		for method, old := range methods {
			where := method + " " + path
			current, exists := c.current.Paths[path][method]
			if !exists {
				c.report(where, "is gone")
				continue
			}
			c.compareOperations(where, old, current)
		}
	}
}

func (c *comparison) compareOperations(where string, old, current operation) {
	if old.OperationID != current.OperationID {
		c.report(where, "the operation ID %s has become %s", old.OperationID, current.OperationID)
	}
	if len(current.Security) > 0 && !reflect.DeepEqual(old.Security, current.Security) {
		c.report(where, "needs other credentials")
	}
	c.compareParameters(where, old.Parameters, current.Parameters)
	if current.RequestBody.Required && !old.RequestBody.Required {
		c.report(where+" request", "has become required")
	}
	c.compareBodies(where+" request", old.RequestBody, current.RequestBody, input)
	for status, response := range old.Responses {
		currentResponse, exists := current.Responses[status]
		if !exists {
			c.report(where+" response "+status, "is gone")
			continue
		}
		c.compareBodies(where+" response "+status, response, currentResponse, output)
	}
}

func byPlaceAndName(parameters []parameter) map[string]parameter {
	named := map[string]parameter{}
	for _, p := range parameters {
		named[p.In+" parameter "+p.Name] = p
	}
	return named
}

func (c *comparison) compareParameters(where string, oldList, currentList []parameter) {
	old := byPlaceAndName(oldList)
	current := byPlaceAndName(currentList)
	for name, p := range current {
		if p.Required && !old[name].Required {
			c.report(where+" "+name, "has become required")
		}
	}
	for name, p := range old {
		if !reflect.DeepEqual(p.Explode, current[name].Explode) {
			c.report(where+" "+name, "is written in another way")
		}
		c.compareSchemas(where+" "+name, p.Schema, current[name].Schema, input)
	}
}

func (c *comparison) compareBodies(where string, old, current body, way direction) {
	for name, header := range old.Headers {
		c.compareSchemas(where+" header "+name, header.Schema, current.Headers[name].Schema, way)
	}
	for mediaType, content := range old.Content {
		currentContent, exists := current.Content[mediaType]
		if !exists {
			c.report(where+" "+mediaType, "is gone")
			continue
		}
		c.compareSchemas(where+" "+mediaType, content.Schema, currentContent.Schema, way)
	}
}
