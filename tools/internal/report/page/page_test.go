package page_test

import (
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/tools/internal/report/page"
)

func TestRender(t *testing.T) {
	kind := page.New(`{{define "style"}}.own { color: red; }{{end}}<p>{{.}}</p><b>{{inline .}}</b>{{markdown .}}`, nil)
	html, err := kind.Render("A <title>", "*a* <script>")
	if err != nil {
		t.Fatal(err)
	}
	for _, want := range []string{"A &lt;title&gt;", "--paper", ".own {", "<p>*a* &lt;script&gt;</p>", "<b><em>a</em>", "<p><em>a</em>"} {
		if !strings.Contains(string(html), want) {
			t.Errorf("the page lacks %q", want)
		}
	}
	if strings.Contains(string(html), "<script") {
		t.Error("text became markup")
	}
}
