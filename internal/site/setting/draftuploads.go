package setting

import (
	"context"

	"quarry/internal/base/blob"
	"quarry/internal/importer"
	"quarry/internal/site/refusal"
)

// DraftForm sends files to a draft: tests, to a place; an input or an answer, for a test; or images or other files,
// to a folder.
var DraftForm = Form{
	Texts:    []string{"revision", "place", "test", "folder", "replace"},
	Files:    []string{"tests", "input", "answer", "images", "files"},
	Unopened: []string{"input", "answer", "images", "files"},
}

// FinishDraftUpload is EditDraft for files.
func (s *Service) FinishDraftUpload(ctx context.Context, slug string, u *Upload) (Saved, error) {
	revision, err := u.number("revision")
	if err != nil {
		return Saved{}, err
	}
	edit, err := u.draftEdit()
	if err != nil {
		return Saved{}, refuseBadPackage(err)
	}
	return s.editDraft(ctx, u.actor, slug, u.scratch, int64(revision), edit)
}

func (u *Upload) draftEdit() (importer.Edit, error) {
	trees, err := u.trees()
	if err != nil {
		return importer.Edit{}, err
	}
	var edit importer.Edit
	replace := u.texts["replace"] == "true"
	switch {
	case len(trees) == 0:
		return edit, refusal.Invalid("no_file_chosen")
	case len(trees["input"]) > 1 || len(trees["answer"]) > 1 || trees["images"] != nil && trees["files"] != nil:
		return edit, refusal.Invalid("too_many_files_chosen")
	case trees["images"] != nil:
		edit.Send = &importer.SentFiles{Files: trees["images"], Folder: u.texts["folder"], AreImages: true}
	case trees["files"] != nil:
		edit.Send = &importer.SentFiles{Files: trees["files"], Folder: u.texts["folder"], Replace: replace}
	}
	if trees["tests"] != nil {
		edit.Tests.Send = &importer.SentTests{Files: trees["tests"], Place: importer.SecretPlace, Replace: replace}
		if place := u.texts["place"]; place != "" {
			edit.Tests.Send.Place = place
		}
	}
	if trees["input"] != nil || trees["answer"] != nil {
		edit.Tests.Change = []importer.TestChange{{
			Name:       u.texts["test"],
			InputFile:  onlyFile(trees["input"]),
			AnswerFile: onlyFile(trees["answer"]),
		}}
	}
	return edit, nil
}

// onlyFile is "" for a tree that has none.
func onlyFile(tree blob.Tree) (id blob.ID) {
	for _, id = range tree {
		break
	}
	return id
}
