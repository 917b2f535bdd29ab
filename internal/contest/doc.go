// Package contest holds the rules of contests. It is pure: it reads no clock and no database, and is
// given the time and the facts.
//
// A Contest has a Schedule and a Format. A Participant is one row of its scoreboard, with the users who
// are its members and the Window in which their submissions count. Rules.Score turns a participant's
// attempts into a Row, by the format's scoring, and a Board keeps the rows in order as they change.
//
// Who may see any of this is decided in package access. docs/contests.md has the rules in words.
package contest
