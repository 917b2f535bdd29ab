package api_test

import "testing"

func TestAnAnnouncementIsWithdrawnFromListsAndStreams(t *testing.T) {
	s := newSite(t, "a", "b")
	s.contest("r", "icpc", nil, "a b")
	ann, bob, outsider := s.entrant("ann", "r"), s.entrant("bob", "r"), s.entrant("cy")
	question := "/contests/r/messages/" + ann.do("POST /contests/r/messages", object{"text": "Why?"}).pick("id")
	announcement := "/contests/r/messages/" + s.admin.do("POST /contests/r/messages", object{"problem": "b", "text": "Oops"}).pick("id")
	bob.get("/contests/r/messages").has("items: problem label", "b B")
	s.admin.get("/contests/r/messages?unanswered=true").has("items: question", "Why?")
	s.admin.do("PUT "+question, object{"answer": "So.", "public": true})
	s.admin.get("/contests/r/messages?unanswered=true").has("items: question", "")

	anns, bobs, outsiders := s.watch(ann), s.watch(bob), s.watch(outsider)
	s.admin.do("DELETE "+announcement, nil)
	anns.gets("withdrawn")
	bobs.gets("withdrawn")
	s.admin.get("/audit").has("items.0.text items.0.changes.0.new", "Withdrew an announcement in r Oops")
	s.admin.refused("404 no_message", "DELETE "+announcement, nil)
	s.admin.refused("409 not_an_announcement", "DELETE "+question, nil)

	// An answer that is made private is withdrawn from all but its asker.
	s.admin.do("PUT "+question, object{"answer": "Hush."})
	anns.gets("Why?Hush.")
	bobs.gets("withdrawn")
	bob.get("/contests/r/messages").has("items: id", "")
	s.admin.do("PATCH /contests/r", object{"title": "New"})
	outsiders.gets("rules")
}
