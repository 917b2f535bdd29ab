// Package contestapi answers the ICPC Contest API, CLICS 2023-06, and exports its contest package.
//
// A process keeps a ledger of each contest that is being read: its entrants, their submissions and its messages.
// A ledger is never changed. When the contest's revision rises, the next one is made from it by reading again only
// the stamped participants, as a scoreboard is, and shares the rest.
//
// A view is a ledger as one reader may see it, by the rules of package access. Every collection is worked out from
// a view as it is sent. Ranks and awards come from package boards, and runs from Postgres.
//
// The event feed stores no events. It sends the difference between the view that it last sent and the present one,
// and at first between nothing and the present one. So a verdict that its reader may not know sends nothing at all,
// and a change of their rights is one more difference.
//
// All that takes long is done through package pacing, which bounds how much of the machine readers can have.
package contestapi
