//go:build linux

// Command quarry-web serves the site and the API.
package main

import (
	"quarry/internal/cli"
	"quarry/internal/cli/operator"
)

func main() { cli.Main(operator.Web()) }
