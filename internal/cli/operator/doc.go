// Package operator has the commands with which someone runs a site. All but rehearse need Linux, and
// are left out elsewhere so that the client there links no server.
package operator
