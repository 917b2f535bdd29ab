package pages

import (
	"bytes"
	"encoding/gob"
	"net/http"

	"quarry/internal/site/access"
	"quarry/internal/site/sentforms"
)

// reply is how a form that was carried out was answered: with a redirect, or with a page.
type reply struct {
	Location      string
	Confirmations []string
	Page          []byte
	Policy        string   // the page's Content-Security-Policy
	Cookies       []string // as they were set
	Session       string   // the sender's, afterwards
	UserID        int64
	Role          access.Role
}

// encodeReply is nil for a refusal, and for a file or data, whose form changes nothing.
func (v *visit) encodeReply() []byte {
	header := v.Writer.Header()
	r := reply{
		Location:      header.Get("Location"),
		Confirmations: v.confirmations,
		Page:          v.drawnPage,
		Policy:        header.Get("Content-Security-Policy"),
		Cookies:       header.Values("Set-Cookie"),
		Session:       v.session,
		UserID:        v.actor.ID,
		Role:          v.actor.Role,
	}
	if v.Writer.Status() >= http.StatusBadRequest || (r.Location == "" && r.Page == nil) {
		return nil
	}
	var encoded bytes.Buffer
	_ = gob.NewEncoder(&encoded).Encode(r) // it is plain data
	return encoded.Bytes()
}

func decodeReply(encoded []byte) (reply, error) {
	var r reply
	err := gob.NewDecoder(bytes.NewReader(encoded)).Decode(&r)
	return r, err
}

// repeat answers as the first was answered. A page is only for someone who still has the rights that it was drawn for.
func (v *visit) repeat(first reply) error {
	if first.Page != nil && (first.UserID != v.actor.ID || first.Role != v.actor.Role) {
		return sentforms.ErrAlreadySent
	}
	for _, cookie := range first.Cookies {
		v.Writer.Header().Add("Set-Cookie", cookie)
	}
	if first.Page == nil {
		v.confirmations = first.Confirmations
		v.confirm("form.repeated")
		return v.redirect(first.Location)
	}
	v.Header("Content-Security-Policy", first.Policy)
	v.Header("Cache-Control", "no-store")
	v.Data(http.StatusOK, htmlType, first.Page)
	return nil
}
