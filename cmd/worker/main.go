//go:build linux

// Command quarry-worker judges submissions and builds packages.
package main

import (
	"quarry/internal/cli"
	"quarry/internal/cli/operator"
)

func main() { cli.Main(operator.Worker()) }
