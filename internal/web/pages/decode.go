package pages

import (
	"errors"
	"net/http"

	"quarry/internal/base/textenc"
	"quarry/internal/site/refusal"
	"quarry/internal/web/httpx"
)

// decodedFile is what browser/src/sourcefile.ts reads.
type decodedFile struct {
	Text string `json:"text"`
	// Encoding is the one that was used, or "" if the file was Unicode.
	Encoding string `json:"encoding"`
	// Choices are the encodings to offer in its place.
	Choices []string `json:"choices"`
}

// decodeFile gives the editor the text of a file that was chosen or dropped, so that the editor reads
// it just as the judge would. It keeps nothing, and is open to strangers because the editor is.
func decodeFile(v *visit) error {
	raw, err := httpx.FormFile(v.Request, "file")
	if err != nil {
		return err
	}
	text, used, err := textenc.DecodeAs(raw, v.PostForm("encoding"))
	if errors.Is(err, textenc.ErrUnknownEncoding) {
		return refusal.Invalid("unknown_encoding")
	}
	if err != nil {
		return err
	}
	v.JSON(http.StatusOK, decodedFile{Text: text, Encoding: used, Choices: textenc.Choices})
	return nil
}
