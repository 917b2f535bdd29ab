package contestapi

import (
	"context"
	"io"
	"maps"
	"slices"
	"strings"

	"quarry/internal/site/refusal"
)

// Filters are the values that properties must have, by their names. "" asks for null. A name that is not that of an
// ID is no filter, and is passed over.
type Filters map[string]string

// WriteEndpoint writes any of a contest's but the event feed.
func (s *Service) WriteEndpoint(ctx context.Context, r Reader, name string, filters Filters, out io.Writer) error {
	switch name {
	case "access":
		return writeJSON(out, r.access())
	case "state":
		return writeJSON(out, r.state())
	case "account":
		if !r.Caller.SignedIn() {
			return refusal.NotFound("sign_in")
		}
		return s.read(ctx, r, out, func(_ context.Context, v *view, out io.Writer) error {
			return writeJSON(out, v.ownAccount())
		})
	case "scoreboard":
		if err := filters.check(name, []string{"group_id"}); err != nil {
			return err
		}
		return s.read(ctx, r, out, func(ctx context.Context, v *view, out io.Writer) error {
			return s.writeScoreboard(ctx, v, filters["group_id"], out)
		})
	}
	c, err := r.collection(name)
	if err != nil {
		return err
	}
	if err := filters.check(name, c.references()); err != nil {
		return err
	}
	return s.read(ctx, r, out, func(ctx context.Context, v *view, out io.Writer) error {
		return s.writeCollection(ctx, v, c, filters, out)
	})
}

// WriteMember writes one object of a collection.
func (s *Service) WriteMember(ctx context.Context, r Reader, name, id string, out io.Writer) error {
	c, err := r.collection(name)
	if err != nil {
		return err
	}
	return s.read(ctx, r, out, func(ctx context.Context, v *view, out io.Writer) error {
		var found object
		err := c.each(ctx, s, v, c.scopeFor(v.ledger, Filters{"id": id}), func(o object) error {
			if o.objectID() == id {
				found = o
			}
			return nil
		})
		if err != nil {
			return err
		}
		if found == nil {
			return refusal.NotFound("clics_no_object", "Name", name, "ID", refusal.Quote(id))
		}
		return writeJSON(out, found)
	})
}

// read runs work on the reader's view, within the limits of their lane.
func (s *Service) read(
	ctx context.Context, r Reader, out io.Writer, work func(context.Context, *view, io.Writer) error,
) error {
	return s.lanes.of(r.contest).Read(ctx, out, func(ctx context.Context, out io.Writer) error {
		v, err := s.look(ctx, r)
		if err != nil {
			return err
		}
		return work(ctx, v, out)
	})
}

func (r Reader) collection(name string) (collection, error) {
	c, found := findCollection(name)
	if !found {
		return collection{}, refusal.NotFound("clics_no_endpoint", "Name", refusal.Quote(name))
	}
	return c, c.check(r.contest)
}

func (s *Service) writeCollection(ctx context.Context, v *view, c collection, filters Filters, out io.Writer) error {
	filtered := slices.DeleteFunc(slices.Clone(c.properties), func(p property) bool {
		_, isGiven := filters[p.name]
		return !isGiven || !p.isReference()
	})
	references := Filters{}
	for _, p := range filtered {
		references[p.name] = filters[p.name]
	}
	list := newList(out)
	err := c.each(ctx, s, v, c.scopeFor(v.ledger, references), func(o object) error {
		for _, p := range filtered {
			if p.referenceIn(o) != filters[p.name] {
				return nil
			}
		}
		return list.add(o)
	})
	if err != nil {
		return err
	}
	return list.close()
}

// scopeFor has at least all that can pass some filters.
func (c collection) scopeFor(l *ledger, filters Filters) scope {
	if c.narrow == nil {
		return l.whole()
	}
	for property, value := range filters {
		if narrowed, isNarrower := c.narrow(l, property, value); isNarrower {
			return narrowed
		}
	}
	return l.whole()
}

func (c collection) references() (names []string) {
	for _, p := range c.properties {
		if p.isReference() {
			names = append(names, p.name)
		}
	}
	return names
}

// check refuses a filter that an endpoint lacks, since the whole list could be taken for the part.
func (f Filters) check(endpoint string, known []string) error {
	for _, name := range slices.Sorted(maps.Keys(f)) {
		looksLikeOne := name == "id" || strings.HasSuffix(name, "_id") || strings.HasSuffix(name, "_ids")
		if looksLikeOne && !slices.Contains(known, name) {
			return refusal.Malformed("clics_bad_filter",
				"Name", endpoint, "Filter", refusal.Quote(name), "Filters", strings.Join(known, ", "))
		}
	}
	return nil
}

// access lists what the reader may ask for.
func (r Reader) access() accessObject {
	o := accessObject{Capabilities: []string{}}
	add := func(name string, properties []property, more ...string) {
		endpoint := endpointObject{Type: name}
		for _, p := range properties {
			if r.hasProperty(p.name) {
				endpoint.Properties = append(endpoint.Properties, p.name)
			}
		}
		endpoint.Properties = append(endpoint.Properties, more...)
		o.Endpoints = append(o.Endpoints, endpoint)
	}
	add("contest", propertiesOf(contestObject{}))
	for _, c := range collections {
		if c.check(r.contest) == nil {
			add(c.name, c.properties)
		}
	}
	add("state", propertiesOf(stateObject{}))
	if r.contest.CheckReadBoard() == nil {
		add("scoreboard", propertiesOf(scoreboardObject{}), "rows")
	}
	add("event-feed", propertiesOf(eventObject{}))
	return o
}

// hasProperty is false for those that belong to the other type of scoreboard.
func (r Reader) hasProperty(name string) bool {
	switch name {
	case "penalty_time":
		return isPassFail(r.contest.Format)
	case "score", "max_score":
		return !isPassFail(r.contest.Format)
	default:
		return true
	}
}
