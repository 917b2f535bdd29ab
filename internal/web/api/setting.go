package api

import (
	"net/http"
	"time"

	"quarry/internal/app"
	"quarry/internal/base/i18n"
	"quarry/internal/importer"
	"quarry/internal/result"
	"quarry/internal/store"
	"quarry/internal/web/httpx"
)

// VersionPath is an input, or is embedded in one.
type VersionPath struct {
	Slug   string `path:"slug"`
	Number int    `path:"n" minimum:"1"`
}

// UploadReceipt says that a version is stored, and will be built.
type UploadReceipt struct {
	Slug    string              `json:"slug"`
	Version int                 `json:"version"`
	Status  store.VersionStatus `json:"status" enum:"building,ready,failed"`
}

// Version is one of a problem, with what came of checking it.
type Version struct {
	UploadReceipt
	Published  bool            `json:"published"`
	Author     string          `json:"author,omitempty"`
	CreatedAt  time.Time       `json:"created_at"`
	Busy       bool            `json:"busy" doc:"It is being built, or its mutants are being tried."`
	Progress   *store.Progress `json:"progress,omitempty"`
	WaitingFor []string        `json:"waiting_for,omitempty" doc:"It waits for a worker that has all these languages."`
	result.Verification
}

func (r request) version(p app.Problem, v store.VersionInfo) Version {
	v.Report = v.Report.Served(locale(r.Context))
	if v.Progress != nil {
		v.Progress.Step = i18n.Prose(v.Progress.Step.String())
	}
	if v.Report.Sound = v.Status == store.Ready; v.Report.Solutions == nil {
		v.Report.Solutions = []result.Solution{}
	}
	return Version{
		UploadReceipt: UploadReceipt{p.Slug, v.Number, v.Status},
		Published:     p.Published == v.Number,
		Author:        v.Author,
		CreatedAt:     v.CreatedAt.UTC(),
		Busy:          v.Busy,
		Progress:      v.Progress,
		WaitingFor:    v.WaitingFor,
		Verification:  v.Report,
	}
}

// Publication is the body that publishes a version.
type Publication struct {
	Visibility string `json:"visibility,omitempty" enum:"public,private" doc:"By default as it was. A new problem is public, unless a contest is using it."`
}

// StaffChange is the body that gives someone a role in a problem.
type StaffChange struct {
	Role store.StaffRole `json:"role" enum:"setter,tester"`
}

// MemberPath is an input, or is embedded in one.
type MemberPath struct {
	Slug     string `path:"slug"`
	Username string `path:"username"`
}

func (s server) registerSetting() {
	route(s, guarded(send(http.MethodPost, "/problems", "upload", http.StatusAccepted)),
		func(r request, _ *struct{}) (*answer[UploadReceipt], error) {
			slug, number, err := httpx.Upload(r.Context, s.app, r.caller, nil)
			return &answer[UploadReceipt]{UploadReceipt{slug, number, store.Building}}, err
		})
	s.describeForm("/problems", append([]string{"slug"}, importer.SettingNames...), append([]string{app.PackageField}, importer.FileNames...))
	route(s, guarded(get("/problems/{slug}/versions", "list-versions")),
		func(r request, in *struct {
			SlugPath
			PageQuery
		},
		) (*answer[List[Version]], error) {
			p, page, err := s.app.Versions(r.ctx, r.caller, in.Slug, in.request())
			return list(page, func(v store.VersionInfo) Version { return r.version(p, v) }), err
		})
	route(s, guarded(get("/problems/{slug}/versions/{n}", "get-version")),
		func(r request, in *VersionPath) (*answer[Version], error) {
			p, v, err := s.app.Version(r.ctx, r.caller, in.Slug, in.Number)
			return &answer[Version]{r.version(p, v)}, err
		})
	route(s, guarded(send(http.MethodPost, "/problems/{slug}/versions/{n}/publish", "publish", http.StatusOK)),
		func(r request, in *struct {
			VersionPath
			Body *Publication
		},
		) (*answer[ProblemSummary], error) {
			p, err := s.app.Publish(r.ctx, r.caller, in.Slug, in.Number, orZero(in.Body).Visibility)
			return &answer[ProblemSummary]{summarize(locale(r.Context), p.Problem)}, err
		})
	route(s, guarded(send(http.MethodPost, "/problems/{slug}/versions/{n}/mutants", "try-mutants", http.StatusAccepted)),
		func(r request, in *VersionPath) (*struct{}, error) {
			return nil, s.app.TryMutants(r.ctx, r.caller, in.Slug, in.Number)
		})
	file(s, guarded(get("/problems/{slug}/versions/{n}/export", "export")),
		func(r request, in *VersionPath) (app.Download, error) {
			return s.app.Export(r.ctx, r.caller, in.Slug, in.Number)
		})

	route(s, guarded(get("/problems/{slug}/staff", "list-staff")),
		func(r request, in *SlugPath) (*answer[List[store.StaffMember]], error) {
			staff, err := s.app.Staff(r.ctx, r.caller, in.Slug)
			return list(app.Page[store.StaffMember]{Items: staff}, same), err
		})
	route(s, guarded(send(http.MethodPut, "/problems/{slug}/staff/{username}", "set-staff", http.StatusNoContent)),
		func(r request, in *struct {
			MemberPath
			Body StaffChange
		},
		) (*struct{}, error) {
			return nil, s.app.SetStaff(r.ctx, r.caller, in.Slug, in.Username, in.Body.Role)
		})
	route(s, guarded(send(http.MethodDelete, "/problems/{slug}/staff/{username}", "remove-staff", http.StatusNoContent)),
		func(r request, in *MemberPath) (*struct{}, error) {
			return nil, s.app.SetStaff(r.ctx, r.caller, in.Slug, in.Username, "")
		})
}

// orZero is for a body that may be left out.
func orZero[T any](body *T) (value T) {
	if body != nil {
		value = *body
	}
	return value
}
