// Package testenv gives tests and benchmarks the real parts: the sandbox, the compilers, Postgres,
// Redis and Quarry's own binaries. Where one is missing, the test fails.
package testenv
