package testenv

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"maps"
	"mime"
	"mime/quotedprintable"
	"net"
	"net/http/httptest"
	"net/mail"
	"regexp"
	"testing"

	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
	"github.com/golang-jwt/jwt/v5"
	"github.com/oauth2-proxy/mockoidc"

	"quarry/internal/base/settings"
	"quarry/internal/site"
	"quarry/internal/web"
)

// StartSiteWith is StartSite with a provider or a mail server. The site's public address is its own.
func (p *Platform) StartSiteWith(t testing.TB, signIn settings.SignIn) (*site.Site, Client) {
	server := httptest.NewUnstartedServer(nil)
	signIn.PublicURL = "http://" + server.Listener.Addr().String()
	a := Must(site.Open(t.Context(), site.Config{Services: p.Services.Site, RateLimits: true, SignIn: signIn}))(t)
	t.Cleanup(a.Close)
	server.Config.Handler = web.Handler(a)
	server.Start()
	t.Cleanup(server.Close)
	return a, Client{Site: server.URL}
}

// Provider is an OpenID Connect provider on loopback. Whoever comes to it next is the next Person of its queue.
type Provider struct {
	*mockoidc.MockOIDC
}

// StartProvider runs until the test ends.
func StartProvider(t testing.TB) Provider {
	server := Must(mockoidc.Run())(t)
	t.Cleanup(func() { _ = server.Server.Close() })
	return Provider{server}
}

// Settings have a claim find accounts by a field.
func (p Provider) Settings(claim string, match settings.AccountField) *settings.Provider {
	return &settings.Provider{
		Issuer:       p.Issuer(),
		ClientID:     p.ClientID,
		ClientSecret: p.ClientSecret,
		Name:         "Taihu ID",
		Scopes:       []string{"openid", "profile", "email"},
		Claim:        claim,
		Match:        match,
	}
}

// Person is a user of a Provider.
type Person struct {
	Subject string
	Token   map[string]any // claims of the ID token, which may replace the provider's own
	Info    map[string]any // claims of the UserInfo endpoint
}

// ID is for mockoidc.
func (p Person) ID() string { return p.Subject }

// Userinfo is for mockoidc.
func (p Person) Userinfo([]string) ([]byte, error) {
	claims := map[string]any{"sub": p.Subject}
	maps.Copy(claims, p.Info)
	return json.Marshal(claims)
}

// Claims is for mockoidc.
func (p Person) Claims(_ []string, base *mockoidc.IDTokenClaims) (jwt.Claims, error) {
	claims := jwt.MapClaims{
		"iss": base.Issuer, "sub": base.Subject, "aud": base.Audience, "exp": base.ExpiresAt, "nonce": base.Nonce,
	}
	maps.Copy(claims, p.Token)
	return claims, nil
}

// Mailbox is an SMTP server on loopback, which wants a password and keeps what it is sent.
type Mailbox struct {
	Settings *settings.Mail
	letters  chan Letter
}

// UnknownRecipient is the address that a Mailbox refuses.
const UnknownRecipient = "nobody@example.org"

// Letter is a mail as its reader sees it.
type Letter struct {
	To      string // of the envelope
	From    mail.Address
	Subject string
	Text    string
}

// Link is the first in the letter.
func (l Letter) Link() string { return regexp.MustCompile(`https?://\S+`).FindString(l.Text) }

// StartMailbox runs until the test ends.
func StartMailbox(t testing.TB) *Mailbox {
	listener := Must(net.Listen("tcp", "127.0.0.1:0"))(t)
	box := &Mailbox{letters: make(chan Letter, 100), Settings: &settings.Mail{
		Host:       "127.0.0.1",
		Port:       listener.Addr().(*net.TCPAddr).Port,
		Encryption: settings.NoTLS,
		Username:   "judge",
		Password:   Password,
		From:       "judge@example.org",
	}}
	server := smtp.NewServer(smtp.BackendFunc(func(*smtp.Conn) (smtp.Session, error) {
		return &delivery{letters: box.letters}, nil
	}))
	server.AllowInsecureAuth = true
	go func() { _ = server.Serve(listener) }() // it returns when it is closed
	t.Cleanup(func() { _ = server.Close() })
	return box
}

// Next waits for a letter.
func (m *Mailbox) Next(t testing.TB) Letter {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	select {
	case letter := <-m.letters:
		return letter
	case <-ctx.Done():
		t.Fatal("gave up waiting for a letter")
		return Letter{}
	}
}

// Unread counts the letters that have come, and that Next has not returned.
func (m *Mailbox) Unread() int { return len(m.letters) }

// delivery is one connection to a Mailbox.
type delivery struct {
	letters  chan<- Letter
	signedIn bool
	to       string
}

func (*delivery) AuthMechanisms() []string { return []string{sasl.Plain} }
func (*delivery) Reset()                   {}
func (*delivery) Logout() error            { return nil }

func (d *delivery) Auth(string) (sasl.Server, error) {
	return sasl.NewPlainServer(func(_, username, password string) error {
		d.signedIn = username == "judge" && password == Password
		return nil
	}), nil
}

func (d *delivery) Mail(string, *smtp.MailOptions) error {
	if !d.signedIn {
		return smtp.ErrAuthRequired
	}
	return nil
}

func (d *delivery) Rcpt(to string, _ *smtp.RcptOptions) error {
	if to == UnknownRecipient {
		return &smtp.SMTPError{Code: 550, Message: "no such user"}
	}
	d.to = to
	return nil
}

func (d *delivery) Data(r io.Reader) error {
	message, err := mail.ReadMessage(r)
	if err != nil {
		return err
	}
	from, err := mail.ParseAddress(message.Header.Get("From"))
	if err != nil {
		return err
	}
	subject, subjectErr := new(mime.WordDecoder).DecodeHeader(message.Header.Get("Subject"))
	text, textErr := io.ReadAll(quotedprintable.NewReader(message.Body))
	d.letters <- Letter{To: d.to, From: *from, Subject: subject, Text: string(text)}
	return errors.Join(subjectErr, textErr)
}
