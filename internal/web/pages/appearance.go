package pages

import (
	"net/http"

	"github.com/gin-gonic/gin"

	"quarry/internal/base/unit"
	"quarry/internal/site/appearance"
	"quarry/internal/site/refusal"
	"quarry/internal/web/httpx"
)

// Site is its name, logo and texts.
func (v view) Site() appearance.Appearance { return v.visit.site.Appearance.Current() }

func (s *Server) logo(c *gin.Context) {
	look := s.site.Appearance.Current()
	if look.Logo.Digest != c.Param("digest") { // The page may be from a process that has heard of a new one first.
		var err error
		if look, err = s.site.Appearance.Read(c.Request.Context()); err != nil {
			s.Fail(c, err)
			return
		}
	}
	if look.Logo.Digest == "" {
		s.Fail(c, refusal.NotFound("no_page"))
		return
	}
	if look.Logo.Digest == c.Param("digest") {
		c.Header("Cache-Control", "public, max-age=31536000, immutable")
	}
	c.Data(http.StatusOK, look.Logo.Type, look.Logo.Content)
}

type appearancePage struct {
	appearance.Texts
	MaxName       int
	MaxNotice     int
	MaxContact    int
	MaxLogo       unit.Bytes
	MaxLogoPixels int
}

func newAppearancePage(texts appearance.Texts) appearancePage {
	return appearancePage{
		Texts:         texts,
		MaxName:       appearance.MaxName,
		MaxNotice:     appearance.MaxNotice,
		MaxContact:    appearance.MaxContact,
		MaxLogo:       appearance.MaxLogo,
		MaxLogoPixels: appearance.MaxLogoPixels,
	}
}

func (s *Server) textsToEdit(v *visit) (appearance.Texts, error) {
	if err := v.actor.RequireAdmin(); err != nil {
		return appearance.Texts{}, err
	}
	look, err := s.site.Appearance.Read(v.ctx)
	return look.Texts, err
}

func (s *Server) appearanceForm(v *visit) error {
	texts, err := s.textsToEdit(v)
	if err != nil {
		return err
	}
	v.showsForEditing(texts)
	return s.show(v, "appearance", v.locale.Say("page.site"), newAppearancePage(texts))
}

func (s *Server) saveAppearance(v *visit) error {
	current, err := s.textsToEdit(v)
	if err != nil {
		return err
	}
	typed := appearance.Texts{
		Name:    appearance.Clean(v.PostForm("name")),
		Notice:  appearance.Clean(v.PostForm("notice")),
		Contact: appearance.Clean(v.PostForm("contact")),
	}
	if err := s.changeAppearance(v, current, typed); err != nil {
		return s.showRefused(v, err, "appearance", v.locale.Say("page.site"), newAppearancePage(typed))
	}
	v.confirm("appearance.saved")
	return v.redirect("/admin/site")
}

func (s *Server) changeAppearance(v *visit, texts, typed appearance.Texts) error {
	fill := keepingOthersChanges(v, func(t *appearance.Texts) error {
		*t = typed
		return nil
	})
	if err := fill(&texts); err != nil {
		return err
	}
	logo, err := httpx.FormLogo(v.Request)
	if err != nil {
		return err
	}
	if logo == nil && v.PostForm("remove_logo") != "" {
		logo = []byte{}
	}
	change := appearance.Change{Name: &texts.Name, Notice: &texts.Notice, Contact: &texts.Contact, Logo: logo}
	return s.site.Appearance.Change(v.ctx, v.actor, change)
}
