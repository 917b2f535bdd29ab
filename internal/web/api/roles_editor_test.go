package api_test

// draftRows are the part of the API's role matrix that is about a draft. The scene has none at first.
func draftRows() []accessRow {
	const draft, editors = "/problems/own/draft", "401 404 404 403 404 "
	return []accessRow{
		{"POST " + draft, nil, "401 403 403 403 403 201 409 409"},
		{"POST /problems/fresh/draft", object{"kind": "classic"}, "401 403 403 403 201 403 403 409"},
		{"GET " + draft, nil, editors + "200 200 200"},
		{"PATCH " + draft, object{"settings": object{"par": "9"}}, editors + "200 200 200"},
		{"POST " + draft + "/files", form{"files=a.txt": "a"}, editors + "200 200 200"},
		{"GET " + draft + "/files/data/secret/1.in", nil, editors + "200 200 200"},
		{"GET " + draft + "/preview?path=solution/solution.en.md", nil, editors + "200 200 200"},
		{"GET " + draft + "/export", nil, editors + "200 200 200"},
		{"GET " + draft + "/history", nil, editors + "200 200 200"},
		{"POST " + draft + "/restore", object{"to": 1}, editors + "200 200 200"},
		{"POST " + draft + "/runs", object{"input": "1"}, editors + "202 202 202"},
		{"GET " + draft + "/runs/1", nil, editors + "200 404 404"},
		{"POST " + draft + "/check", nil, editors + "202 202 202"},
		{"GET " + draft + "/review", nil, editors + "200 200 200"},
	}
}

// editorPageRows are the same for the pages.
func editorPageRows() []accessRow {
	const (
		own  = "/problems/own/"
		read = "in? 404 404 403 404 200 200 200"
		send = "401 404 404 403 404 303 303 303"
	)
	rows := []accessRow{
		{"GET /setting/own?slug=own", nil, "in? 403 403 403 204 200 200 200"},
		{"POST /setting/new", values("slug", "fresh", "kind", "classic"), "401 403 403 403 303 403 403 409"},
		{"POST " + own + "draft", values("from", "1"), "401 404 404 403 404 303 409 409"},
		{"GET " + own + "edit", nil, "in? 404 404 403 404 303 303 303"},
		{"POST " + own + "edit/file", values("path", "a.txt", "text", "a"), send},
		{"POST " + own + "draft/files", form{"files=b.txt": "b"}, send},
		{"GET " + own + "draft/files/data/secret/1.in", nil, read},
		{"GET " + own + "draft/export", nil, read},
		{"GET " + own + "draft/news", nil, "in? 404 404 403 404 204 200 200"},
	}
	for _, part := range []string{
		"settings", "statement", "write-up", "tests", "test?name=secret/1", "programs", "files", "file?path=a.txt", "history", "review",
	} {
		rows = append(rows, accessRow{"GET " + own + "edit/" + part, nil, read})
	}
	return rows
}
