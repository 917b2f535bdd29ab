package pages

import "quarry/internal/rating"

func (s *Site) help(v *visit) error {
	languages, err := s.app.Languages(v.ctx)
	return s.showUnless(err, v, "help", v.locale.Say("page.help"), languages)
}

// starLimits are the largest sizes that earn three stars, and two.
type starLimits struct{ Three, Two int }

func (view) StarLimits(par int) (l starLimits) {
	l.Two, _ = rating.NextStar(1<<30, par)
	l.Three, _ = rating.NextStar(l.Two, par)
	return l
}

// Origin is the site's address as the visitor knows it.
func (v view) Origin() string {
	if v.visit.secure() {
		return "https://" + v.visit.Request.Host
	}
	return "http://" + v.visit.Request.Host
}

func (s *Site) apiReference(v *visit) error {
	return s.show(v, "api", v.locale.Say("page.api"), s.reference)
}
