package wire

// ProblemContentType is the media type of a [ProblemError].
const ProblemContentType = "application/problem+json"

// ProblemError is an RFC 9457 problem document: the body of every refusal.
type ProblemError struct {
	Type   string `json:"type"`
	Title  string `json:"title"`
	Status int    `json:"status"`
	Detail string `json:"detail" doc:"The cause, for a person to read."`
	Code   string `json:"code" doc:"The cause, for a program to test." example:"unknown_language"`
}

func (p *ProblemError) Error() string { return p.Detail }

// GetStatus tells the API's framework which HTTP status to answer with.
func (p *ProblemError) GetStatus() int { return p.Status }

// ContentType tells the API's framework which media type to answer with.
func (p *ProblemError) ContentType(string) string { return ProblemContentType }
