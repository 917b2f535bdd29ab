package wire

import "time"

// NewClass names a class. It keeps its slug for good.
type NewClass struct {
	Slug  string `json:"slug"`
	Title string `json:"title"`
}

// Class is a class as the caller sees it.
type Class struct {
	NewClass
	Role     string `json:"role" enum:"teacher,assistant,student" doc:"The caller's. An admin is a teacher."`
	Students int    `json:"students"`
	JoinCode string `json:"join_code,omitempty" doc:"For its teachers, while it has one."`
}

// ClassChange changes only the fields that it has.
type ClassChange struct {
	Title *string `json:"title,omitempty"`
}

// JoinCode lets whoever has it become a student of a class.
type JoinCode struct {
	Code string `json:"code"`
}

// ClassMember is someone in a class.
type ClassMember struct {
	User          string `json:"user"`
	Role          string `json:"role" enum:"teacher,assistant,student"`
	Name          string `json:"name,omitempty"`
	StudentNumber string `json:"student_number,omitempty"`
	Disabled      bool   `json:"disabled,omitempty"`
	MayReset      bool   `json:"may_reset_password,omitempty" doc:"Whether the caller may set their password."`
}

// ClassRole is what someone is to be in a class.
type ClassRole struct {
	Role string `json:"role,omitempty" enum:"student,assistant,teacher" doc:"Default student."`
}

// NextTerm says how a copy of a class differs from it.
type NextTerm struct {
	NewClass
	StartsAt time.Time `json:"starts_at" doc:"When the first of its contests is to start. All their times move alike."`
	Zone     string    `json:"zone,omitempty" doc:"On whose clocks they keep their distance, such as Europe/Berlin. Default UTC."`
}

// Assignment gives one contest to some classes, each with its own times.
type Assignment struct {
	Classes []ClassTimes `json:"classes"`
}

// ClassTimes is one class's part in an assignment.
type ClassTimes struct {
	Class     string     `json:"class"`
	Slug      string     `json:"slug,omitempty" doc:"Of its contest. By default it is made from the class's and the original's."`
	StartsAt  time.Time  `json:"starts_at"`
	EndsAt    time.Time  `json:"ends_at"`
	LateUntil *time.Time `json:"late_until,omitempty"`
}

// Due is a contest of one of the caller's classes that they can still work on, or soon can.
type Due struct {
	Class    string     `json:"class"`
	Contest  string     `json:"contest"`
	Title    string     `json:"title"`
	StartsAt time.Time  `json:"starts_at"`
	DueAt    time.Time  `json:"due_at" doc:"With the caller's extension."`
	ClosesAt *time.Time `json:"closes_at,omitempty" doc:"Until when late work counts, if it does."`
	Problems int        `json:"problems" doc:"0 before its start."`
	Solved   int        `json:"solved"`
}
