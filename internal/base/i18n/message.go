package i18n

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// Message is something that the engine says: a code with named arguments, which is worded when it is
// read. The folder findings has the wording of each code in each language.
//
// A message may instead be prose, which is English text with no code. The zero value says nothing.
// Messages are immutable, and can be compared with == and used as map keys.
type Message struct {
	prose string
	// coded is a codedMessage in JSON. A string keeps Message comparable, which a map would not.
	coded string
}

// codedMessage is the stored form of a message that is not prose. It has either a code or parts.
type codedMessage struct {
	Code      string             `json:"code,omitempty"`
	Args      map[string]Message `json:"args,omitempty"`
	Parts     []Message          `json:"parts,omitempty"`
	Separator string             `json:"separator,omitempty"`
}

// Say makes a message from its code, and pairs of an argument's name and its value. A value that is
// a Message, or an error that has one, is worded with the rest. Any other is formatted at once, as the
// English wording directs, so that no more of a user's text is kept than will be shown.
func Say(code string, pairs ...any) Message {
	english := wordings(English)[code]
	args := map[string]Message{}
	for i := 0; i+1 < len(pairs); i += 2 {
		name := fmt.Sprint(pairs[i])
		args[name] = argument(pairs[i+1], english.verb(name))
	}
	return codedMessage{Code: code, Args: args}.pack()
}

func argument(value any, verb string) Message {
	switch typed := value.(type) {
	case error:
		value = MessageOf(typed)
	case []byte:
		value = string(typed)
	}
	if message, ok := value.(Message); ok && message.coded != "" {
		return message
	}
	return Prose(fmt.Sprintf(verb, value))
}

// Prose makes a message of English text that has no code, such as an error of the system's or what a
// site has sent to the client. In another language it is translated as far as Locale.Reword knows it.
func Prose(text string) Message {
	// Postgres stores neither NUL nor invalid UTF-8.
	text = strings.ToValidUTF8(text, "\ufffd")
	return Message{prose: strings.ReplaceAll(text, "\x00", "\ufffd")}
}

// Verbatim makes a message that reads the same in every language, such as a program's output.
func Verbatim(text string) Message {
	if text == "" {
		return Message{}
	}
	return Say("result.verbatim", "text", text)
}

// Join puts messages one after another, with a separator between them. It leaves out empty ones.
func Join(separator string, messages ...Message) Message {
	var parts []Message
	for _, message := range messages {
		if !message.IsZero() {
			parts = append(parts, message)
		}
	}
	switch len(parts) {
	case 0:
		return Message{}
	case 1:
		return parts[0]
	}
	return codedMessage{Parts: parts, Separator: separator}.pack()
}

func (c codedMessage) pack() Message {
	encoded, _ := json.Marshal(c) // It holds only strings.
	return Message{coded: string(encoded)}
}

func (m Message) unpack() codedMessage {
	var c codedMessage
	_ = json.Unmarshal([]byte(m.coded), &c) // Only pack writes it, and prose leaves c empty.
	return c
}

// Code returns the message's code and its arguments, or "" if it is prose or several messages.
func (m Message) Code() (code string, args map[string]Message) {
	c := m.unpack()
	return c.Code, c.Args
}

// IsZero reports whether the message says nothing.
func (m Message) IsZero() bool { return m == Message{} }

// String is the message in English.
func (m Message) String() string { return m.In(English) }

// In words the message in a locale.
func (m Message) In(locale Locale) string {
	if m.coded == "" {
		return locale.Reword(m.prose)
	}
	c := m.unpack()
	if c.Code != "" {
		return locale.word(c.Code, c.Args)
	}
	parts := make([]string, len(c.Parts))
	for i, part := range c.Parts {
		parts[i] = part.In(locale)
	}
	return strings.Join(parts, c.Separator)
}

// MarshalJSON gives the stored form: a string for prose, and otherwise an object.
func (m Message) MarshalJSON() ([]byte, error) {
	if m.coded == "" {
		return json.Marshal(m.prose)
	}
	return []byte(m.coded), nil
}

// UnmarshalJSON reads the stored form.
func (m *Message) UnmarshalJSON(data []byte) error {
	if !strings.HasPrefix(string(data), "{") {
		var text string
		if err := json.Unmarshal(data, &text); err != nil {
			return err
		}
		*m = Prose(text)
		return nil
	}
	// Postgres reorders keys. Encoding them again makes equal messages compare as equal.
	var c codedMessage
	if err := json.Unmarshal(data, &c); err != nil {
		return err
	}
	*m = c.pack()
	return nil
}

// AsError returns an error that says the message.
func (m Message) AsError() error { return messageError{m} }

type messageError struct{ message Message }

func (e messageError) Error() string    { return e.message.String() }
func (e messageError) Message() Message { return e.message }

// MessageOf returns what an error says. That is prose, unless the error has a method Message.
func MessageOf(err error) Message {
	type withMessage interface {
		error
		Message() Message
	}
	// An error that wraps the message in words of its own must not lose them.
	if inner, ok := errors.AsType[withMessage](err); ok && inner.Error() == err.Error() {
		return inner.Message()
	}
	return Prose(err.Error())
}
