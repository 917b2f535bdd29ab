package pages

import (
	"errors"
	"net/url"

	"quarry/internal/result"
	"quarry/internal/site/refusal"
	"quarry/internal/site/setting"
)

type conflictPage struct {
	Revision int64
	Files    []changedFile
	// Fields are the refused form's, to be sent again. They are nil for an upload.
	Fields url.Values
	Action string
	Back   string
}

// explainRefusedEdit answers with a page that asks, if someone else's change is in the way.
func (s *Server) explainRefusedEdit(v *visit, err error) error {
	conflict, isConflict := errors.AsType[*setting.ConflictError](err)
	if !isConflict {
		return inFormsWords(v, err)
	}
	files, readErr := s.readChanges(v, conflict.Files)
	if readErr != nil {
		return readErr
	}
	page := conflictPage{
		Revision: conflict.Revision,
		Files:    files,
		Action:   v.Request.URL.RequestURI(),
		Back:     "/problems/" + v.slug() + "/edit",
	}
	if v.Param("part") != "" {
		page.Back = page.Action
	}
	if v.Request.PostForm.Has("revision") {
		page.Fields = v.Request.PostForm
		page.Fields.Del("revision")
	}
	return s.showRefused(v, err, "edit-conflict", v.locale.Say("draft.conflict"), page)
}

// inFormsWords calls a field that is at fault by its label.
func inFormsWords(v *visit, err error) error {
	fault, isFault := errors.AsType[*result.FaultError](err)
	if !isFault || len(fault.Faults) > 1 {
		return err
	}
	id := "field." + fault.Faults[0].File
	label := v.locale.Say(id)
	if label == id {
		return err
	}
	return refusal.Invalid("bad_field", "Field", label, "Cause", fault.Faults[0].Message)
}
