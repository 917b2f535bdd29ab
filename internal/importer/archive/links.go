package archive

import (
	"maps"
	"path"
	"slices"
	"strings"

	"quarry/internal/base/i18n"
)

const (
	// maxLinked bounds what links repeat. Groups often share tests, so it is more generous than MaxExpanded.
	maxLinked   = 4 * MaxExpanded
	maxLinkHops = 16
)

// link records a symbolic link, or with fromRoot a hard one, whose target starts at the archive's root.
func (c *Collector) link(name, target string, fromRoot bool) error {
	clean, err := Clean(name)
	if err != nil {
		return err
	}
	if clean == "" {
		return nil
	}
	resolved := decodePath(target)
	if !fromRoot && !path.IsAbs(resolved) {
		resolved = path.Join(path.Dir(clean), resolved)
	}
	cleanTarget, err := Clean(resolved)
	if err != nil || path.Clean(resolved) == "." {
		return Refuse(i18n.Say("archive.link_leaves_package", "link", clean, "target", target))
	}
	c.links[clean] = cleanTarget
	return nil
}

// resolveLinks goes in rounds, since a link may lead to another, through one, or to a folder that has one.
func (c *Collector) resolveLinks() error {
	for round := 0; len(c.links) > 0; round++ {
		files := slices.Sorted(maps.Keys(c.files))
		links := slices.Sorted(maps.Keys(c.links))
		if round == maxLinkHops {
			return Refuse(i18n.Say("archive.link_dangles", "link", links[0]))
		}
		for _, name := range links {
			if err := c.resolveIfReady(name, files, links); err != nil {
				return err
			}
		}
	}
	return nil
}

// resolveIfReady replaces a link by copies of its target's files, once nothing at or beneath the target is
// still a link. The lists are sorted, and date from the start of the round.
func (c *Collector) resolveIfReady(name string, files, links []string) error {
	target := c.links[name]
	if _, isLink := c.links[target]; isLink || len(beneath(links, target)) > 0 {
		return nil
	}
	found := beneath(files, target)
	if _, isFile := c.files[target]; isFile {
		found = []string{target}
	}
	if len(found) == 0 {
		// The target's path may pass through another link.
		return nil
	}
	// The link itself has been counted already.
	if err := c.count(len(found)-1, 0, name); err != nil {
		return err
	}
	for _, file := range found {
		id := c.files[file]
		c.files[name+strings.TrimPrefix(file, target)] = id
		c.linked += c.sizes[id]
	}
	if c.linked > maxLinked {
		return Refuse(i18n.Say("archive.links_too_large", "limit", maxLinked))
	}
	delete(c.links, name)
	return nil
}
