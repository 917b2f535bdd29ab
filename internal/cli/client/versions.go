package client

import (
	"context"
	"mime/multipart"
	"strconv"
	"time"

	"quarry/internal/web/wire"
)

// VersionPath is that of a version's page, and of the version beneath the API.
func VersionPath(v wire.UploadReceipt) string {
	return pathOf("problems", v.Slug, "versions", strconv.Itoa(v.Version))
}

// Upload streams the form that fill writes, and names the version that it makes.
func (c *Client) Upload(ctx context.Context, fill func(*multipart.Writer) error) (wire.UploadReceipt, error) {
	return postForm[wire.UploadReceipt](ctx, c, "/problems", fill)
}

// AwaitBuild returns a version once it is ready or has failed. Until then it calls onPoll with how it stands.
func (c *Client) AwaitBuild(
	ctx context.Context, v wire.UploadReceipt, onPoll func(wire.Version),
) (wire.Version, error) {
	version := wire.Version{UploadReceipt: v}
	for version.Status == wire.Building {
		onPoll(version)
		err := sleep(ctx, 200*time.Millisecond)
		if err != nil {
			return wire.Version{}, err
		}
		version, err = getPatiently[wire.Version](ctx, c, VersionPath(v))
		if err != nil {
			return wire.Version{}, err
		}
	}
	return version, nil
}

// Publish makes a version the current one. With a visibility of "", that stays as it was.
func (c *Client) Publish(ctx context.Context, v wire.UploadReceipt, visibility string) error {
	_, err := post[wire.ProblemSummary](ctx, c, VersionPath(v)+"/publish", wire.Publication{Visibility: visibility})
	return err
}
