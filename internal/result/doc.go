// Package result holds what the engine says: verdicts, reports and findings. It can run nothing, so
// the site and the client use it without the sandbox.
package result
