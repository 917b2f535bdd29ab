package settings

import (
	"reflect"
	"strings"
	"testing"
)

// readWith takes settings such as "SMTP_URL=smtp://a", beside a public address.
func readWith(t *testing.T, variables string) (SignIn, error) {
	for name := range strings.FieldsSeq("OIDC_ISSUER OIDC_CLIENT_ID OIDC_CLIENT_SECRET OIDC_NAME OIDC_SCOPES OIDC_CLAIM OIDC_SUFFIX OIDC_MATCH SMTP_URL MAIL_FROM") {
		t.Setenv("QUARRY_"+name, "")
	}
	for variable := range strings.FieldsSeq("PUBLIC_URL=https://oj.example.org:8443/ " + variables) {
		name, value, _ := strings.Cut(variable, "=")
		t.Setenv("QUARRY_"+name, value)
	}
	return ReadSignIn()
}

const someProvider = "OIDC_ISSUER=https://id.example.org/realm/ OIDC_CLIENT_ID=id OIDC_CLIENT_SECRET=hush "

func TestAMailServerIsReadFromItsURL(t *testing.T) {
	const usual = "quarry@oj.example.org"
	for variables, want := range map[string]Mail{
		"SMTP_URL=smtp://mail.example.org":                        {"mail.example.org", 587, StartTLS, "", "", usual},
		"SMTP_URL=smtps://oj%40example.org:a%2Fb@example.org":     {"example.org", 465, ImplicitTLS, "oj@example.org", "a/b", "oj@example.org"},
		"SMTP_URL=smtp://relay:25/?tls=off MAIL_FROM=a@b.example": {"relay", 25, NoTLS, "", "", "a@b.example"},
		"SMTP_URL=smtp://[::1]:2525":                              {"::1", 2525, NoTLS, "", "", usual},
		"SMTP_URL=smtp://localhost?tls=on":                        {"localhost", 587, StartTLS, "", "", usual},
	} {
		got, err := readWith(t, variables)
		if err != nil || *got.Mail != want || got.PublicURL != "https://oj.example.org:8443" {
			t.Errorf("%s: got %+v at %s (%v), want %+v", variables, got.Mail, got.PublicURL, err, want)
		}
	}
}

func TestAProviderHasDefaultsForAllButItsClaim(t *testing.T) {
	got, err := readWith(t, someProvider)
	want := &Provider{"https://id.example.org/realm/", "id", "hush", "id.example.org", []string{"openid", "profile", "email"}, "", "", Username}
	if err != nil || !reflect.DeepEqual(got.Provider, want) {
		t.Errorf("got %+v (%v), want %+v", got.Provider, err, want)
	}
	for variables, want := range map[string]AccountField{
		"OIDC_CLAIM=email": Email, "OIDC_CLAIM=email OIDC_SUFFIX=@example.org": Username, "OIDC_CLAIM=sid OIDC_MATCH=student_number": StudentNumber,
	} {
		if got, err := readWith(t, someProvider+variables); err != nil || got.Provider.Match != want {
			t.Errorf("%s: got %+v (%v), want %s", variables, got.Provider, err, want)
		}
	}
	if got, err := readWith(t, "PUBLIC_URL="); err != nil || got != (SignIn{}) {
		t.Errorf("with nothing set: got %+v (%v)", got, err)
	}
}

func TestABadSettingIsNamedAndItsSecretIsNot(t *testing.T) {
	for variables, want := range map[string]string{
		"PUBLIC_URL= SMTP_URL=smtp://a":                     "PUBLIC_URL",
		someProvider + "PUBLIC_URL=":                        "PUBLIC_URL",
		"PUBLIC_URL=oj.example.org":                         "PUBLIC_URL",
		"PUBLIC_URL=https://example.org/oj":                 "PUBLIC_URL",
		someProvider + "OIDC_CLIENT_ID=":                    "OIDC_CLIENT_ID",
		someProvider + "OIDC_ISSUER=http://id.example.org":  "OIDC_ISSUER",
		someProvider + "OIDC_SCOPES=openid,profile":         "OIDC_SCOPES",
		someProvider + "OIDC_MATCH=name":                    "OIDC_MATCH",
		"SMTP_URL=smtp://u:hush/x@a":                        "SMTP_URL",
		"SMTP_URL=smtp://u:1#hush@a":                        "SMTP_URL",
		"SMTP_URL=http://u:hush@a":                          "SMTP_URL",
		"SMTP_URL=smtp://u:hush@a:99999":                    "SMTP_URL",
		"SMTP_URL=smtps://u:hush@a?tls=off":                 "SMTP_URL",
		"SMTP_URL=smtp://a MAIL_FROM=Judge<oj@example.org>": "MAIL_FROM",
	} {
		_, err := readWith(t, variables)
		if err == nil || !strings.Contains(err.Error(), "QUARRY_"+want) || strings.Contains(err.Error(), "hush") {
			t.Errorf("%s: got %v, want an error that names %s", variables, err, want)
		}
	}
}
