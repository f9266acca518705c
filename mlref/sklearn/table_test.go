package sklearn_test

import (
	"go/ast"
	"go/doc"
	"go/parser"
	"go/token"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/mlref/sklearn"
)

func TestRefusesOptionsByName(t *testing.T) {
	for _, c := range []struct {
		python, keyword, source string
		want                    bool
	}{
		{"sklearn.linear_model.LogisticRegression", "solver", "'newton-cg'", true},
		{"sklearn.linear_model.LogisticRegression", "solver", "'lbfgs'", false},
		{"sklearn.linear_model.LogisticRegression", "C", "best_c", false},
		{"sklearn.linear_model.LogisticRegression", "warm_start", "flag", true},
		{"sklearn.linear_model.LogisticRegression", "max_iter", "0", true},
		{"sklearn.ensemble.RandomForestClassifier", "n_jobs", "-1", false},
		{"sklearn.ensemble.RandomForestClassifier", "max_features", "'log2'", false},
		{"sklearn.ensemble.RandomForestRegressor", "criterion", `"poisson"`, true},
		{"sklearn.svm.SVC", "kernel", "'precomputed'", true},
		{"sklearn.metrics.f1_score", "average", "'macro'", false},
		{"sklearn.metrics.r2_score", "force_finite", "False", true},
	} {
		if got := sklearn.Refuses(c.python, c.keyword, c.source); got != c.want {
			t.Errorf("%s(%s=%s): refused is %v, want %v", c.python, c.keyword, c.source, got, c.want)
		}
	}
}

func TestEveryGoNameExists(t *testing.T) {
	if !slices.Contains(sklearn.Find("numpy.unique"), "mlref.Unique") {
		t.Fatal("names.txt was not read")
	}
	packages := map[string][]string{}
	for _, counterpart := range sklearn.Counterparts() {
		for _, name := range counterpart.Go {
			pkg, symbol, _ := strings.Cut(name, ".")
			if packages[pkg] == nil {
				packages[pkg] = exported(t, pkg)
			}
			if !slices.Contains(packages[pkg], symbol) {
				t.Errorf("%s is listed for %s, but does not exist", name, counterpart.Python)
			}
		}
	}
}

// exported lists the names of a package of mlref, with methods as Type.Method.
func exported(t *testing.T, pkg string) (names []string) {
	paths, _ := filepath.Glob(filepath.Join("..", strings.TrimPrefix(pkg, "mlref"), "*.go"))
	fset := token.NewFileSet()
	var files []*ast.File
	for _, path := range paths {
		file, err := parser.ParseFile(fset, path, nil, parser.SkipObjectResolution)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	p, err := doc.NewFromFiles(fset, files, pkg, doc.AllMethods)
	if err != nil {
		t.Fatal(err)
	}
	add := func(prefix string, funcs []*doc.Func, values ...*doc.Value) {
		for _, f := range funcs {
			names = append(names, prefix+f.Name)
		}
		for _, v := range values {
			names = append(names, v.Names...)
		}
	}
	add("", p.Funcs, slices.Concat(p.Consts, p.Vars)...)
	for _, typ := range p.Types {
		names = append(names, typ.Name)
		add("", typ.Funcs, slices.Concat(typ.Consts, typ.Vars)...)
		add(typ.Name+".", typ.Methods)
	}
	return names
}
