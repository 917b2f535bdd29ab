package app

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"slices"
	"time"

	"github.com/klauspost/compress/flate"

	"quarry/internal/base/i18n"
	"quarry/internal/importer"
	"quarry/internal/store"
)

// Editable returns a problem that the caller may change, even one with no version ready.
func (a *App) Editable(ctx context.Context, caller Caller, slug string) (Problem, error) {
	if err := caller.require(); err != nil {
		return Problem{}, err
	}
	p, err := a.findProblem(ctx, caller, slug, 0)
	switch {
	case err != nil || p.MayEdit:
		return p, err
	case p.Open() || p.Staff:
		return Problem{}, Refuse(Forbidden, "setters_only")
	}
	return Problem{}, noProblem(slug)
}

// Version is for a problem's setters. The number 0 stands for the newest.
func (a *App) Version(ctx context.Context, caller Caller, slug string, number int) (Problem, store.VersionInfo, error) {
	p, err := a.Editable(ctx, caller, slug)
	if err != nil {
		return p, store.VersionInfo{}, err
	}
	v, err := a.store.VersionInfo(ctx, p.ID, number)
	if err != nil {
		return p, v, orNotFound(err, "no_version")
	}
	failures, err := a.store.SecretFailures(ctx, v.ID)
	for _, failure := range failures {
		v.Report.Warnings.Add("the secret", i18n.Prose(failure))
	}
	return p, v, err
}

func (a *App) readyVersion(ctx context.Context, caller Caller, slug string, number int) (Problem, store.VersionInfo, error) {
	p, v, err := a.Version(ctx, caller, slug, number)
	if err == nil && v.Status != store.Ready {
		err = Refuse(Conflict, "not_ready", "Number", v.Number)
	}
	return p, v, err
}

// Versions lists a problem's, newest first.
func (a *App) Versions(ctx context.Context, caller Caller, slug string, request PageRequest) (Problem, Page[store.VersionInfo], error) {
	p, err := a.Editable(ctx, caller, slug)
	if err != nil {
		return p, Page[store.VersionInfo]{}, err
	}
	page, err := newestFirst(request,
		func(before int64, limit int) ([]store.VersionInfo, error) {
			return a.store.Versions(ctx, p.ID, before, limit)
		},
		func(v store.VersionInfo) int64 { return int64(v.Number) })
	return p, page, err
}

// Publish makes a version the current one. visibility is public, private, or "" to leave it.
func (a *App) Publish(ctx context.Context, caller Caller, slug string, number int, visibility string) (Problem, error) {
	p, v, err := a.readyVersion(ctx, caller, slug, number)
	if err != nil {
		return p, err
	}
	public, known := map[string]*bool{"": nil, "public": new(true), "private": new(false)}[visibility]
	if !known {
		return p, Refuse(Invalid, "bad_choice", "Name", "visibility", "Choices", "public, private")
	}
	if err = a.store.Publish(ctx, p.ID, v.ID, public); errors.Is(err, store.ErrInContest) {
		return p, Refuse(Conflict, "in_contest")
	} else if err := a.audit(ctx, caller, err, "publish", slug, fmt.Sprint("version ", v.Number, " ", visibility)); err != nil {
		return p, err
	}
	return a.Editable(ctx, caller, slug)
}

// TryMutants starts measuring the strength of a version's tests.
func (a *App) TryMutants(ctx context.Context, caller Caller, slug string, number int) error {
	_, v, err := a.readyVersion(ctx, caller, slug, number)
	if err != nil {
		return err
	}
	tickets, err := a.store.QueueMutants(ctx, v.ID)
	a.queue.Send(ctx, tickets)
	return err
}

// Staff lists who has a role in a problem.
func (a *App) Staff(ctx context.Context, caller Caller, slug string) ([]store.StaffMember, error) {
	p, err := a.Editable(ctx, caller, slug)
	if err != nil {
		return nil, err
	}
	return a.store.Staff(ctx, p.ID)
}

// SetStaff is for the owner and admins. With role "" it takes someone's away.
func (a *App) SetStaff(ctx context.Context, caller Caller, slug, username string, role store.StaffRole) error {
	p, err := a.Editable(ctx, caller, slug)
	if err != nil {
		return err
	} else if p.Role != store.Owner && !caller.IsAdmin() {
		return Refuse(Forbidden, "owner_only")
	}
	user, err := a.store.Login(ctx, usernameKey(username))
	switch {
	case err != nil:
		return orNotFound(err, "no_user")
	case !slices.Contains([]store.StaffRole{"", store.CoSetter, store.Tester}, role):
		return Refuse(Invalid, "bad_choice", "Name", "role", "Choices", "setter, tester")
	case role == store.CoSetter && user.Role == store.Contestant:
		return Refuse(Conflict, "not_a_setter", "Name", user.Username)
	}
	return a.audit(ctx, caller, a.store.SetStaff(ctx, p.ID, user.ID, role), "staff", slug, user.Username+" "+string(role))
}

// Export is a version as a zip, in the package format's version 2025-09.
func (a *App) Export(ctx context.Context, caller Caller, slug string, number int) (Download, error) {
	_, v, err := a.readyVersion(ctx, caller, slug, number)
	if err != nil {
		return Download{}, err
	}
	version, err := a.store.Version(ctx, v.ID)
	if err != nil {
		return Download{}, err
	}
	stage, err := a.newStage()
	if err != nil {
		return Download{}, err
	}
	context.AfterFunc(ctx, stage.Close)
	draft := importer.Open(ctx, stage.Cache, version.Files)
	if err := a.audit(ctx, caller, refusePackage(draft.Export(version.Problem, slug)), "export", slug, fmt.Sprint("version ", v.Number)); err != nil {
		return Download{}, err
	}
	return Download{slug + ".zip", func(w io.Writer) error {
		z := newZip(w)
		for _, name := range slices.Sorted(maps.Keys(draft.Files)) {
			header := zipHeader(name, v.CreatedAt)
			header.SetMode(map[bool]fs.FileMode{false: 0o644, true: 0o755}[importer.IsScript(name)])
			entry, err := z.CreateHeader(header)
			if err == nil {
				err = stage.Copy(ctx, draft.Files[name], entry)
			}
			if err != nil {
				return err
			}
		}
		return z.Close()
	}}, nil
}

func zipHeader(name string, modified time.Time) *zip.FileHeader {
	return &zip.FileHeader{Name: name, Method: zip.Deflate, Modified: modified}
}

func newZip(w io.Writer) *zip.Writer {
	z := zip.NewWriter(w)
	compressor, _ := flate.NewWriter(nil, 3) // the level is valid
	z.RegisterCompressor(zip.Deflate, func(w io.Writer) (io.WriteCloser, error) {
		compressor.Reset(w)
		return compressor, nil
	})
	return z
}
