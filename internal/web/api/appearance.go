package api

import (
	"net/http"

	"quarry/internal/site/appearance"
	"quarry/internal/site/refusal"
	"quarry/internal/web/httpx"
	"quarry/internal/web/wire"
)

func (s server) registerSite() {
	route(s, get("/site", "get-site"), s.getSite)
	route(s, guarded(patch("/site", "change-site")), s.changeSite)
	giveLogo := guarded(post("/site/logo", "give-logo", http.StatusOK))
	route(s, giveLogo, s.giveLogo)
	s.describeForm(giveLogo, nil, []string{"logo"})
	routeAction(s, guarded(remove("/site/logo", "remove-logo")), s.removeLogo)
}

func (s server) getSite(r request, _ *noInput) (wire.Site, error) {
	open, err := s.site.Accounts.RegistrationOpen(r.ctx)
	if err != nil {
		return wire.Site{}, err
	}
	look, err := s.site.Appearance.Read(r.ctx)
	if err != nil {
		return wire.Site{}, err
	}
	return wire.Site{
		RegistrationOpen: open,
		Name:             look.Title(),
		Notice:           look.Notice,
		Contact:          look.Contact,
		Logo:             look.Logo.Path(),
		Provider:         s.site.Provider.Name(),
		SendsMail:        s.site.Mail.Enabled(),
	}, nil
}

func (s server) changeSite(r request, in *bodyInput[wire.SiteChange]) (wire.Site, error) {
	change := appearance.Change{Name: in.Body.Name, Notice: in.Body.Notice, Contact: in.Body.Contact}
	if err := s.site.Appearance.Change(r.ctx, r.actor, change); err != nil {
		return wire.Site{}, err
	}
	if open := in.Body.RegistrationOpen; open != nil {
		if err := s.site.Accounts.SetRegistrationOpen(r.ctx, r.actor, *open); err != nil {
			return wire.Site{}, err
		}
	}
	return s.getSite(r, nil)
}

func (s server) giveLogo(r request, _ *noInput) (wire.Site, error) {
	if err := r.actor.RequireAdmin(); err != nil {
		return wire.Site{}, err
	}
	if err := httpx.ParseForm(r.Request); err != nil {
		return wire.Site{}, err
	}
	logo, err := httpx.FormLogo(r.Request)
	if err != nil {
		return wire.Site{}, err
	}
	if logo == nil {
		return wire.Site{}, refusal.MissingField("logo")
	}
	if err := s.site.Appearance.Change(r.ctx, r.actor, appearance.Change{Logo: logo}); err != nil {
		return wire.Site{}, err
	}
	return s.getSite(r, nil)
}

func (s server) removeLogo(r request, _ *noInput) error {
	return s.site.Appearance.Change(r.ctx, r.actor, appearance.Change{Logo: []byte{}})
}
