package wire

import (
	"time"

	"quarry/internal/base/unit"
	"quarry/internal/contest"
)

// ContestForm is all that an organiser sets of a contest.
type ContestForm struct {
	Slug         string         `json:"slug"`
	Title        string         `json:"title"`
	Format       contest.Format `json:"format"`
	StartsAt     time.Time      `json:"starts_at"`
	EndsAt       time.Time      `json:"ends_at"`
	FreezeAt     *time.Time     `json:"freeze_at" required:"false"`
	Draft        bool           `json:"draft" required:"false" doc:"Only its staff know of a draft, and it does not start."`
	Qualify      int            `json:"qualify" required:"false" doc:"How many ranks qualify."`
	Base         int            `json:"base" required:"false" doc:"In a hunt, points are weight × (base + stars)."`
	Entry        string         `json:"entry" required:"false" enum:"open,invitation"`
	Languages    []string       `json:"languages" required:"false" doc:"None means all."`
	TimeFactors  bool           `json:"time_factors" required:"false" doc:"Whether slow languages get the longer limits that a package gives them. Default true."`
	TestsInOrder bool           `json:"tests_in_order" required:"false" doc:"Whether a submission's tests always run one at a time, though other slots are idle. Default false."`
	FullFeedback bool           `json:"full_feedback" required:"false" doc:"Whether entrants see each secret test's verdict, time and memory while it runs."`
	Hints        bool           `json:"hints" required:"false" doc:"Whether entrants may ask for a puzzle's hints and for a try's failing line. Default false."`
	Printing     bool           `json:"printing" required:"false" doc:"Whether entrants may have sources printed. Default false."`
	Excludes     []string       `json:"excludes" required:"false" doc:"Earlier rounds whose qualifiers take no qualifying place."`
	Admits       []string       `json:"admits" required:"false" doc:"Earlier rounds whose qualifiers alone may join."`
	Sectors      []SectorForm   `json:"sectors"`

	PenaltyMinutes int             `json:"penalty_minutes" required:"false" doc:"In icpc, for each wrong try before the solve. Default 20."`
	Board          contest.Readers `json:"board" required:"false" enum:"public,entrants,staff" doc:"Who may read the scoreboard. Default public, and for a class staff."`
	WindowMinutes  int             `json:"window_minutes" required:"false" doc:"How long each entrant has from their own start. With 0, all start together."`
	Upsolve        bool            `json:"upsolve" required:"false" doc:"Whether it opens for upsolving when it is over. By default only a class's homework does."`
	Medals         Medals          `json:"medals" required:"false"`

	Class      string     `json:"class,omitempty" doc:"The slug of the class that it is for. Its students are entered, and nobody else can see it."`
	LateUntil  *time.Time `json:"late_until" required:"false" doc:"In homework, work after ends_at counts as late until then."`
	LateShare  unit.Score `json:"late_share" required:"false" doc:"Of its mark that late work earns, from 0 to 1. Default 0.5."`
	StarsCount bool       `json:"stars_count" required:"false" doc:"In homework, each missing star costs a tenth of a problem's mark. Default false."`
}

// Medals says how many ranks win each. They follow one another from the top.
type Medals struct {
	Gold   int `json:"gold" required:"false"`
	Silver int `json:"silver" required:"false"`
	Bronze int `json:"bronze" required:"false"`
}

// SectorForm is a group of problems that open together.
type SectorForm struct {
	Name     string        `json:"name" required:"false"`
	Problems []ProblemForm `json:"problems"`
}

// ProblemForm is a problem in a contest.
type ProblemForm struct {
	Slug   string `json:"slug"`
	Weight *int   `json:"weight,omitempty" doc:"By default the package's. In homework a problem is worth 100 times this, which is by default 1."`
	Colour string `json:"colour,omitempty" doc:"Of its balloons, as #rrggbb."`
}

// Contest is a contest as the caller sees it. Before its start, only its staff are given its sectors.
type Contest struct {
	ContestForm
	Now         time.Time `json:"now" doc:"The server's time."`
	Frozen      bool      `json:"frozen"`
	Finalised   bool      `json:"finalised"`
	Own         *Entry    `json:"own_entry,omitempty"`
	Virtual     *Entry    `json:"virtual_entry,omitempty" doc:"The caller's virtual run."`
	OverAt      time.Time `json:"over_at" doc:"When the last extra time runs out, or else ends_at."`
	OpenSectors int       `json:"open_sectors" doc:"How many are open to the caller."`
	Warnings    []string  `json:"warnings,omitempty"`

	Role        string       `json:"role,omitempty" enum:"organiser,judge,runner" doc:"The caller's. An admin is an organiser."`
	LaterRounds []LaterRound `json:"later_rounds,omitempty" doc:"For its staff, and not in a list."`
}

// Entry is a user's part in a contest.
type Entry struct {
	User          string   `json:"user"`
	Members       []string `json:"members,omitempty" doc:"In a list: the usernames in a team, whose name is in user."`
	Seat          string   `json:"seat,omitempty"`
	Name          string   `json:"name,omitempty"`
	School        string   `json:"school,omitempty"`
	StudentNumber string   `json:"student_number,omitempty"`
	Official      bool     `json:"official"`
	Disqualified  bool     `json:"disqualified"`
	Virtual       bool     `json:"virtual,omitempty"`
	Place         string   `json:"place,omitempty" enum:"in_doubt,lost,left_class" doc:"Since the heat in which they qualified was reopened, or they left the class."`
	EntryClock
}

// EntryClock is the time in which an entry's submissions count.
type EntryClock struct {
	StartsAt     *time.Time `json:"starts_at,omitempty" doc:"Absent until a personal window is started."`
	EndsAt       *time.Time `json:"ends_at,omitempty"`
	DueAt        *time.Time `json:"due_at,omitempty" doc:"In homework that takes late work: when theirs begins to be late."`
	ExtraMinutes int        `json:"extra_minutes,omitempty"`
}

// Joining says how the caller enters a contest.
type Joining struct {
	Virtual bool `json:"virtual,omitempty" doc:"Starts a run of the caller's own, after the end."`
}

// EntryChange changes only the fields that it has.
type EntryChange struct {
	Official     *bool `json:"official,omitempty"`
	Disqualified *bool `json:"disqualified,omitempty"`
	ExtraMinutes *int  `json:"extra_minutes,omitempty" doc:"Moves this entrant's end, or their team's."`
}

// Message is a clarification or, if it has no question, an announcement.
type Message struct {
	ID        string    `json:"id"`
	Asker     string    `json:"asker,omitempty" doc:"For staff and the asker."`
	Problem   string    `json:"problem,omitempty"`
	Label     string    `json:"label,omitempty" doc:"The problem's, on the scoreboard."`
	Question  string    `json:"question,omitempty"`
	Answer    string    `json:"answer,omitempty"`
	Public    bool      `json:"public"`
	CreatedAt time.Time `json:"created_at"`
}

// Posting is a question from a contestant, or an announcement from an admin.
type Posting struct {
	Text    string `json:"text"`
	Problem string `json:"problem,omitempty"`
}

// Reply is an admin's answer to a question.
type Reply struct {
	Answer string `json:"answer"`
	Public bool   `json:"public,omitempty"`
}
