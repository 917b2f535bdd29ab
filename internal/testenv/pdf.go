package testenv

import (
	"fmt"
	"strings"
)

// PDF has a page of 400 by 200 points for each drawing, which is in PDF's own operators. The font /F is Helvetica,
// and is not embedded.
func PDF(drawings ...string) string {
	objects := []string{
		"<< /Type /Catalog /Pages 2 0 R >>",
		"", // the list of pages
		"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
	}
	var pages []string
	for _, drawing := range drawings {
		objects = append(objects, fmt.Sprintf("<< /Length %d >>\nstream\n%s\nendstream", len(drawing), drawing))
		objects = append(objects, fmt.Sprintf("<< /Type /Page /Parent 2 0 R /MediaBox [0 0 400 200] /Contents %d 0 R "+
			"/Resources << /Font << /F 3 0 R >> >> >>", len(objects)))
		pages = append(pages, fmt.Sprintf("%d 0 R", len(objects)))
	}
	objects[1] = fmt.Sprintf("<< /Type /Pages /Kids [%s] /Count %d >>", strings.Join(pages, " "), len(pages))

	var file, offsets strings.Builder
	file.WriteString("%PDF-1.4\n")
	for i, object := range objects {
		fmt.Fprintf(&offsets, "%010d 00000 n \n", file.Len())
		fmt.Fprintf(&file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	const end = "xref\n0 %d\n0000000000 65535 f \n%strailer\n<< /Size %[1]d /Root 1 0 R >>\nstartxref\n%[3]d\n%%%%EOF\n"
	return file.String() + fmt.Sprintf(end, len(objects)+1, offsets.String(), file.Len())
}
