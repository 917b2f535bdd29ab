package grades

import "quarry/internal/base/i18n"

// Notes are what a number alone would hide.
type Notes struct {
	Submissions  int
	Pending      int // not judged yet, or sealed
	JudgeErrors  int
	Comments     int
	ExtraMinutes int
	Late         bool // the submission that counts was
	Overridden   bool
	Disqualified bool
	Sealed       bool // the reader may not know its results yet
}

// add takes a problem's into those of its assignment.
func (n *Notes) add(problem Notes) {
	n.Submissions += problem.Submissions
	n.Pending += problem.Pending
	n.JudgeErrors += problem.JudgeErrors
	n.Comments += problem.Comments
	n.Late = n.Late || problem.Late
	n.Overridden = n.Overridden || problem.Overridden
	n.Sealed = n.Sealed || problem.Sealed
}

// IsBlank reports whether nothing has been sent or given, which a page tells apart from a mark of 0.
func (n Notes) IsBlank() bool { return n.Submissions == 0 && !n.Overridden && !n.Disqualified }

// Flag names a note, and its words in the catalogs after "flag.".
type Flag string

// In is the flag in a locale.
func (f Flag) In(locale i18n.Locale) string { return locale.Say("flag." + string(f)) }

// Flags lists the notes that hold, the gravest first.
func (n Notes) Flags() []Flag {
	var flags []Flag
	add := func(flag Flag, holds bool) {
		if holds {
			flags = append(flags, flag)
		}
	}
	add("disqualified", n.Disqualified)
	add("judge_error", n.JudgeErrors > 0)
	add("sealed", n.Sealed)
	add("pending", n.Pending > 0 && !n.Sealed)
	add("overridden", n.Overridden)
	add("late", n.Late)
	add("extended", n.ExtraMinutes > 0)
	add("commented", n.Comments > 0)
	return flags
}
