package e2e

import (
	"encoding/base64"
	"testing"

	"quarry/internal/base/i18n"
	"quarry/internal/testenv"
)

const fileInput = "#send [type=file]"

// drop lets a file fall on the editor.
func (b browser) drop(name, content string) {
	b.t.Helper()
	b.until(`const dataTransfer = new DataTransfer;
		dataTransfer.items.add(new File([Uint8Array.from(atob(%s), c => c.charCodeAt(0))], %s));
		const event = new DragEvent('drop', {dataTransfer, bubbles: true, cancelable: true});
		return !document.querySelector('.cm-content').dispatchEvent(event)`,
		base64.StdEncoding.EncodeToString([]byte(content)), name)
}

func (b browser) chooseEncoding(name string) {
	b.t.Helper()
	b.until(`const e = document.querySelector('#encoding select');
		e.value = %s; return e.dispatchEvent(new Event('change', {bubbles: true}))`, name)
}

// wantEncoding waits for the page to name an encoding or, given "", to name none.
func (b browser) wantEncoding(name string) {
	b.t.Helper()
	b.until(`const e = document.querySelector('#encoding select');
		return (e.checkVisibility() ? e.value : '') == %s`, name)
}

// interceptDecoding runs a statement before each request to decode a file, until the page is left.
func (b browser) interceptDecoding(statement string) {
	b.t.Helper()
	b.until(`window.realFetch ??= fetch;
		window.fetch = async (url, options) => { if (url == '/decode') { ` + statement + ` } return realFetch(url, options) };
		return true`)
}

func TestTheSiteDecodesFilesForTheEditor(t *testing.T) {
	_, stranger := up(t, t.TempDir(), "--workers", "1")
	b := newBrowser(t, setup{name: "files", site: stranger.Site, locale: i18n.English})
	b.open("/problems/ring?language=python")

	// A stranger's file is decoded too, and its name chooses the language.
	b.attach(fileInput, testenv.File(t, "a.cc", "// \xc4\xe3\xba\xc3\r\nint main() {}\r\n"))
	b.want(".cm-content", "// 你好 int main")
	b.wantEncoding("gbk")
	b.until("return document.querySelector('#send [name=language]').value == 'cpp'")

	b.drop("b.cpp", "\xff\xfe/\x00/\x00\x16\x4e\x4c\x75")
	b.want(".cm-content", "//世界")
	b.wantEncoding("")

	// These Western names are valid GBK too, so only the user can tell.
	b.drop("c.cpp", "// J\xf6rg M\xfcller\n")
	b.wantEncoding("gbk")
	b.chooseEncoding("windows-1252")
	b.want(".cm-content", "// Jörg Müller")
	b.wantEncoding("windows-1252")
	b.look("encoding")
	b.resize(true)
	b.look("encoding-phone")
	b.resize(false)

	// Neither a refusal nor a lost connection touches the draft.
	b.interceptDecoding("options.body.set('encoding', 'klingon')")
	b.refusals.Add(1)
	b.chooseEncoding("big5")
	b.want("#trouble", "error.unknown_encoding")
	b.wantEncoding("windows-1252")
	b.interceptDecoding("throw new TypeError('offline')")
	b.drop("d.py", "print('lost')\n")
	b.want("#trouble", "editor.not_opened")
	b.look("not-opened")
	b.open("/problems/ring")
	b.want(".cm-content", "// Jörg Müller")

	// Submitting while a file is on its way sends that file. The draft would not compile.
	b.follow("#buttons .button")
	b.enter("opener", testenv.Password)
	b.interceptDecoding("await new Promise(done => setTimeout(done, 1000))")
	b.drop("e.py", "print('wrong')\n")
	b.send("#submit")
	b.wantVerdict(b.text("#verdict"), "wrong_answer")
}
