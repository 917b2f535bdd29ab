package api

import (
	"net/http"

	"quarry/internal/site/appearance"
	"quarry/internal/site/refusal"
	"quarry/internal/web/httpx"
	"quarry/internal/web/wire"
)

func (s server) registerAppearance() {
	route(s, get("/site/appearance", "get-appearance"), s.getAppearance)
	route(s, guarded(patch("/site/appearance", "change-appearance")), s.changeAppearance)
	giveLogo := guarded(post("/site/logo", "give-logo", http.StatusOK))
	route(s, giveLogo, s.giveLogo)
	s.describeForm(giveLogo, nil, []string{"logo"})
	routeAction(s, guarded(remove("/site/logo", "remove-logo")), s.removeLogo)
}

func (s server) getAppearance(r request, _ *noInput) (wire.Appearance, error) {
	look, err := s.site.Appearance.Read(r.ctx)
	if err != nil {
		return wire.Appearance{}, err
	}
	return wire.Appearance{Name: look.Title(), Notice: look.Notice, Contact: look.Contact, Logo: look.Logo.Path()}, nil
}

func (s server) changeAppearance(r request, in *bodyInput[wire.AppearanceChange]) (wire.Appearance, error) {
	change := appearance.Change{Name: in.Body.Name, Notice: in.Body.Notice, Contact: in.Body.Contact}
	if err := s.site.Appearance.Change(r.ctx, r.actor, change); err != nil {
		return wire.Appearance{}, err
	}
	return s.getAppearance(r, nil)
}

func (s server) giveLogo(r request, _ *noInput) (wire.Appearance, error) {
	if err := r.actor.RequireAdmin(); err != nil {
		return wire.Appearance{}, err
	}
	if err := httpx.ParseForm(r.Request); err != nil {
		return wire.Appearance{}, err
	}
	logo, err := httpx.FormLogo(r.Request)
	if err != nil {
		return wire.Appearance{}, err
	}
	if logo == nil {
		return wire.Appearance{}, refusal.MissingField("logo")
	}
	if err := s.site.Appearance.Change(r.ctx, r.actor, appearance.Change{Logo: logo}); err != nil {
		return wire.Appearance{}, err
	}
	return s.getAppearance(r, nil)
}

func (s server) removeLogo(r request, _ *noInput) error {
	return s.site.Appearance.Change(r.ctx, r.actor, appearance.Change{Logo: []byte{}})
}
