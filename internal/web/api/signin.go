package api

import (
	"net/http"

	"quarry/internal/store"
	"quarry/internal/web/wire"
)

func (s server) registerSignIn() {
	route(s, guarded(get("/me/sign-in", "get-own-sign-in")), s.getOwnWaysIn)
	routeAction(s, guarded(post("/me/email", "change-address", http.StatusAccepted)), s.changeAddress)
	routeAction(s, guarded(post("/me/email/confirm", "confirm-address", http.StatusNoContent)), s.confirmAddress)
	routeAction(s, guarded(post("/me/unlink", "unlink-own", http.StatusNoContent)), s.unlinkOwn)
	routeAction(s, post("/password-resets", "request-reset", http.StatusAccepted), s.requestReset)
	routeAction(s, post("/password-resets/finish", "finish-reset", http.StatusNoContent), s.finishReset)
}

func (s server) registerOthersSignIn() {
	route(s, guarded(get("/users/{username}/sign-in", "get-sign-in")), s.getWaysIn)
	routeAction(s, guarded(post("/users/{username}/unlink", "unlink-user", http.StatusNoContent)), s.unlinkUser)
}

func (s server) getOwnWaysIn(r request, _ *noInput) (wire.WaysIn, error) {
	account, err := s.site.Accounts.Own(r.ctx, r.actor)
	if err != nil {
		return wire.WaysIn{}, err
	}
	return s.waysInto(r, account)
}

func (s server) getWaysIn(r request, in *UserPath) (wire.WaysIn, error) {
	account, err := s.site.Accounts.Get(r.ctx, r.actor, in.Username)
	if err != nil {
		return wire.WaysIn{}, err
	}
	return s.waysInto(r, account)
}

func (s server) waysInto(r request, account store.Account) (wire.WaysIn, error) {
	link, err := s.site.Provider.LinkOf(r.ctx, account)
	if err != nil {
		return wire.WaysIn{}, err
	}
	ways := wire.WaysIn{Email: account.Email}
	if link != nil {
		ways.Link = &wire.Identity{
			Issuer:   link.Issuer,
			Subject:  link.Subject,
			Label:    link.Label,
			LinkedAt: link.LinkedAt.UTC(),
		}
	}
	return ways, nil
}

func (s server) changeAddress(r request, in *bodyInput[wire.AddressChange]) error {
	if in.Body.Email == "" {
		return s.site.Mail.RemoveAddress(r.ctx, r.actor, in.Body.Password)
	}
	return s.site.Mail.RequestAddress(r.ctx, r.actor, in.Body.Password, in.Body.Email, r.locale())
}

func (s server) confirmAddress(r request, in *bodyInput[wire.AddressConfirmation]) error {
	_, err := s.site.Mail.ConfirmAddress(r.ctx, r.actor, in.Body.Token)
	return err
}

func (s server) unlinkOwn(r request, in *bodyInput[wire.PasswordProof]) error {
	return s.site.Provider.UnlinkOwn(r.ctx, r.actor, in.Body.Password)
}

func (s server) unlinkUser(r request, in *UserPath) error {
	return s.site.Provider.Unlink(r.ctx, r.actor, in.Username)
}

func (s server) requestReset(r request, in *bodyInput[wire.ResetRequest]) error {
	return s.site.Mail.RequestReset(r.ctx, in.Body.Account, r.locale())
}

func (s server) finishReset(r request, in *bodyInput[wire.Reset]) error {
	_, err := s.site.Mail.Reset(r.ctx, in.Body.Token, in.Body.Password)
	return err
}
