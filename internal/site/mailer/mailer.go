// Package mailer sends plain text through an SMTP server.
package mailer

import (
	"context"
	"fmt"
	netmail "net/mail"
	"time"

	"github.com/wneessen/go-mail"

	"quarry/internal/base/settings"
)

// timeout is for each step of a conversation with the server.
const timeout = 15 * time.Second

// Letter is one mail to one address.
type Letter struct {
	Sender  string // the name beside the site's address
	To      string
	Subject string
	Text    string
}

// Send returns once the server has taken the letter.
func Send(ctx context.Context, server settings.Mail, letter Letter) error {
	message := mail.NewMsg(mail.WithNoDefaultUserAgent())
	message.FromMailAddress(&netmail.Address{Name: letter.Sender, Address: server.From})
	if err := message.To(letter.To); err != nil {
		return err
	}
	message.Subject(letter.Subject)
	message.SetGenHeader("Auto-Submitted", "auto-generated") // so that nobody's holiday reply quotes the link
	message.SetBodyString(mail.TypeTextPlain, letter.Text)

	client, err := mail.NewClient(server.Host, optionsFor(server)...)
	if err != nil {
		return err
	}
	if err := client.DialAndSendWithContext(ctx, message); err != nil {
		return fmt.Errorf("send mail through %s: %w", client.ServerAddr(), err)
	}
	return nil
}

func optionsFor(server settings.Mail) []mail.Option {
	options := []mail.Option{mail.WithPort(server.Port), mail.WithTimeout(timeout)}
	mechanisms := []mail.SMTPAuthType{mail.SMTPAuthPlain, mail.SMTPAuthLogin}
	switch server.Encryption {
	case settings.StartTLS:
		options = append(options, mail.WithTLSPolicy(mail.TLSMandatory))
	case settings.ImplicitTLS:
		options = append(options, mail.WithSSL())
	case settings.NoTLS:
		options = append(options, mail.WithTLSPolicy(mail.NoTLS))
		mechanisms = []mail.SMTPAuthType{mail.SMTPAuthPlainNoEnc, mail.SMTPAuthLoginNoEnc}
	}
	if server.Username == "" {
		return options
	}
	return append(options,
		mail.WithOpportunisticSMTPAuth(mechanisms...),
		mail.WithUsername(server.Username),
		mail.WithPassword(server.Password))
}
