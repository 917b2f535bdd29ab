// Command quarry runs the whole platform on one machine, judges a file, or checks a host.
package main

import "quarry/internal/cli"

func main() { cli.Main(cli.Quarry()) }
