package pynames_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/mlref/sklearn"
	"github.com/coursecheck/coursecheck/tools/internal/scaffold/pynames"
)

func known(name string) bool { return sklearn.Find(name) != nil }

func TestFollowsImportsAndVariablesAcrossCells(t *testing.T) {
	reader := pynames.NewReader(known)
	for _, cell := range []struct{ code, want string }{
		{"import numpy as np, pandas as pd\nimport matplotlib.pyplot as plt\n!pip install np.x", ""},
		{"from sklearn import metrics\nfrom sklearn.svm import (SVC as Machine,\n  NuSVC)\nfrom sklearn.tree import *", ""},
		{"rng = np.random.default_rng(1)  # np.sum\nx = rng.gamma(2, size=9); x.mean()",
			"numpy.random.default_rng numpy.random.Generator.gamma numpy.mean"},
		{"df = pd.DataFrame({'np.max': x})\ndf[df.a > 1].groupby('a').pivot_table().loc[0]",
			"pandas.DataFrame pandas.DataFrame.groupby pandas.DataFrame.pivot_table pandas.DataFrame.loc"},
		{"model = Machine().fit(x, y)\nprint(f\"{metrics.f1_score(y, model.predict(x)):.3f} np.min\")",
			"sklearn.svm.SVC sklearn.metrics.f1_score"},
		{"'''np.std\n'''\nplt.hist(x).max()\nDecisionTreeClassifier()\nparameter.dropna()",
			"sklearn.tree.DecisionTreeClassifier pandas.DataFrame.dropna"},
	} {
		if got := strings.Join(reader.Names(cell.code), " "); got != cell.want {
			t.Errorf("%s\ngot  %s\nwant %s", cell.code, got, cell.want)
		}
	}
}

func TestReadsTheKeywordsOfACall(t *testing.T) {
	reader := pynames.NewReader(known)
	reader.Names("from sklearn.svm import SVC\nSVC(1, kernel='a,b', class_weight=f(a=1, b=2), tol=1e-3,).fit(x, y=y)")
	const svc = "sklearn.svm.SVC"
	want := []pynames.Keyword{
		{Callee: svc, Name: "kernel", Source: "'a,b'"},
		{Callee: svc, Name: "class_weight", Source: "f(a=1,b=2)"},
		{Callee: svc, Name: "tol", Source: "1e-3"},
	}
	if got := reader.Keywords(); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func FuzzNames(f *testing.F) {
	f.Add("from a import (b as c)\nx = f'{np.a[1].b(}' \\\n'''")
	f.Fuzz(func(t *testing.T, code string) {
		for _, name := range pynames.NewReader(known).Names("import numpy as np\n" + code) {
			if name == "" {
				t.Error("a name is empty")
			}
		}
	})
}
