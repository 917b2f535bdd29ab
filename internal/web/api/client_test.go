package api_test

import (
	"archive/zip"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"mime/multipart"
	"strconv"
	"strings"

	"quarry/internal/testenv"
)

// tb is what a test and one case of a property have in common.
type tb interface {
	Helper()
	Errorf(format string, args ...any)
	Fatalf(format string, args ...any)
}

func check(t tb, err error) {
	t.Helper()
	if err != nil {
		t.Fatalf("%v", err)
	}
}

type object = map[string]any

// form is a multipart body. A key such as "package=a.zip" is a file with that name.
type form map[string]string

// user calls the API. A route is a method and a path, such as "GET /me".
type user struct {
	testenv.Client
	t    tb
	id   int64
	name string
}

func (u user) send(route string, body any) reply {
	u.t.Helper()
	var content bytes.Buffer
	kind := "application/json"
	if fields, ok := body.(form); ok {
		parts := multipart.NewWriter(&content)
		for key, value := range fields {
			if field, name, isFile := strings.Cut(key, "="); isFile {
				part, _ := parts.CreateFormFile(field, name) // a buffer takes everything
				_, _ = io.WriteString(part, value)
			} else {
				_ = parts.WriteField(key, value)
			}
		}
		kind, _ = parts.FormDataContentType(), parts.Close()
	} else if body != nil {
		check(u.t, json.NewEncoder(&content).Encode(body))
	}
	method, path, _ := strings.Cut(route, " ")
	got, err := u.Do(method, path, content.Bytes(), "Content-Type", kind)
	check(u.t, err)
	return reply{got, u.t, u.name + ": " + route}
}

// do ends the test unless the request succeeds.
func (u user) do(route string, body any) reply {
	u.t.Helper()
	r := u.send(route, body)
	if r.Status >= 300 {
		u.t.Fatalf("%s: got %d %s", r.request, r.Status, r.Body)
	}
	return r
}

func (u user) get(path string) reply {
	u.t.Helper()
	return u.do("GET "+path, nil)
}

// refused takes a status and a code, such as "403 ended".
func (u user) refused(want, route string, body any) reply {
	u.t.Helper()
	r := u.send(route, body)
	if got := fmt.Sprint(r.Status, " ", r.pick("code")); got != want {
		u.t.Errorf("%s: got %s, want %s: %.300s", r.request, got, want, r.Body)
	}
	return r
}

type reply struct {
	testenv.Reply
	t       tb
	request string
}

// pick gives some fields of a JSON body as text. Paths are separated by spaces and their steps by
// dots, and "items: a b" picks from each item of a list. What is absent is "-".
func (r reply) pick(paths string) string {
	var body any
	decoder := json.NewDecoder(bytes.NewReader(r.Body))
	decoder.UseNumber()
	_ = decoder.Decode(&body) // then everything is absent
	list, paths, isList := strings.Cut(paths, ": ")
	if !isList {
		return fields(body, list)
	}
	items, ok := walk(body, list).([]any)
	if !ok {
		return "-"
	}
	rows := make([]string, len(items))
	for i, item := range items {
		rows[i] = fields(item, paths)
	}
	return strings.Join(rows, "; ")
}

func fields(value any, paths string) string {
	texts := strings.Fields(paths)
	for i, path := range texts {
		texts[i] = "-"
		if found := walk(value, path); found != nil {
			texts[i] = fmt.Sprint(found)
		}
	}
	return strings.Join(texts, " ")
}

func walk(value any, path string) any {
	for step := range strings.SplitSeq(path, ".") {
		list, _ := value.([]any)
		if i, err := strconv.Atoi(step); err == nil && i < len(list) {
			value = list[i]
		} else {
			fields, _ := value.(object)
			value = fields[step]
		}
	}
	return value
}

func (r reply) has(paths, want string) reply {
	r.t.Helper()
	if got := r.pick(paths); got != want {
		r.t.Errorf("%s: %s\n got %s\nwant %s\n  in %.1500s", r.request, paths, got, want, r.Body)
	}
	return r
}

func (r reply) mentions(texts ...string) reply {
	r.t.Helper()
	for _, text := range texts {
		if !bytes.Contains(r.Body, []byte(text)) {
			r.t.Errorf("%s: no %q in %.1500s", r.request, text, r.Body)
		}
	}
	return r
}

func (r reply) hides(texts ...string) reply {
	r.t.Helper()
	for _, text := range texts {
		if bytes.Contains(r.Body, []byte(text)) {
			r.t.Errorf("%s: %q is in %.1500s", r.request, text, r.Body)
		}
	}
	return r
}

func (r reply) unzip() map[string]string {
	r.t.Helper()
	archive, err := zip.NewReader(bytes.NewReader(r.Body), int64(len(r.Body)))
	check(r.t, err)
	files := map[string]string{}
	for _, f := range archive.File {
		in, err := f.Open()
		check(r.t, err)
		content, err := io.ReadAll(in)
		check(r.t, err)
		files[f.Name] = string(content)
	}
	return files
}
