package statement

import (
	"fmt"
	"html"
	"time"

	"quarry/internal/base/i18n"
	"quarry/internal/base/unit"
	"quarry/internal/problem"
)

// The limits on one document. A real statement takes a few milliseconds.
const (
	renderTime  = 5 * time.Second
	previewTime = 2 * time.Second
	maxHTML     = 4 * unit.MiB
	maxNesting  = 100
	maxWarnings = 50
)

// passedLimit is a panic's value. The Markdown library calls our parsers, and gives them no other way to stop it.
type passedLimit struct{ cause i18n.Message }

func giveUp(cause i18n.Message) { panic(passedLimit{cause: cause}) }

// withinLimits returns a cause if render gave up. It does so for any other panic too, since a version that could
// not be rendered would otherwise keep the site from starting.
func withinLimits(render func() string) (page string, cause i18n.Message) {
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case passedLimit:
			cause = failure.cause
		default:
			cause = i18n.Say("statement.renderer_failed", "cause", fmt.Sprint(failure))
		}
	}()
	return render(), i18n.Message{}
}

func (r *renderer) checkTime() {
	if r.ctx.Err() != nil {
		giveUp(i18n.Say("statement.too_slow"))
	}
}

func checkSize(bytes int) {
	if unit.Bytes(bytes) > maxHTML {
		giveUp(i18n.Say("statement.too_large", "limit", maxHTML))
	}
}

func checkNesting(depth int) {
	if depth > maxNesting {
		giveUp(i18n.Say("statement.too_deep", "limit", maxNesting))
	}
}

// asWritten is the HTML of a document that has not been rendered.
func asWritten(doc problem.Document) string {
	if doc.Text == "" {
		return ""
	}
	return wrap(`pre class="as-written"`, html.EscapeString(doc.Text))
}

// warnings keeps each once, in order. The zero value is empty.
type warnings struct {
	given []i18n.Message
	seen  map[i18n.Message]bool
}

func (r *renderer) warn(message i18n.Message) {
	r.checkTime()
	w := &r.warnings
	if w.seen[message] {
		return
	}
	if w.seen == nil {
		w.seen = map[i18n.Message]bool{}
	}
	w.seen[message] = true
	if len(w.given) < maxWarnings {
		w.given = append(w.given, message)
	}
}

func (w *warnings) list() []i18n.Message {
	if others := len(w.seen) - len(w.given); others > 0 {
		return append(w.given, i18n.Say("result.and_more", "count", others))
	}
	return w.given
}
