// Package access decides who may do and see what. It is pure: each rule is a function of an Actor and of
// facts that a service has read, so the rules are tested with no database.
//
// An actor has a role on the site, and may have one in a problem and one in a contest. Contest and
// Problem are those things as one actor stands to them, and carry their rules as methods. A method that
// is named Check or Require returns the refusal to give, or nil. DisclosureOf says how much of a result a
// reader sees.
//
// The services ask these questions before they act. The pages ask them too, but only to choose what to
// offer.
package access
