package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"mime/multipart"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"quarry/internal/archive"
	"quarry/internal/importer"
	"quarry/internal/reference"
	"quarry/internal/settings"
	"quarry/internal/verify"
)

// remote is a site's API.
type remote struct{ url, token string }

// refusedError is a site's answer to what it will not do.
type refusedError struct{ Detail, Code string }

func (e *refusedError) Error() string { return tame(e.Detail) }

func (r remote) call(ctx context.Context, method, path, contentType string, body io.Reader, out any) error {
	request, err := http.NewRequestWithContext(ctx, method, strings.TrimSuffix(r.url, "/")+"/api/v1"+path, body)
	if err != nil {
		return err
	}
	request.Header.Set("Authorization", "Bearer "+r.token)
	request.Header.Set("Content-Type", contentType)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode >= http.StatusBadRequest {
		refusal := &refusedError{Detail: r.url + " answered " + response.Status}
		_ = json.NewDecoder(response.Body).Decode(refusal) // a proxy's page leaves the status alone
		return refusal
	}
	return json.NewDecoder(response.Body).Decode(out)
}

// uploaded is a version as the API gives it.
type uploaded struct {
	Slug      string `json:"slug"`
	Version   int    `json:"version"`
	Status    string `json:"status"`
	Published bool   `json:"published"`
	Progress  *struct {
		Done, Total int
		Step        string
	} `json:"progress,omitempty"`
	verify.Report
}

func (u uploaded) path() string { return fmt.Sprintf("/problems/%s/versions/%d", u.Slug, u.Version) }

func uploadCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "upload [PACKAGE]", Short: "Send a package or plain tests to a site, and follow its checks", Args: cobra.MaximumNArgs(1),
		Long: "Send a folder or an archive to a site, and follow its checks. With --slug and no PACKAGE, the other flags change the problem's newest version.\n\n" +
			"It needs a setter's API token in QUARRY_TOKEN. Exits 0 if the version is ready, 1 if faults were found, and 2 if it could not be sent.",
		Example: "  quarry upload ./two-sum --publish\n  quarry upload tests.zip --slug sum --time-limit 2 --groups '30:1-5 70:6-10:1'\n  quarry upload --slug sum --tests 11.in",
	}
	site := remote{token: os.Getenv("QUARRY_TOKEN")}
	c.Flags().StringVar(&site.url, "server", cmp.Or(os.Getenv("QUARRY_URL"), "http://"+settings.Addr()), "the site's `URL` (or set QUARRY_URL)")
	slug := c.Flags().String("slug", "", "the problem's name in addresses (default: the package's file name)")
	publish := c.Flags().Bool("publish", false, "make it the current version if it is sound")
	visibility := c.Flags().String("visibility", "", "with --publish: public or private (default: as it was; public at first)")
	asJSON := c.Flags().Bool("json", false, "print the version as JSON")
	changes := addChangeFlags(c)
	c.RunE = func(c *cobra.Command, args []string) error {
		if len(args) > 0 {
			*slug = cmp.Or(*slug, slugOf(args[0]))
		}
		if *slug == "" {
			return errors.New("want a package, or --slug and changes; see `quarry upload --help`")
		} else if site.token == "" {
			return fmt.Errorf("set QUARRY_TOKEN to a setter's API token, from: curl %s/api/v1/tokens -d '{\"username\": ..., \"password\": ...}'", site.url)
		}
		progress, erase := progressBar(os.Stderr)
		version, err := site.upload(c.Context(), *slug, args, changes, progress)
		if erase(); err == nil && version.Sound && *publish {
			body, _ := json.Marshal(struct {
				Visibility string `json:"visibility,omitempty"`
			}{*visibility})
			err = site.call(c.Context(), http.MethodPost, version.path()+"/publish", "application/json", strings.NewReader(string(body)), new(any))
			version.Published = true
		}
		if err != nil {
			return err
		} else if *asJSON {
			err = printJSON(c.OutOrStdout(), version)
		} else if printVerification(c.OutOrStdout(), version.Report); version.Version > 0 {
			fmt.Fprintf(c.OutOrStdout(), "Version %d is %s: %s\n", version.Version, map[bool]string{true: "published", false: version.Status}[version.Published], site.url+version.path())
		}
		if err == nil && !version.Sound {
			return exitError(1)
		}
		return err
	}
	return c
}

func (r remote) upload(ctx context.Context, slug string, packages []string, changes changeFlags, progress reference.Progress) (v uploaded, err error) {
	body, pipe := io.Pipe()
	defer body.Close()
	form := multipart.NewWriter(pipe)
	go func() { pipe.CloseWithError(writeUpload(form, slug, packages, changes)) }() // it ends when body is closed
	progress(0, 1, "sending")
	err = r.call(ctx, http.MethodPost, "/problems", form.FormDataContentType(), body, &v)
	if refusal, ok := errors.AsType[*refusedError](err); ok && refusal.Code == "bad_package" {
		v = uploaded{Slug: slug, Status: "failed", Report: verify.NewReport(nil, nil)}
		v.Sound = false
		v.Errors.Add(".", "%s", refusal.Detail)
		return v, nil
	}
	for err == nil && v.Status == "building" {
		if p := v.Progress; p != nil {
			progress(p.Done, p.Total, p.Step)
		} else {
			progress(0, 1, "waiting for a worker")
		}
		time.Sleep(200 * time.Millisecond)
		v.Progress = nil
		err = r.call(ctx, http.MethodGet, v.path(), "", nil, &v)
	}
	return v, err
}

func writeUpload(form *multipart.Writer, slug string, packages []string, changes changeFlags) error {
	err := form.WriteField("slug", slug)
	for name, value := range changes.settings {
		err = errors.Join(err, form.WriteField(name, *value))
	}
	for _, path := range packages {
		err = cmp.Or(err, writePath(form, "package", path))
	}
	for _, field := range importer.FileNames {
		for _, path := range changes.paths(field) {
			err = cmp.Or(err, writePath(form, field, path))
		}
	}
	if err != nil {
		return err
	}
	return form.Close()
}

func writePath(form *multipart.Writer, field, path string) error {
	f, err := os.Open(path)
	if err != nil {
		return err
	}
	defer f.Close()
	part, err := form.CreateFormFile(field, filepath.Base(path))
	if info, statErr := f.Stat(); err == nil && statErr == nil && info.IsDir() {
		return archive.WriteTar(part, path)
	} else if err == nil {
		_, err = io.Copy(part, f)
	}
	return err
}
