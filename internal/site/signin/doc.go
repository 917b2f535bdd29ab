// Package signin has the ways into an account other than its password: Provider for OpenID Connect, and Mail for
// links that reset a password or confirm an address.
//
// Both are as good as the password, so whatever adds or removes one asks for the password again: a browser that was
// left signed in is not enough. The one exception is the first link of an imported account, which goes by a claim
// that the operator trusts, where access.Provenance allows it.
package signin
