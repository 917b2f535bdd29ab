package client

import (
	"context"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/net/html"

	"quarry/internal/problem"
	"quarry/internal/web/wire"
)

func filesPath(p wire.Problem) string {
	return pathOf("problems", p.Slug, "versions", strconv.Itoa(p.Version), "files")
}

// FileNames lists a problem's PDF, its attachments, and the files that its statement shows or links to. The names
// are the site's, and need not be fit for a file system.
func FileNames(p wire.Problem) []string {
	paths := slices.Concat([]string{p.Document.PDF}, p.Attachments)
	if p.Document.Format != problem.PDF { // Its HTML has only pictures of the PDF.
		paths = append(paths, linkedPaths(p.Document.HTML)...)
	}
	var names []string
	for _, path := range paths {
		path = strings.TrimPrefix(path, apiPrefix)
		name, isOurs := strings.CutPrefix(path, filesPath(p)+"/")
		if isOurs && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return names
}

func linkedPaths(document string) []string {
	var paths []string
	tokens := html.NewTokenizer(strings.NewReader(document))
	for tokens.Next() != html.ErrorToken {
		for _, attribute := range tokens.Token().Attr {
			if attribute.Key != "src" && attribute.Key != "href" {
				continue
			}
			if path, err := url.PathUnescape(attribute.Val); err == nil {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

// Download copies one of the files that FileNames lists.
func (c *Client) Download(ctx context.Context, p wire.Problem, name string, w io.Writer) error {
	path := filesPath(p) + pathOf(strings.Split(name, "/")...)
	body, err := c.open(ctx, request{method: http.MethodGet, path: path}, nil)
	if err != nil {
		return err
	}
	defer body.Close()
	_, err = io.Copy(w, body)
	return err
}
