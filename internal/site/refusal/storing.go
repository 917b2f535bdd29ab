package refusal

import (
	"encoding/json"
	"fmt"
)

// stored is a refusal that a job keeps for its reader, whose language it does not know.
type stored struct {
	Kind  Kind
	Code  string
	Pairs []string
}

// GobEncode keeps the values of the message's pairs as text.
func (e *Error) GobEncode() ([]byte, error) {
	s := stored{Kind: e.Kind, Code: e.Code}
	for _, value := range e.pairs {
		s.Pairs = append(s.Pairs, fmt.Sprint(value))
	}
	return json.Marshal(s)
}

// GobDecode reads what GobEncode wrote.
func (e *Error) GobDecode(encoded []byte) error {
	var s stored
	if err := json.Unmarshal(encoded, &s); err != nil {
		return err
	}
	*e = Error{Kind: s.Kind, Code: s.Code}
	for _, value := range s.Pairs {
		e.pairs = append(e.pairs, value)
	}
	return nil
}
