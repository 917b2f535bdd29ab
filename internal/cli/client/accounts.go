package client

import (
	"context"
	"net/http"
)

// User is an account.
type User struct {
	Username string `json:"username"`
	Role     string `json:"role"`
}

// SignIn returns a new token.
func (c *Client) SignIn(ctx context.Context, username, password string) (string, error) {
	issued, err := post[struct{ Token string }](ctx, c, "/tokens", map[string]string{"username": username, "password": password})
	if err == nil && issued.Token == "" {
		err = &ForeignError{Cause: "no token"}
	}
	return issued.Token, err
}

// Revoke makes the client's token worthless. One that already is counts as revoked.
func (c *Client) Revoke(ctx context.Context) error {
	ctx, cancel := context.WithTimeout(ctx, answerTime)
	defer cancel()
	if err := c.exchange(ctx, http.MethodDelete, "/tokens/current", nil, nil, nil); Code(err) != "bad_token" {
		return err
	}
	return nil
}

// Me says whose the token is.
func (c *Client) Me(ctx context.Context) (User, error) { return get[User](ctx, c, "/me") }
