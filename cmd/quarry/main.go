// Command quarry is the client of a Quarry site. On Linux it also runs one, and judges files.
package main

import "quarry/internal/cli"

func main() { cli.Main(cli.Quarry()) }
