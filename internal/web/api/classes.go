package api

import (
	"cmp"
	"net/http"

	"quarry/internal/site/access"
	"quarry/internal/store"
	"quarry/internal/web/wire"
)

func (s server) registerClasses() {
	route(s, guarded(get("/classes", "list-classes")), s.listClasses)
	route(s, guarded(post("/classes", "create-class", http.StatusCreated)), s.createClass)
	route(s, guarded(get("/classes/{slug}", "get-class")), s.getClass)
	route(s, guarded(patch("/classes/{slug}", "change-class")), s.changeClass)
	route(s, guarded(get("/classes/{slug}/contests", "list-class-contests")), s.listClassContests)
	route(s, guarded(get("/classes/{slug}/members", "list-members")), s.listMembers)
	routeAction(s, guarded(put("/classes/{slug}/members/{username}", "set-member")), s.setMember)
	routeAction(s, guarded(remove("/classes/{slug}/members/{username}", "remove-member")), s.removeMember)
	route(s, guarded(post("/classes/{slug}/code", "make-join-code", http.StatusOK)), s.makeJoinCode)
	routeAction(s, guarded(remove("/classes/{slug}/code", "remove-join-code")), s.removeJoinCode)
	route(s, guarded(post("/classes/join", "join-class", http.StatusOK)), s.joinClass)
}

func newClass(class access.Class) wire.Class {
	return wire.Class{
		NewClass: wire.NewClass{Slug: class.Slug, Title: class.Title},
		Role:     string(class.Role),
		Students: class.Students,
		JoinCode: class.JoinCode,
	}
}

func (s server) listClasses(r request, in *PageQuery) (wire.List[wire.Class], error) {
	page, err := s.site.Classes.List(r.ctx, r.actor, in.page())
	if err != nil {
		return wire.List[wire.Class]{}, err
	}
	return pageOf(page, newClass), nil
}

func (s server) createClass(r request, in *bodyInput[wire.NewClass]) (wire.Class, error) {
	class, err := s.site.Classes.Create(r.ctx, r.actor, in.Body.Slug, in.Body.Title)
	if err != nil {
		return wire.Class{}, err
	}
	return newClass(class), nil
}

func (s server) getClass(r request, in *SlugPath) (wire.Class, error) {
	class, err := s.site.Classes.Get(r.ctx, r.actor, in.Slug)
	if err != nil {
		return wire.Class{}, err
	}
	return newClass(class), nil
}

type changeClassInput struct {
	SlugPath
	Body wire.ClassChange
}

func (s server) changeClass(r request, in *changeClassInput) (wire.Class, error) {
	if in.Body.Title == nil {
		return s.getClass(r, &in.SlugPath)
	}
	class, err := s.site.Classes.Rename(r.ctx, r.actor, in.Slug, *in.Body.Title)
	if err != nil {
		return wire.Class{}, err
	}
	return newClass(class), nil
}

func (s server) listClassContests(r request, in *SlugPath) (wire.List[wire.Contest], error) {
	class, err := s.site.Classes.Get(r.ctx, r.actor, in.Slug)
	if err != nil {
		return wire.List[wire.Contest]{}, err
	}
	contests, err := s.site.Classes.Contests(r.ctx, class)
	if err != nil {
		return wire.List[wire.Contest]{}, err
	}
	return listOf(contests, r.newContest), nil
}

func (s server) listMembers(r request, in *SlugPath) (wire.List[wire.ClassMember], error) {
	class, err := s.site.Classes.Get(r.ctx, r.actor, in.Slug)
	if err != nil {
		return wire.List[wire.ClassMember]{}, err
	}
	members, err := s.site.Classes.Members(r.ctx, class)
	if err != nil {
		return wire.List[wire.ClassMember]{}, err
	}
	return listOf(members, func(member store.ClassMember) wire.ClassMember {
		return wire.ClassMember{
			User:          member.Username,
			Role:          string(member.ClassRole),
			Name:          member.Name,
			StudentNumber: member.StudentNumber,
			Disabled:      member.Disabled,
			MayReset:      access.MayResetPassword(r.actor, member.Facts()),
		}
	}), nil
}

type setMemberInput struct {
	MemberPath
	Body *wire.ClassRole
}

func (s server) setMember(r request, in *setMemberInput) error {
	role := access.Student
	if in.Body != nil {
		role = cmp.Or(access.ClassRole(in.Body.Role), role)
	}
	return s.site.Classes.SetMember(r.ctx, r.actor, in.Slug, in.Username, role)
}

func (s server) removeMember(r request, in *MemberPath) error {
	return s.site.Classes.RemoveMember(r.ctx, r.actor, in.Slug, in.Username)
}

func (s server) makeJoinCode(r request, in *SlugPath) (wire.JoinCode, error) {
	class, err := s.site.Classes.SetJoining(r.ctx, r.actor, in.Slug, true)
	if err != nil {
		return wire.JoinCode{}, err
	}
	return wire.JoinCode{Code: class.JoinCode}, nil
}

func (s server) removeJoinCode(r request, in *SlugPath) error {
	_, err := s.site.Classes.SetJoining(r.ctx, r.actor, in.Slug, false)
	return err
}

func (s server) joinClass(r request, in *bodyInput[wire.JoinCode]) (wire.Class, error) {
	class, err := s.site.Classes.Join(r.ctx, r.actor, in.Body.Code)
	if err != nil {
		return wire.Class{}, err
	}
	return newClass(class), nil
}
