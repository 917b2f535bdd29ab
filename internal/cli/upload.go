package cli

import (
	"cmp"
	"context"
	"errors"
	"io"
	"mime/multipart"
	"os"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"quarry/internal/base/i18n"
	"quarry/internal/cli/client"
	"quarry/internal/importer"
	"quarry/internal/importer/archive"
	"quarry/internal/result"
)

func uploadCommand() *cobra.Command {
	c := &cobra.Command{
		Use: "upload [PACKAGE]", Short: "Send a package or plain tests to a site, and follow its checks", Args: arguments(0, 1),
		Long: "Send a folder or an archive to a site, and follow its checks. With --slug and no PACKAGE, the other flags change the problem's newest version.\n\n" +
			"It needs a setter's login, or their API token in QUARRY_TOKEN. Exits 0 if the version is ready, 1 if faults were found, and 2 if it could not be sent.",
		Example: "  quarry upload ./two-sum --publish\n  quarry upload tests.zip --slug sum --time-limit 2 --groups '30:1-5 70:6-10:1'\n  quarry upload --slug sum --tests 11.in",
	}
	slug := c.Flags().String("slug", "", "the problem's name in addresses (default: the package's file name)")
	publish := c.Flags().Bool("publish", false, "make it the current version if it is sound")
	visibility := c.Flags().String("visibility", "", "with --publish: public or private (default: as it was; public at first)")
	complete(c, "visibility", cobra.FixedCompletions([]string{"public", "private"}, cobra.ShellCompDirectiveNoFileComp))
	changes := addChangeFlags(c)
	return remoteCommand(c, func(ctx context.Context, r *remote, args []string) error {
		if len(args) > 0 {
			*slug = cmp.Or(*slug, slugOf(args[0]))
		}
		if *slug == "" {
			return r.fail("usage", r.Say("cli.upload_what"))
		} else if err := r.connect(ctx, member); err != nil {
			return err
		}
		version, err := r.upload(ctx, *slug, args, changes)
		if err == nil && version.Sound && *publish {
			err = r.Publish(ctx, version, *visibility)
			version.Published = true
		}
		if err != nil {
			return err
		}
		return r.finish(version, exitIf(!version.Sound), func() { r.printVersion(version) })
	})
}

func (r *remote) upload(ctx context.Context, slug string, packages []string, changes changeFlags) (client.Version, error) {
	r.progress(r.Say("cli.sending"), 0, 0)
	v, err := r.Upload(ctx, func(form *multipart.Writer) error { return writeUpload(form, slug, packages, changes) })
	if client.Code(err) == "bad_package" {
		v = client.Version{Slug: slug, Status: "failed", Verification: result.NewVerification(nil, nil)}
		v.Sound = false
		v.Errors.Add(".", i18n.Prose(err.Error()))
		return v, nil
	} else if err != nil {
		return v, err
	}
	var told string
	return r.AwaitBuild(ctx, v, func(v client.Version) {
		// Progress is drawn only on a terminal, and a script that waits should say why too.
		if languages := inline(strings.Join(v.WaitingFor, ", ")); languages != "" && languages != told {
			told = languages
			r.notice(r.Say("version.waiting_for", "Languages", languages))
		}
		if b := v.Progress; b != nil && len(v.WaitingFor) == 0 {
			r.progress(b.Step, b.Done, b.Total)
		} else {
			r.progress(r.Say("version.waiting"), 0, 0)
		}
	})
}

func (r *remote) printVersion(v client.Version) {
	printVerification(r.out, v.Verification)
	if v.Published {
		v.Status = "published"
	}
	if v.Version > 0 {
		r.println(r.Say("cli.version", "Number", v.Version, "State", strings.ToLower(r.Say("version."+v.Status)), "URL", r.Site+v.Path()))
	}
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
	return err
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
