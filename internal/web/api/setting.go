package api

import (
	"net/http"

	"quarry/internal/base/i18n"
	"quarry/internal/site/access"
	"quarry/internal/site/download"
	"quarry/internal/site/setting"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
	"quarry/internal/web/wire"
)

func (s server) registerSetting() {
	const version = "/problems/{slug}/versions/{n}"
	upload := guarded(post("/problems", "upload", http.StatusAccepted))
	route(s, upload, s.upload)
	s.describeForm(upload, setting.VersionForm.Texts, setting.VersionForm.Files)
	route(s, guarded(get("/problems/{slug}/versions", "list-versions")), s.listVersions)
	route(s, guarded(get(version, "get-version")), s.getVersion)
	route(s, guarded(post(version+"/publish", "publish", http.StatusOK)), s.publish)
	routeAction(s, guarded(post(version+"/mutants", "try-mutants", http.StatusAccepted)), s.tryMutants)
	routeFile(s, guarded(get(version+"/export", "export")), s.exportVersion)
	route(s, guarded(get("/problems/{slug}/staff", "list-staff")), s.listStaff)
	routeAction(s, guarded(put("/problems/{slug}/staff/{username}", "set-staff")), s.setStaff)
	routeAction(s, guarded(remove("/problems/{slug}/staff/{username}", "remove-staff")), s.removeStaff)
}

func (s server) upload(r request, _ *noInput) (wire.UploadReceipt, error) {
	upload, err := httpx.Upload(r.Context, s.site.Setting, r.actor, setting.VersionForm)
	if err != nil {
		return wire.UploadReceipt{}, err
	}
	defer upload.Close()
	receipt, err := s.site.Setting.FinishUpload(r.ctx, upload)
	if err != nil {
		return wire.UploadReceipt{}, err
	}
	return wire.UploadReceipt{
		Slug:    receipt.Slug,
		Version: receipt.Version,
		Status:  wire.Building,
		From:    receipt.From,
	}, nil
}

func (s server) listVersions(r request, in *slugPageInput) (wire.List[wire.Version], error) {
	p, err := s.site.Setting.GetToEdit(r.ctx, r.actor, in.Slug)
	if err != nil {
		return wire.List[wire.Version]{}, err
	}
	page, err := s.site.Setting.Versions(r.ctx, p, in.page())
	if err != nil {
		return wire.List[wire.Version]{}, err
	}
	locale := r.locale()
	return pageOf(page, func(version setting.Version) wire.Version { return newVersion(version, locale) }), nil
}

func (s server) getVersion(r request, in *VersionPath) (wire.Version, error) {
	version, err := s.site.Setting.Version(r.ctx, r.actor, in.Slug, in.Number)
	if err != nil {
		return wire.Version{}, err
	}
	return newVersion(version, r.locale()), nil
}

func newVersion(v setting.Version, locale i18n.Locale) wire.Version {
	out := wire.Version{
		UploadReceipt: wire.UploadReceipt{Slug: v.Problem.Slug, Version: v.Number, Status: string(v.Status)},
		Published:     v.IsPublished(),
		Author:        v.Author,
		CreatedAt:     v.CreatedAt.UTC(),
		Busy:          v.Busy,
		WaitingFor:    v.WaitingFor,
		Verification:  wire.NewVerification(v.Report, locale),
	}
	// A version that is still being built has no errors yet, and is not sound for that.
	out.Sound = v.Status == store.Ready
	if p := v.Progress; p != nil {
		out.Progress = &wire.Progress{Done: p.Done, Total: p.Total, Step: p.Step.String()}
	}
	return out
}

type publishInput struct {
	VersionPath
	Body *wire.Publication
}

func (s server) publish(r request, in *publishInput) (wire.ProblemSummary, error) {
	p, err := s.site.Setting.Publish(r.ctx, r.actor, in.Slug, in.Number, orZero(in.Body).Visibility)
	if err != nil {
		return wire.ProblemSummary{}, err
	}
	return newSummary(p, r.locale()), nil
}

func (s server) tryMutants(r request, in *VersionPath) error {
	return s.site.Setting.TryMutants(r.ctx, r.actor, in.Slug, in.Number)
}

func (s server) exportVersion(r request, in *VersionPath) (download.File, error) {
	return s.site.Setting.Export(r.ctx, r.actor, in.Slug, in.Number)
}

func (s server) listStaff(r request, in *SlugPath) (wire.List[wire.StaffMember], error) {
	p, err := s.site.Setting.GetToEdit(r.ctx, r.actor, in.Slug)
	if err != nil {
		return wire.List[wire.StaffMember]{}, err
	}
	staff, err := s.site.Setting.Staff(r.ctx, p)
	if err != nil {
		return wire.List[wire.StaffMember]{}, err
	}
	return listOf(staff, func(member store.StaffMember) wire.StaffMember {
		return wire.StaffMember{Username: member.Username, Role: string(member.Role)}
	}), nil
}

type setStaffInput struct {
	MemberPath
	Body wire.StaffChange
}

func (s server) setStaff(r request, in *setStaffInput) error {
	return s.site.Setting.SetStaff(r.ctx, r.actor, in.Slug, in.Username, access.StaffRole(in.Body.Role))
}

func (s server) removeStaff(r request, in *MemberPath) error {
	return s.site.Setting.SetStaff(r.ctx, r.actor, in.Slug, in.Username, "")
}
