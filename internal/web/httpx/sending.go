package httpx

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"net/http"
	"slices"

	"github.com/gin-gonic/gin"
)

// The fields that every form of the pages begins with.
const (
	tokenField  = "csrf"
	formIDField = "form_id"
)

// Sending is what tells one sending of a page's form from another.
type Sending struct {
	Token  string
	ID     string // or ""
	Digest []byte // of its fields and files
}

// SendingOf takes a parsed form.
func SendingOf(r *http.Request) (Sending, error) {
	digest := sha256.New()
	fmt.Fprintln(digest, r.PostForm.Encode())
	if r.MultipartForm != nil {
		for _, field := range slices.Sorted(maps.Keys(r.MultipartForm.File)) {
			for _, header := range r.MultipartForm.File[field] {
				content, err := readFormFile(header)
				if err != nil {
					return Sending{}, err
				}
				fmt.Fprintf(digest, "%q %q %x\n", field, header.Filename, sha256.Sum256(content))
			}
		}
	}
	return Sending{Token: r.PostFormValue(tokenField), ID: r.PostFormValue(formIDField), Digest: digest.Sum(nil)}, nil
}

// AllowLongWait is for a request that may have to wait for the slowest of forms.
func AllowLongWait(c *gin.Context) { extendDeadline(c, transferTime) }
