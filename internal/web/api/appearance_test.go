package api_test

import (
	"bytes"
	"image"
	"image/gif"
	"image/jpeg"
	"strings"
	"testing"

	"quarry/internal/testenv"
)

func (u user) page(path string) reply {
	got, err := u.Page(path)
	check(u.t, err)
	return reply{got, u.t, u.name + ": " + path}
}

func TestTheSitesNameAndNoticeAreTextAndReachEveryProcess(t *testing.T) {
	s := newBareSite(t)
	_, second := s.StartSite(t)
	s.stranger.get("/site/appearance").has("name notice logo", "Quarry  -")
	s.admin.do("PATCH /site/appearance", object{"name": " 太湖 <OJ> ", "notice": "Exam\r\n<script>"}).has("name", "太湖 <OJ>")
	s.stranger.page("/").mentions("· 太湖 &lt;OJ&gt;</title>", "Exam\n&lt;script&gt;").hides("<OJ>", "Quarry")
	testenv.Eventually(t, "the other process to have the name", func() bool {
		return bytes.Contains(testenv.Must(second.Page("/login"))(t).Body, []byte("太湖"))
	})

	s.admin.refused("422 bad_text", "PATCH /site/appearance", object{"name": strings.Repeat("湖", 61)})
	s.admin.refused("422 bad_text", "PATCH /site/appearance", object{"name": "a\r\nBcc: b"})
	s.admin.refused("422 bad_paragraph", "PATCH /site/appearance", object{"name": "x", "notice": strings.Repeat("湖", 2001)})
	s.admin.refused("422 bad_paragraph", "PATCH /site/appearance", object{"contact": "\x00"})
	s.admin.do("PATCH /site/appearance", object{}).has("name", "太湖 <OJ>")
	s.admin.get("/audit").has("items.0.action items.0.changes.0.new items.1", "appearance 太湖 <OJ> -")

	s.admin.do("PATCH /site/appearance", object{"name": "", "notice": ""}).has("name", "Quarry")
	s.stranger.page("/").hides("site-notice")
}

func TestALogoIsOnlyEverAPicture(t *testing.T) {
	s := newBareSite(t)
	_, second := s.StartSite(t)
	var photo, animation strings.Builder
	check(t, jpeg.Encode(&photo, image.NewGray(image.Rect(0, 0, 8, 8)), nil))
	check(t, gif.Encode(&animation, image.NewGray(image.Rect(0, 0, 8, 8)), nil))
	picture := testenv.Picture(64)
	for _, content := range []string{`<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>`, "<html>", "", picture[:len(picture)-20], animation.String()} {
		s.admin.refused("422 bad_logo", "POST /site/logo", form{"logo=a.png": content})
	}
	s.admin.refused("413 logo_too_large", "POST /site/logo", form{"logo=a.png": testenv.Picture(2049)})
	s.admin.refused("413 logo_too_large", "POST /site/logo", form{"logo=a.png": picture + strings.Repeat(" ", 512<<10)})
	s.admin.refused("422 missing_field", "POST /site/logo", form{"other": "x"})

	var path string
	for kind, content := range map[string]string{"image/png": picture + "<script>alert(1)</script>", "image/jpeg": photo.String()} {
		path = s.admin.do("POST /site/logo", form{"logo=a.html": content}).pick("logo")
		s.admin.do("PATCH /site/appearance", object{"notice": kind})
		s.stranger.page("/").mentions(`src="` + path + `"`)
		got := testenv.Must(second.Page(path))(t)
		if string(got.Body) != content || got.Header.Get("Content-Type") != kind || got.Header.Get("X-Content-Type-Options") != "nosniff" {
			t.Errorf("%s: got %d %v", kind, got.Status, got.Header)
		}
	}
	s.admin.do("DELETE /site/logo", nil)
	if got := s.stranger.page(path).hides("/logo/"); got.Status != 404 {
		t.Errorf("the removed logo: got %d", got.Status)
	}
}
