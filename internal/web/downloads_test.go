package web_test

import (
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"net"
	"net/http"
	"strings"
	"syscall"
	"testing"

	"quarry/internal/base/blob"
	"quarry/internal/testenv"
	"quarry/internal/worker"
)

func TestADownloadOfADamagedFileNeverLooksWhole(t *testing.T) {
	large := make([]byte, 5<<19)
	testenv.Must(rand.NewChaCha8([32]byte{}).Read(large))(t)
	p := testenv.NewPlatform(t)
	p.AddPackage(t, "files", map[string]string{
		"problem.yaml":            "limits: {time_limit: 1}",
		"statement/problem.en.md": "![](small.png)",
		"statement/small.png":     "a picture",
		"attachments/empty.txt":   "",
		"attachments/large.bin":   string(large),
		"attachments/intact.bin":  string(large[1:]), // since a process keeps what has been downloaded
		"data/secret/1.in":        "1\n",
		"data/secret/1.ans":       "1\n",
	})
	p.StartWorker(t, worker.Config{})()
	admin, token := signIn(t, p, "admin"), testenv.Must(p.SignIn("admin", testenv.Password))(t).Token
	download := func(path string) (*http.Response, string, error) {
		request := testenv.Must(http.NewRequest(http.MethodGet, admin.site+path, nil))(t)
		request.Header.Set("Authorization", "Bearer "+token)
		response, err := admin.client.Do(request)
		testenv.Check(t, err)
		defer response.Body.Close()
		body, err := io.ReadAll(response.Body)
		return response, string(body), err
	}
	versions := []string{"/problems/files/versions/1", "/api/v1/problems/files/versions/1"}

	for _, version := range versions {
		for name, want := range map[string]string{"attachments/empty.txt": "", "attachments/intact.bin": string(large[1:])} {
			got, body, err := download(version + "/files/" + name) //nolint:bodyclose // download closes it
			if got.StatusCode != http.StatusOK || body != want || err != nil {
				t.Errorf("%s, intact: got status %d, %d bytes and %v", name, got.StatusCode, len(body), err)
			}
		}
	}

	p.Query(t, `DELETE FROM blob_chunks WHERE number = 2`)
	for _, version := range versions {
		for _, path := range []string{version + "/files/attachments/large.bin", version + "/export"} {
			_, body, err := download(path) //nolint:bodyclose // download closes it
			if !errors.Is(err, io.ErrUnexpectedEOF) {
				t.Errorf("%s, without its last chunk: got %d bytes and %v, want a cut connection", path, len(body), err)
			}
		}
	}

	// In HTTP/1.0, a connection that merely closed would end a whole file.
	conn := testenv.Must(net.Dial("tcp", strings.TrimPrefix(admin.site, "http://")))(t)
	defer conn.Close()
	testenv.Must(fmt.Fprintf(conn, "GET %s/export HTTP/1.0\r\nAuthorization: Bearer %s\r\n\r\n", versions[1], token))(t)
	if answer, err := io.ReadAll(conn); !errors.Is(err, syscall.ECONNRESET) {
		t.Errorf("in HTTP/1.0: got %d bytes and %v, want a connection that is reset", len(answer), err)
	}

	p.Query(t, `DELETE FROM blobs WHERE id = '`+string(blob.Sum([]byte("a picture")))+`'`)
	for _, version := range versions {
		got, _, err := download(version + "/files/small.png") //nolint:bodyclose // download closes it
		isCached := strings.Contains(got.Header.Get("Cache-Control"), "max-age")
		isFile := isCached || got.Header.Get("Content-Disposition") != ""
		if got.StatusCode != http.StatusInternalServerError || isFile || err != nil {
			t.Errorf("%s, missing: got status %d, %v and %v", version, got.StatusCode, got.Header, err)
		}
	}
}
