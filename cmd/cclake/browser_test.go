package main

import (
	"encoding/json"
	"html"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"sync"
	"testing"

	"github.com/cclake/cclake/notebooks"
)

// probe shows the report in a desktop's and a phone's width, and writes down
// what the browser made of it.
const probe = `<link rel="icon" href="data:,">
<iframe src="/report" width="1000"></iframe><iframe src="/report" width="360"></iframe>
<script>
onload = () => document.body.textContent = JSON.stringify([frames[0], frames[1]].map(frame => {
  const page = frame.document, root = page.documentElement, all = selector => [...page.querySelectorAll(selector)];
  const charts = all("svg").filter(svg => svg.getBoundingClientRect().height > 0);
  return {
    studies: all("nav a").filter(link => page.querySelector(link.hash)).length,
    headlines: all("#overview dt").length,
    charts: charts.length,
    smallestScale: Math.min(...charts.map(svg => svg.getBoundingClientRect().width / svg.viewBox.baseVal.width)),
    overflow: root.scrollWidth - root.clientWidth,
    loaders: all("script, [src], [srcset], [href]:not([href^='#'], [href^='data:'])").length
      + frame.performance.getEntriesByType("resource").length,
  };
}));
</script>`

func (d demoHome) rendersInABrowser(t *testing.T) {
	t.Parallel()
	chromium := needProgram(t, "chromium")
	var mutex sync.Mutex
	var unexpected []string
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch r.URL.Path {
		case "/":
			w.Header().Set("Content-Type", "text/html")
			_, _ = w.Write([]byte(probe))
		case "/report":
			http.ServeFile(w, r, d.report)
		default:
			mutex.Lock()
			defer mutex.Unlock()
			unexpected = append(unexpected, r.URL.String())
		}
	}))
	defer server.Close()

	profile := t.TempDir()
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking",
		"--disable-component-update", "--disable-sync", "--user-data-dir=" + profile, "--dump-dom", server.URL,
	}
	if os.Geteuid() == 0 {
		args = slices.Insert(args, 0, "--no-sandbox")
	}
	cmd := exec.CommandContext(t.Context(), chromium, args...)
	cmd.Env = []string{"HOME=" + profile, "PATH=" + os.Getenv("PATH")}
	dom, err := cmd.Output()
	if err != nil {
		t.Fatal(err)
	}
	server.Close()

	var views []struct {
		Studies, Headlines, Charts, Overflow, Loaders int
		SmallestScale                                 float64
	}
	findings := html.UnescapeString(regexp.MustCompile(`\[\{.*\}\]`).FindString(string(dom)))
	if err := json.Unmarshal([]byte(findings), &views); err != nil || len(views) != 2 {
		t.Fatalf("%v in %s", err, dom)
	}
	for _, v := range views {
		if v.Studies != len(notebooks.Names) || v.Headlines < 3 || v.Charts != 11 || v.SmallestScale < 0.9 || v.Overflow > 0 || v.Loaders > 0 {
			t.Errorf("want every study, headline and chart, legible, with no overflow and nothing to load: %+v", v)
		}
	}
	if len(unexpected) > 0 {
		t.Errorf("the page requested %v", unexpected)
	}
}
