package client

import (
	"context"
	"errors"
	"io"
	"mime/multipart"
	"net/http"
)

// postForm sends a form as it is written, just once.
func postForm[T any](ctx context.Context, c *Client, path string, fill func(*multipart.Writer) error) (T, error) {
	body, pipe := io.Pipe()
	form := multipart.NewWriter(pipe)
	filled := make(chan error, 1)
	go func() {
		err := fillAndClose(form, fill)
		filled <- err
		pipe.CloseWithError(err)
	}()

	r := request{
		method: http.MethodPost,
		path:   path,
		header: http.Header{"Content-Type": {form.FormDataContentType()}},
	}
	var answer, none T
	sendErr := c.exchange(ctx, r, body, &answer)
	body.Close()
	fillErr := <-filled
	// A file that cannot be read breaks the request, which is then not the network's fault.
	if fillErr != nil && errors.Is(sendErr, fillErr) && !errors.Is(fillErr, io.ErrClosedPipe) {
		return none, fillErr
	}
	if sendErr != nil {
		return none, sendErr
	}
	return answer, nil
}

func fillAndClose(form *multipart.Writer, fill func(*multipart.Writer) error) error {
	if err := fill(form); err != nil {
		return err
	}
	return form.Close()
}
