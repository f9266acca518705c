package rerun

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/coursecheck/coursecheck/lessons/material/kernel"
	"github.com/coursecheck/coursecheck/lessons/material/output"
	"github.com/coursecheck/coursecheck/mlref"
	"github.com/coursecheck/coursecheck/mlref/stats"
)

// A changedDefault is an entry of scikit-learn's changelog.
type changedDefault struct {
	version       string
	module, names string // the classes and functions that changed together
	before, after string // keyword arguments, as they would be written
}

var changedDefaults = []changedDefault{
	{"0.20", "decomposition", "LatentDirichletAllocation", "learning_method='online'", "learning_method='batch'"},
	{"0.21", "linear_model", "SGDClassifier SGDRegressor Perceptron", "max_iter=5, tol=None", "max_iter=1000, tol=0.001"},
	{"0.22", "svm", "SVC SVR NuSVC NuSVR OneClassSVM", "gamma='auto'", "gamma='scale'"},
	{"0.22", "linear_model", "LogisticRegression", "solver='liblinear'", "solver='lbfgs'"},
	{"0.22", "ensemble", "RandomForestClassifier RandomForestRegressor ExtraTreesClassifier ExtraTreesRegressor",
		"n_estimators=10", "n_estimators=100"},
	{"0.22", "ensemble", "IsolationForest", "contamination=0.1", "contamination='auto'"},
	{"0.22", "neighbors", "LocalOutlierFactor", "contamination=0.1", "contamination='auto'"},
	{"0.22", "model_selection", "GridSearchCV RandomizedSearchCV cross_val_score cross_val_predict cross_validate " +
		"learning_curve validation_curve", "cv=3", "cv=5"},
	{"0.22", "model_selection", "KFold StratifiedKFold GroupKFold TimeSeriesSplit", "n_splits=3", "n_splits=5"},
	{"0.22", "linear_model", "LogisticRegressionCV LassoCV ElasticNetCV", "cv=3", "cv=5"},
	{"0.22", "feature_selection", "RFECV", "cv=3", "cv=5"},
	{"0.22", "calibration", "CalibratedClassifierCV", "cv=3", "cv=5"},
	{"1.0", "cluster", "MiniBatchKMeans", "batch_size=100, n_init=3", "batch_size=1024"},
	{"1.1", "decomposition", "NMF", "init='nndsvd'", "init='nndsvda'"},
	{"1.1", "cluster", "KMeans", "algorithm='elkan', n_init=10", "algorithm='lloyd'"},
	{"1.2", "manifold", "TSNE", "init='random', learning_rate=200.0", "init='pca', learning_rate='auto'"},
	{"1.2", "linear_model", "Ridge RidgeClassifier", "tol=0.001", "tol=0.0001"},
	{"1.3", "decomposition", "FastICA", "whiten='arbitrary-variance'", "whiten='unit-variance'"},
	{"1.4", "cluster", "KMeans", "n_init=10", "n_init='auto'"},
	{"1.4", "cluster", "MiniBatchKMeans", "n_init=3", "n_init='auto'"},
	{"1.5", "svm", "LinearSVC LinearSVR", "dual=True", "dual='auto'"},
	{"1.5", "decomposition", "PCA", "svd_solver='full'", ""},
	{"1.5", "preprocessing", "KBinsDiscretizer", "subsample=None", "subsample=200000"},
	{"1.9", "preprocessing", "KBinsDiscretizer", "quantile_method='linear'", ""},
	{"1.9", "linear_model", "LinearRegression", "tol=1e-16", ""},
	{"1.9", "manifold", "MDS", "n_init=4", "n_init=1"},
}

// A change is a changed default, to be tried the other way on the names that a notebook uses.
type change struct {
	changedDefault
	used      []string
	arguments string
}

func (c change) String() string {
	tense := "before"
	if c.arguments == c.after {
		tense = "since"
	}
	text := fmt.Sprintf("%s(%s), the default %s scikit-learn %s", c.used[0], c.arguments, tense, c.version)
	if strings.Contains(c.arguments, "liblinear") {
		text += " (inside OneVsRestClassifier for three classes or more)"
	}
	return text
}

// changes lists the defaults that some cells may rely on. Under a scikit-learn older than a change, the newer
// default is tried, since the notebook may have been saved under that.
func (q *inquiry) changes(of func(*check) bool) (changes []change) {
	for _, d := range changedDefaults {
		c := change{changedDefault: d, arguments: d.before}
		if d.isAhead(q.first.Versions) {
			c.arguments = d.after
		}
		c.used = slices.DeleteFunc(strings.Fields(d.names), func(name string) bool {
			users := q.first.origins(func(s *statement) bool { return s.uses(name) })
			return !slices.ContainsFunc(q.checks, func(c *check) bool { return c.origin(users) != nil && of(c) })
		})
		if c.arguments != "" && len(c.used) > 0 {
			changes = append(changes, c)
		}
	}
	return changes
}

// uses reports whether the statement calls a class or a function, in its own code or through other code.
func (s *statement) uses(name string) bool {
	before, _, named := strings.Cut(s.Code, name+"(")
	last, _ := utf8.DecodeLastRuneInString(before)
	return named && !unicode.IsLetter(last) || slices.ContainsFunc(s.Calls, func(call kernel.Call) bool {
		return call.Name == name || strings.HasPrefix(call.Name, name+".")
	})
}

// tryDefaults reruns the notebook with each changed default the other way, to see which stale cells come back.
// Where none alone does it, it tries those together that had any effect.
func (q *inquiry) tryDefaults() {
	unexplained := mlref.Map(q.checks, func(c *check) bool {
		return c.differs() && len(c.failed()) == 0 && !c.moves(q.entropy) && !c.moves(q.clock) &&
			!c.within(slices.Concat(q.lastBits, q.ties))
	})
	if !slices.Contains(unexplained, true) {
		return
	}
	open := func(c *check) bool { return unexplained[c.position] && c.restored == nil }
	changes := q.changes(open)
	// The shortest remedy is the one to give, so it is tried first. The cells that it restores need no more reruns.
	reruns := make([]*execution, len(changes))
	for _, i := range stats.ArgSort(mlref.Map(changes, func(c change) int { return len(c.arguments) })) {
		tried := q.rerunAll(open, undo(changes[i:i+1]))
		if tried == nil {
			return
		}
		reruns[i] = tried[0]
		for _, c := range q.checks {
			if open(c) && c.restoredIn(reruns[i]) {
				c.restored = changes[i : i+1]
			}
		}
	}
	together := map[string][]*execution{} // by the changes that were tried
	for _, c := range q.checks {
		if !open(c) {
			continue
		}
		var effective []change
		for i, rerun := range reruns {
			if c.nearerIn(rerun) {
				c.nearer = changes[i : i+1]
			}
			if c.moves(reruns[i:i+1]) || c.dependsOnAny(q.first, q.callsChanged(reruns[i:i+1])) {
				effective = append(effective, changes[i])
			}
		}
		if key := fmt.Sprint(effective); len(effective) > 1 {
			if together[key] == nil {
				together[key] = q.rerunAll(open, undo(effective))
			}
			if c.restoredIn(together[key][0]) {
				c.restored = effective
			} else if c.nearerIn(together[key][0]) {
				c.nearer = effective
			}
		}
	}
}

func undo(changes []change) (conditions kernel.Conditions) {
	for _, c := range changes {
		values := map[string]string{}
		for argument := range strings.SplitSeq(c.arguments, ", ") {
			parameter, value, _ := strings.Cut(argument, "=")
			values[parameter] = value
		}
		for _, name := range c.used {
			conditions.Defaults = append(conditions.Defaults, kernel.Default{
				Name: "sklearn." + c.module + "." + name, Values: values,
			})
		}
	}
	return conditions
}

// restoredIn reports whether the cell is as expected in a rerun, but for its timings.
func (c *check) restoredIn(rerun *execution) bool {
	other := c.in(rerun)
	changed := func(p output.Pair) bool {
		return slices.ContainsFunc(c.changes, func(own output.Pair) bool { return own.Stored == p.Stored })
	}
	return other != nil && !slices.ContainsFunc(output.Compare(c.expected, other.values), func(p output.Pair) bool {
		return !c.timed || changed(p)
	})
}

// nearerIn reports whether a rerun of the cell has fewer changes.
func (c *check) nearerIn(rerun *execution) bool {
	other := c.in(rerun)
	return other != nil && len(output.Compare(c.expected, other.values)) < len(c.changes)
}

func (c *check) dependsOnAny(e *execution, statements map[*statement]string) bool {
	return c.origin(e.origins(func(s *statement) bool { return statements[s] != "" })) != nil
}

// remedy says what to write so that the stored values come back, or nothing if that is not known.
func (c *check) remedy() string {
	list := func(changes []change) string { return strings.Join(mlref.Map(changes, change.String), ", and ") }
	switch {
	case c.restored != nil:
		return "the printed value comes back with " + list(c.restored)
	case c.nearer != nil:
		return "part of the output comes back with " + list(c.nearer)
	}
	return ""
}
