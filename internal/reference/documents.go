package reference

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"quarry/internal/base/blob"
	"quarry/internal/base/i18n"
	"quarry/internal/problem"
	"quarry/internal/problem/statement"
	"quarry/internal/reference/pdf"
)

// No PDF is begun once a problem's have had this many pages, or taken this long.
const (
	maxDrawnPages  = 200
	maxDrawingTime = 2 * time.Minute
)

// addDownloads stores the attachments, and the PDFs of the statement and the write-up.
func (b *builder) addDownloads(context.Context) error {
	for _, documents := range []*problem.Documents{&b.built.Statement, &b.built.WriteUp} {
		documents.Files = map[string]blob.ID{}
		for _, doc := range documents.ByLanguage {
			if doc.PDF == "" {
				continue
			}
			if err := b.keepFile(documents, doc.PDF); err != nil {
				return err
			}
		}
	}
	for _, name := range b.Attachments {
		if err := b.keepFile(&b.built.Statement, problem.AttachmentsFolder+name); err != nil {
			return err
		}
	}
	return nil
}

// keepFile stores one of the files in a document's folder, so that it is served.
func (b *builder) keepFile(documents *problem.Documents, name string) error {
	id, err := CopyFile(b.slot.Data, b.FS, documents.Paths[name])
	if err != nil {
		return b.faults.Absorb(err)
	}
	if earlier := documents.Files[name]; earlier != "" && earlier != id {
		b.faults.Add(documents.Paths[name], i18n.Say("reference.file_name_taken", "name", name))
	}
	documents.Files[name] = id
	return nil
}

// renderDocuments comes after the samples, which a statement need not repeat. It keeps only the files that a text
// shows, since a statement's folder often holds the solution's slides too.
func (b *builder) renderDocuments(ctx context.Context) error {
	if err := b.renderLanguages(ctx, &b.built.Statement, b.built.Samples); err != nil {
		return err
	}
	return b.renderLanguages(ctx, &b.built.WriteUp, nil)
}

// documentsBuilder renders one text in each of its languages.
type documentsBuilder struct {
	*builder
	documents *problem.Documents
	around    statement.Surroundings
	// pictures has the pages of the PDFs that have been drawn, by name.
	pictures map[string]blob.ID
	// readErr is the first failure of ours to read a file that a text includes.
	readErr error
}

func (b *builder) renderLanguages(ctx context.Context, documents *problem.Documents, samples []problem.Sample) error {
	d := &documentsBuilder{builder: b, documents: documents, pictures: map[string]blob.ID{}}
	d.around = statement.Surroundings{
		Names:    slices.Collect(maps.Keys(documents.Paths)),
		ReadText: d.readIncluded,
		Pages:    map[string][]statement.Picture{},
		Samples:  samples,
	}
	documents.HTML = map[string]string{}
	for _, language := range slices.Sorted(maps.Keys(documents.ByLanguage)) {
		rendering, err := d.render(ctx, documents.ByLanguage[language])
		if err != nil {
			return err
		}
		documents.HTML[language] = rendering.HTML
		for _, warning := range rendering.Warnings {
			b.warnings.Add(documents.TextPaths[language], warning)
		}
		if err := d.keepShownFiles(rendering.Files); err != nil {
			return err
		}
	}
	return nil
}

func (d *documentsBuilder) readIncluded(name string) (text string, ok bool) {
	text, err := d.ReadText(d.documents.Paths[name])
	if err != nil && !isFault(err) && d.readErr == nil {
		d.readErr = err
	}
	return text, err == nil
}

// render does so a second time if the first has found PDFs to draw.
func (d *documentsBuilder) render(ctx context.Context, doc problem.Document) (statement.Rendering, error) {
	rendering := statement.Render(ctx, doc, d.around)
	for _, name := range rendering.Undrawn {
		if err := d.draw(ctx, name); err != nil {
			return statement.Rendering{}, err
		}
	}
	if len(rendering.Undrawn) > 0 {
		rendering = statement.Render(ctx, doc, d.around)
	}
	return rendering, errors.Join(d.readErr, ctx.Err())
}

func (d *documentsBuilder) keepShownFiles(names []string) error {
	for _, name := range names {
		if id, isPicture := d.pictures[name]; isPicture {
			d.documents.Files[name] = id
		} else if err := d.keepFile(d.documents, name); err != nil {
			return err
		}
	}
	return nil
}

// draw tries each PDF once, and warns of one that stays a link.
func (d *documentsBuilder) draw(ctx context.Context, name string) error {
	if _, tried := d.around.Pages[name]; tried {
		return nil
	}
	d.around.Pages[name] = nil
	path := d.documents.Paths[name]
	drawing, err := d.drawPDF(ctx, path)
	if failure, ok := errors.AsType[*pdf.Error](err); ok {
		d.warnings.Add(path, i18n.Say("statement.pdf_not_drawn", "cause", failure.Cause))
		return nil
	}
	if isFault(err) { // It is too large, which keepFile reports.
		return nil
	}
	if err != nil {
		return fmt.Errorf("draw %s: %w", path, err)
	}
	for _, warning := range drawing.Warnings {
		d.warnings.Add(path, warning)
	}
	for i, page := range drawing.Pages {
		picture := statement.Picture{Name: problem.PictureName(name, i+1), Width: page.Width}
		d.pictures[picture.Name], err = d.slot.Data.PutText(string(page.PNG))
		if err != nil {
			return err
		}
		d.around.Pages[name] = append(d.around.Pages[name], picture)
	}
	return nil
}

func (b *builder) drawPDF(ctx context.Context, path string) (pdf.Drawing, error) {
	if b.drawnPages >= maxDrawnPages || b.drawingTime >= maxDrawingTime {
		cause := i18n.Say("statement.too_many_pdfs", "pages", maxDrawnPages, "time", maxDrawingTime)
		return pdf.Drawing{}, &pdf.Error{Cause: cause}
	}
	content, err := readWithin(b.FS, path, maxDocumentFile)
	if err != nil {
		return pdf.Drawing{}, err
	}
	b.progress(0, 1, i18n.Say("statement.drawing_pdf", "name", path))
	b.slot.GiveWay()
	start := time.Now()
	drawing, err := pdf.Draw(ctx, b.slot.Box, content)
	b.drawingTime += time.Since(start)
	b.drawnPages += len(drawing.Pages)
	return drawing, err
}
