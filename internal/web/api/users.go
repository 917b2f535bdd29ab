package api

import (
	"net/http"
	"time"

	"quarry/internal/app"
	"quarry/internal/store"
)

// Credentials name an account and prove it.
type Credentials struct {
	Username string `json:"username" doc:"1 to 32 letters, digits, _, - or ., in any script. Case does not tell names apart."`
	Password string `json:"password" doc:"8 to 256 characters."`
}

// User is an account.
type User struct {
	Username string     `json:"username"`
	Role     store.Role `json:"role" enum:"contestant,setter,admin"`
}

// PasswordChange proves the old password, and gives the new.
type PasswordChange struct {
	Old string `json:"old_password"`
	New string `json:"password"`
}

// Profile is a row of the leaderboard with what it is made of. Its rank is 0 until something is solved.
type Profile struct {
	Standing
	Problems []Solve `json:"problems" nullable:"false"`
}

// Solve is someone's best result on a problem.
type Solve struct {
	Slug   string    `json:"slug"`
	Rating int       `json:"rating"`
	Points int64     `json:"points"`
	At     time.Time `json:"submitted_at"`
}

// Token is an API token.
type Token struct {
	ID        string    `json:"id"`
	Token     string    `json:"token,omitempty" doc:"The secret, given only when the token is issued."`
	CreatedAt time.Time `json:"created_at"`
}

func userAnswer(u store.User) *answer[User] { return &answer[User]{User{u.Username, u.Role}} }

func newToken(t store.Token) Token {
	return Token{ID: app.FormatID(t.ID), CreatedAt: t.CreatedAt.UTC()}
}

func (s server) registerUsers() {
	route(s, send(http.MethodPost, "/users", "register", http.StatusCreated),
		func(r request, in *struct{ Body Credentials }) (*answer[User], error) {
			user, err := s.app.Register(r.ctx, r.caller, in.Body.Username, in.Body.Password)
			return userAnswer(user), err
		})
	route(s, guarded(get("/me", "get-me")),
		func(r request, _ *struct{}) (*answer[User], error) { return userAnswer(r.caller.User), nil })
	route(s, guarded(send(http.MethodPut, "/me/password", "change-password", http.StatusNoContent)),
		func(r request, in *struct{ Body PasswordChange }) (*struct{}, error) {
			return nil, s.app.ChangePassword(r.ctx, r.caller, in.Body.Old, in.Body.New)
		})
	route(s, get("/users/{username}", "get-profile"),
		func(r request, in *struct {
			Username string `path:"username"`
		},
		) (*answer[Profile], error) {
			p, err := s.app.Profile(r.ctx, in.Username)
			out := Profile{Standing{p.Rank, p.User, p.Points, p.Solved, p.Stars}, []Solve{}}
			for _, solve := range p.Solves {
				out.Problems = append(out.Problems, Solve{solve.Slug, solve.Stars, solve.Points, solve.At.UTC()})
			}
			return &answer[Profile]{out}, err
		})
	route(s, send(http.MethodPost, "/tokens", "issue-token", http.StatusCreated),
		func(r request, in *struct{ Body Credentials }) (*answer[Token], error) {
			secret, stored, err := s.app.SignIn(r.ctx, in.Body.Username, in.Body.Password, store.APIToken)
			token := newToken(stored)
			token.Token = secret
			return &answer[Token]{token}, err
		})
	route(s, guarded(get("/tokens", "list-tokens")),
		func(r request, in *PageQuery) (*answer[List[Token]], error) {
			page, err := s.app.APITokens(r.ctx, r.caller, in.request())
			return list(page, newToken), err
		})
	route(s, guarded(send(http.MethodDelete, "/tokens/{id}", "revoke-token", http.StatusNoContent)),
		func(r request, in *struct {
			ID string `path:"id" doc:"A token's ID, or current for the one that is sent."`
		},
		) (*struct{}, error) {
			return nil, s.app.RevokeToken(r.ctx, r.caller, in.ID)
		})
}
