package client

import (
	"context"
	"mime/multipart"
	"time"

	"quarry/internal/web/wire"
)

// ImportPath is that of an import's page, and of the import beneath the API.
func ImportPath(receipt wire.ImportReceipt) string { return pathOf("imports", receipt.ID) }

// Import streams the form that fill writes, and names the import that it starts.
func (c *Client) Import(ctx context.Context, fill func(*multipart.Writer) error) (wire.ImportReceipt, error) {
	return postForm[wire.ImportReceipt](ctx, c, "/imports", fill)
}

// AwaitImport returns an import once it is done. Until then it calls onPoll with how it stands.
func (c *Client) AwaitImport(
	ctx context.Context, receipt wire.ImportReceipt, onPoll func(wire.ImportCounts),
) (wire.Import, error) {
	for pause := 100 * time.Millisecond; ; pause = min(2*pause, time.Second) {
		brief, err := getPatiently[wire.Import](ctx, c, ImportPath(receipt)+"?brief=true")
		if err != nil {
			return wire.Import{}, err
		}
		if brief.Status == wire.ImportDone {
			return getPatiently[wire.Import](ctx, c, ImportPath(receipt))
		}
		onPoll(brief.Counts)
		if err := sleep(ctx, pause); err != nil {
			return wire.Import{}, err
		}
	}
}

// PublishImport publishes the problems that are ready. The visibility may be "".
func (c *Client) PublishImport(
	ctx context.Context, receipt wire.ImportReceipt, visibility string,
) (wire.Import, error) {
	return post[wire.Import](ctx, c, ImportPath(receipt)+"/publish", wire.ImportPublication{Visibility: visibility})
}
