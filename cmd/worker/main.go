//go:build linux

// Command quarry-worker judges submissions and builds packages.
package main

import "quarry/internal/cli"

func main() { cli.Main(cli.Worker()) }
