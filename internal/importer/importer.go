// Package importer turns what a setter sends into a problem package, changes packages, and exports
// them. It works on trees of blobs, so renaming a gigabyte of tests costs nothing.
package importer

import (
	"bytes"
	"context"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"quarry/internal/base/blob"
	"quarry/internal/problem"
	"quarry/internal/result"
)

// Draft is a package being put together. If the setter's files are to blame for an error, it is a
// *result.FaultError.
type Draft struct {
	Files    blob.Tree
	Warnings result.Findings
	ctx      context.Context
	cache    *blob.Cache
	err      error // the first that came up
}

// Open starts from a package, which it leaves as it is.
func Open(ctx context.Context, cache *blob.Cache, files blob.Tree) *Draft {
	return &Draft{Files: maps.Clone(files), ctx: ctx, cache: cache}
}

// Import starts from an upload: a package, or plain test data, perhaps inside a folder or two.
func Import(ctx context.Context, cache *blob.Cache, upload blob.Tree) (*Draft, error) {
	d := Open(ctx, cache, upload)
	d.unwrap()
	if d.refuseOtherFormats(); d.err != nil {
		return nil, d.err
	}
	switch {
	case d.has("problem.yaml"):
	case len(d.beneath("data/secret")) > 0 && (d.has("domjudge-problem.ini") || d.has(".timelimit") || len(d.beneath("submissions")) > 0 ||
		len(d.beneath("problem_statement")) > 0 || len(d.beneath("output_validators")) > 0):
		d.write("problem.yaml", "") // every key of the legacy format is optional
	default:
		d.fromPlain()
	}
	return d, d.err
}

func (d *Draft) fail(err error) {
	if d.err == nil {
		d.err = err
	}
}

func (d *Draft) faultf(file, format string, args ...any) {
	d.fail(result.FaultTempProse(file, format, args...))
}

func (d *Draft) has(name string) bool { return d.Files[name] != "" }

func (d *Draft) names() []string { return slices.Sorted(maps.Keys(d.Files)) }

func (d *Draft) beneath(dir string) []string {
	var names []string
	for name := range d.Files {
		if strings.HasPrefix(name, dir+"/") {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// read returns "" for a file that is missing, or is not a text of modest size.
func (d *Draft) read(id blob.ID) string {
	if id == "" {
		return ""
	}
	text, err := (&problem.Package{FS: d.cache.FS(d.ctx, blob.Tree{"file": id})}).ReadText("file")
	d.fail(new(result.Findings).Absorb(err))
	return text
}

func (d *Draft) write(name, text string) {
	id, err := d.cache.PutText(text)
	d.Files[name] = id
	d.fail(err)
}

// move renames a file, or all that is in a folder. With to "" it removes them.
func (d *Draft) move(from, to string) (found bool) {
	names := d.beneath(from)
	if d.has(from) {
		names = []string{from}
	}
	moved := blob.Tree{}
	for _, name := range names {
		if to != "" {
			moved[to+strings.TrimPrefix(name, from)] = d.Files[name]
		}
		delete(d.Files, name)
	}
	maps.Copy(d.Files, moved)
	return len(names) > 0
}

// set changes one key of a YAML file and keeps its comments. The key may be like limits.memory. A
// nil value removes it.
func (d *Draft) set(file, key string, value any) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(d.read(d.Files[file])), &document); err != nil {
		d.faultf(file, "%v", err)
		return
	}
	if len(document.Content) == 0 {
		if value == nil {
			return
		}
		document = yaml.Node{Kind: yaml.DocumentNode, Content: []*yaml.Node{{}}}
	}
	node, parts := document.Content[0], strings.Split(key, ".")
	for depth, part := range parts {
		if node.Kind != yaml.MappingNode {
			*node = yaml.Node{Kind: yaml.MappingNode}
		}
		i := 0
		for i < len(node.Content) && node.Content[i].Value != part {
			i += 2
		}
		missing := i == len(node.Content)
		if value == nil && missing {
			return
		} else if value == nil && depth == len(parts)-1 {
			node.Content = slices.Delete(node.Content, i, i+2)
			break
		}
		if missing {
			node.Content = append(node.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: part}, &yaml.Node{})
		}
		node = node.Content[i+1]
	}
	if value != nil {
		d.fail(node.Encode(value))
	}
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	d.fail(encoder.Encode(&document))
	d.write(file, text.String())
}

// get reads a YAML file as plain data, and as none if it is faulty.
func (d *Draft) get(file string) (data map[string]any) {
	_ = yaml.Unmarshal([]byte(d.read(d.Files[file])), &data) // loading the package reports it
	return data
}

// unwrap goes into the folder that holds the one package, or else into folders that hold everything.
func (d *Draft) unwrap() {
	var roots []string
	for _, name := range d.names() {
		if base := path.Base(name); base == "problem.yaml" || base == "problem.xml" || base == "domjudge-problem.ini" {
			roots = append(roots, strings.TrimSuffix(name, base))
		}
	}
	slices.Sort(roots)
	roots = slices.Compact(roots)
	prefix := ""
	if len(roots) > 0 {
		if prefix = roots[0]; !strings.HasPrefix(roots[len(roots)-1], prefix) {
			d.faultf(".", "this holds several problems (%s and %s); send one at a time", prefix, roots[len(roots)-1])
		}
	} else if names := d.names(); len(names) > 0 {
		for first, last := names[0], names[len(names)-1]; ; {
			dir, _, more := strings.Cut(first[len(prefix):], "/")
			if !more || !strings.HasPrefix(last, prefix+dir+"/") {
				break
			}
			prefix += dir + "/"
		}
	}
	inner := blob.Tree{}
	for name, id := range d.Files {
		if rest, ok := strings.CutPrefix(name, prefix); ok {
			inner[rest] = id
		}
	}
	d.Files = inner
}

var hydroJudging = regexp.MustCompile(`(?m)^\s*"?(checker|checker_type|interactor|manager|subtasks|cases|filename|type|multi_pass|\w+_extra_files)"?\s*:\s*("?(\w+))?`)

// refuseOtherFormats keeps another judge's checker or groups from being dropped in silence.
func (d *Draft) refuseOtherFormats() {
	refuse := func(file, format string) {
		d.faultf(file, "this is %s, which Quarry cannot read: its checker and groups would be lost. "+
			"Convert it to an ICPC package, or send its tests alone and set the rest in the form or by flags", format)
	}
	if d.has("problem.yaml") && len(d.beneath("testdata")) > 0 && len(d.beneath("data")) == 0 {
		refuse("problem.yaml", "a Hydro package")
	} else if d.has("problem.yaml") {
		return
	}
	for _, name := range d.names() {
		switch base := strings.ToLower(path.Base(name)); {
		case base == "problem.xml" && !strings.Contains(d.read(d.Files[name]), "<fps"):
			refuse(name, "a Polygon package")
		case path.Ext(base) == ".xml" && d.startsLike(d.Files[name], "<fps"):
			refuse(name, "an FPS (HUSTOJ) export")
		case base == "init.yml" || base == "problem.conf" || base == "data.yml" || base == "config.yml" || base == "task.yaml":
			refuse(name, "the settings file of another judge (DMOJ, UOJ, SYZOJ, Luogu or CMS)")
		case base == "config.yaml":
			for _, match := range hydroJudging.FindAllStringSubmatch(d.read(d.Files[name]), -1) {
				if match[3] != "default" {
					refuse(name, "Hydro test data with "+match[1]+" set")
				}
			}
		}
	}
}

func (d *Draft) startsLike(id blob.ID, sign string) bool {
	f, err := d.cache.Open(d.ctx, id)
	if d.fail(err); err != nil {
		return false
	}
	defer f.Close()
	head := make([]byte, 4096)
	n, _ := f.Read(head) // an empty file has no sign
	return bytes.Contains(head[:n], []byte(sign))
}
