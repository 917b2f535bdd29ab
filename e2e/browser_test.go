package e2e

import (
	"context"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/chromedp"

	"quarry/internal/testenv"
)

type step = chromedp.Action[chromedp.Void]

// browser is a real Chromium. Anything in its console fails the test.
type browser struct {
	t    *testing.T
	ctx  context.Context
	site string
}

func newBrowser(t *testing.T, site string) browser {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU, chromedp.WindowSize(1280, 900), chromedp.WSURLReadTimeout(time.Minute),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("accept-lang", "en"))
	ctx, stopBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(ctx)
	var listener sync.WaitGroup
	t.Cleanup(func() {
		closeTab()
		stopBrowser()
		listener.Wait()
	})
	testenv.Check(t, chromedp.Do(ctx))
	messages := chromedp.Console(ctx)
	listener.Go(func() {
		for message, err := range messages {
			if err == nil {
				t.Errorf("the console has: %s", message.Text)
			}
		}
	})
	return browser{t, ctx, site}
}

func (b browser) do(actions ...step) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, 3*time.Minute)
	defer cancel()
	testenv.Check(b.t, chromedp.Do(ctx, actions...))
}

func (b browser) open(path string) { b.do(chromedp.Navigate(b.site + path)) }

// text waits for an element, through any reloads of the page.
func (b browser) text(selector string) (text string) {
	b.t.Helper()
	testenv.Eventually(b.t, selector, func() bool {
		text, _ = chromedp.Run(b.ctx, chromedp.Evaluate[string]("document.readyState == 'complete' && document.querySelector(`"+selector+"`)?.innerText || ''"))
		return text != ""
	})
	return text
}

func (b browser) register(username string) {
	b.open("/register")
	b.do(chromedp.SendKeys("[name=username]", username), chromedp.SendKeys("[name=password]", testenv.Password), chromedp.Click("main button"))
	b.text(`a[href="/account"]`)
}

// submit returns the verdict as the page words it.
func (b browser) submit(slug, language string, fill step) string {
	b.open("/problems/" + slug)
	b.do(chromedp.SetValue("select[name=language]", language), fill, chromedp.Click("#submit button"))
	return b.text("#verdict")
}

func paste(source string) step { return chromedp.SetValue("textarea", source) }

// screenshot is kept only if QUARRY_TEST_SCREENSHOTS names a folder.
func (b browser) screenshot(name string) {
	if dir := os.Getenv("QUARRY_TEST_SCREENSHOTS"); dir != "" {
		png := testenv.Must(chromedp.Run(b.ctx, chromedp.FullScreenshot(100)))(b.t)
		testenv.Check(b.t, os.WriteFile(filepath.Join(dir, name+".png"), png, 0o644))
	}
}
