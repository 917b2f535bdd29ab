package wire

// ProblemListSummary is a list of problems, with the caller's progress in it.
type ProblemListSummary struct {
	Slug        string `json:"slug"`
	Title       string `json:"title"`
	Description string `json:"description" doc:"Plain text."`
	Public      bool   `json:"public"`
	Owner       string `json:"owner"`
	Revision    int64  `json:"revision"`
	Total       int    `json:"total" doc:"Its problems that are open."`
	Solved      int    `json:"solved" doc:"Of those, by the caller."`
}

// ProblemList is a list with those of its problems that the caller may practise.
type ProblemList struct {
	ProblemListSummary
	Sections []ListSection `json:"sections" nullable:"false"`
}

// ListSection is part of a list.
type ListSection struct {
	Name     string           `json:"name"`
	Problems []ProblemSummary `json:"problems" nullable:"false"`
}

// ProblemListForm makes a list, or changes the fields that it has.
type ProblemListForm struct {
	Slug        *string           `json:"slug,omitempty"`
	Title       *string           `json:"title,omitempty"`
	Description *string           `json:"description,omitempty"`
	Public      *bool             `json:"public,omitempty" doc:"By default true."`
	Sections    []ListSectionForm `json:"sections,omitempty" doc:"With up to 500 problems in all."`
	Revision    *int64            `json:"revision,omitempty" doc:"Refuses the change if the list is no longer at this one."`
}

// ListSectionForm names problems by their slugs.
type ListSectionForm struct {
	Name     string   `json:"name,omitempty"`
	Problems []string `json:"problems"`
}
