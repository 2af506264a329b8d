package web_test

import (
	"context"
	"os"
	"os/exec"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

func newBrowser(t *testing.T) context.Context {
	t.Helper()
	chromium, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("CI") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skip("chromium is not installed")
	}
	profile := t.TempDir()
	options := []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(chromium), chromedp.UserDataDir(profile), chromedp.Env("HOME=" + profile), chromedp.WindowSize(1280, 900),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0),
	}
	for _, flag := range []string{
		"headless", "disable-gpu", "disable-quic", "no-first-run", "disable-background-networking", "disable-component-update", "disable-sync",
	} {
		options = append(options, chromedp.Flag(flag, true))
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.Context()), 2*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
	t.Cleanup(cancel)
	ctx, _ = chromedp.NewContext(ctx)
	t.Cleanup(func() { _ = chromedp.Cancel(ctx) }) // it waits, so that the profile can be removed
	return ctx
}

func (c *client) testInABrowser(t *testing.T) {
	type css = chromedp.CSS
	type step = chromedp.Action[chromedp.Void]
	ctx := newBrowser(t)
	check(t, chromedp.Do(ctx)) // it starts the browser, which must outlive each step's time limit
	console := chromedp.Console(ctx)
	do := func(what string, steps ...step) {
		t.Helper()
		if err := chromedp.Do(ctx, steps...); err != nil {
			t.Fatalf("%s: %v", what, err)
		}
	}
	load := func(what string, steps ...step) {
		t.Helper()
		ctx, cancel := context.WithTimeout(ctx, 30*time.Second)
		defer cancel()
		if _, err := chromedp.RunResponse(ctx, steps...); err != nil {
			t.Fatalf("%s: %v", what, err)
		}
	}
	holds := func(condition string) {
		t.Helper()
		do(condition, chromedp.Poll[chromedp.Void](condition, chromedp.WithPollingInterval(20*time.Millisecond)))
	}
	const fitsItsWidth = `document.documentElement.scrollWidth <= document.documentElement.clientWidth`

	c.site.DeferFrom(1)
	load("enter", chromedp.Navigate(c.entrance))
	holds(`!document.querySelector(".deferred, .problem") && document.querySelector("#archive dl") !== null`)
	holds(`location.search === "" && document.querySelector(".total").textContent === "$0.32"`)
	load("zoom", chromedp.Click(css(`.w1200 a[href$="name=Read&source=tool_result"] rect`)))
	holds(`document.querySelector(".flames").getBoundingClientRect().right < document.querySelector(".causes").getBoundingClientRect().left`)
	load("open an item", chromedp.Click(css(`.causes td a`)))
	holds(`document.querySelector("pre").textContent.includes("swordfish")`)

	// chromedp types the slash although the page has cancelled it.
	load("search by keyboard", chromedp.KeyEvent("/"+kb.Backspace+"cart slow"+kb.Enter))
	holds(`document.querySelectorAll(".match").length === 1`)
	load("go to the match by keyboard", chromedp.KeyEvent("j"+kb.Enter))
	holds(`document.getElementById("here").textContent.includes("Why is the cart slow?")`)
	const lastRequest = `.w380 a:last-of-type .column`
	holds(`document.querySelector("` + lastRequest + `")?.dispatchEvent(new PointerEvent("pointermove", {bubbles: true}))
		&& document.querySelector(".tooltip").textContent.includes("Cache rebuilt")`)
	do("click the chart", chromedp.Click(css(lastRequest)))
	holds(`document.getElementById("here").textContent.includes("Thanks")`)
	do("open nested subagents", chromedp.Click(css(`#agent-a1 .toggle`)), chromedp.Click(css(`#agent-a2 .toggle`)))
	holds(`document.getElementById("agent-a2").textContent.includes("quadratic") && location.search.includes("open=a1&open=a2")`)

	do("take a phone", chromedp.EmulateViewport(360, 740))
	holds(fitsItsWidth)
	for _, address := range []string{"/", "/sessions/bad", "/profile", "/questions/cost", "/sql"} {
		load(address, chromedp.Navigate(c.origin+address))
		holds(fitsItsWidth)
	}
	load("run SQL", chromedp.SendKeys(css("textarea"), "select 6 * 7"), chromedp.KeyEvent(kb.Enter, chromedp.KeyModifiers(chromedp.ModifierCtrl)))
	holds(`document.querySelector(".rows tbody td").textContent === "42"`)

	load("list", chromedp.Navigate(c.origin+"/sessions"))
	load("filter", chromedp.SendKeys(css(`select[name=model]`), "c"))
	holds(`location.search.includes("model=claude-opus-5-5")`)

	// A refusal by the content security policy would be here too.
	do("end the log", chromedp.Evaluate[chromedp.Void](`console.log("end")`))
	for message, err := range console {
		if err != nil || message.Text == "end" {
			break
		}
		t.Errorf("the console says: %s", message.Text)
	}
}
