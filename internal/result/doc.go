// Package result holds what the engine says: verdicts, reports and findings. It can run nothing, so
// the site and the client use it without the sandbox.
//
// These types have no JSON form. Package store has the forms in which they are kept, and package wire
// those in which they are served, so each of the three can change without the others.
package result
