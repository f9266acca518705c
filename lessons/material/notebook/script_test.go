package notebook_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/lessons/material/notebook"
)

func outline(n *notebook.Notebook) string {
	var cells []string
	for _, c := range n.Cells {
		cells = append(cells, fmt.Sprint(c.Kind, "@", c.Source.LineAt(0), c.Tags, strings.TrimSpace(c.Source.String())))
	}
	return n.Language + strings.Join(cells, "|")
}

func TestTextForms(t *testing.T) {
	for _, c := range []struct{ extension, text, want string }{
		{".py", "# ---\n# jupyter: x\n# ---\n\n# %% [markdown]\n# Some 0.5\n# %% tags=[\"parameters\"]\nk = 3\n# %time k\n",
			"markdown@6 []Some 0.5|code@8 [parameters]k = 3\n%time k"},
		{".py", "import os\r\n#%%\r\nos\r\n", "code@1 []import os|code@3 []os"},
		{".md", "---\ntitle: a\n---\nText\n```{code-cell} ipython3\n:tags: [raises-exception]\n1/0\n```\n```python\nnot run\n```\n",
			"markdown@4 []Text|code@7 [raises-exception]1/0|markdown@9 []```python\nnot run\n```"},
		{".md", "````{code-cell}\n---\ntags:\n  - parameters\n---\ns = '''\n```\n'''\n````\n", "code@6 [parameters]s = '''\n```\n'''"},
		{".qmd", "```{python}\n#| eval: false\nslow()\n```\n", "code@3 [skip-execution]slow()"},
		{".qmd", "```{r}\nx <- 1\n```\n", "rcode@2 []x <- 1"},
	} {
		n, err := notebook.ParseText(c.extension, []byte(c.text))
		if err != nil {
			t.Errorf("%q: %v", c.text, err)
		} else if got := outline(n); got != c.want {
			t.Errorf("%q:\ngot  %q\nwant %q", c.text, got, c.want)
		}
	}
}

func TestAPlainScriptOrPageIsNoNotebook(t *testing.T) {
	for extension, text := range map[string]string{".py": "print(1)\n", ".md": "````\n```{python}\n1\n```\n````\n"} {
		if _, err := notebook.ParseText(extension, []byte(text)); !errors.Is(err, notebook.ErrNoCells) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestMetadataAndNaN(t *testing.T) {
	n, err := notebook.Parse([]byte(`{"cells": [{"cell_type": "code", "source": "\"NaN\"",
		"metadata": {"tags": ["parameters"], "best": -Infinity}, "outputs": [{"data": {"application/json": [NaN]}}]}],
		"metadata": {"kernelspec": {"language": "R"}}}`))
	if err != nil || outline(n) != `rcode@1 [parameters]"NaN"` {
		t.Errorf("got %v, %v", n, err)
	}
}

func FuzzParseText(f *testing.F) {
	f.Add("---\n---\n```{code-cell}\n:tags: [a]\n# %% [md]\n+++\n```")
	f.Fuzz(func(t *testing.T, text string) {
		for _, extension := range []string{".py", ".md"} {
			if n, err := notebook.ParseText(extension, []byte(text)); err == nil && n.Cells[len(n.Cells)-1].Number != len(n.Cells) {
				t.Error("the cells are not numbered in order")
			}
		}
	})
}
