//go:build linux

// Command quarry-web serves the site and the API.
package main

import "quarry/internal/cli"

func main() { cli.Main(cli.Web()) }
