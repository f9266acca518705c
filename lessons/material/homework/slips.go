package homework

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/coursecheck/coursecheck/lessons/material/kernel"
)

// A slip is one form of a usual mistake. Several forms may have one name.
type slip struct {
	name, feedback string
	changes        []kernel.Change
	settings       map[string]any // that take the place of the student's own

	// A slip in scoring may be made in one answer and not in the others.
	inScoring bool
}

// newSlip returns a slip of a kind in the table of advice, with its placeholders filled from pairs of words.
func newSlip(kind string, words []string, changes ...kernel.Change) slip {
	fill := strings.NewReplacer(words...).Replace
	name := strings.ToLower(strings.ReplaceAll(fill(kind), "_", "-"))
	return slip{name: name, feedback: fill(advice[kind]), changes: changes}
}

// alters reports whether the slip changes a use of scikit-learn.
func (s slip) alters(u kernel.Use) bool {
	return slices.ContainsFunc(s.changes, func(c kernel.Change) bool { return c.Name == u.Name && c.Method == u.Method })
}

const (
	splitFunction = "sklearn.model_selection.train_test_split"
	pipelineClass = "sklearn.pipeline.Pipeline"
	metricsPrefix = "sklearn.metrics."
)

// These options change no result, or leave a result that nobody could compute again.
var idleOptions = strings.Fields(`random_state n_jobs verbose copy copy_X memory cache_size zero_division
	handle_unknown sparse_output return_train_score error_score verbose_feature_names_out`)

// slipsOf returns the usual mistakes that could be made in some uses of scikit-learn. Some will turn out to fail.
func slipsOf(uses []kernel.Use) (slips []slip) {
	for _, u := range uses {
		slips = slices.Concat(slips, optionSlips(u), splitSlips(u, uses), preprocessingSlips(u), metricSlips(u))
	}
	// A student who makes a slip in one call often makes it in all.
	for _, name := range []string{"fit-on-all", "refit-on-test", "unscaled"} {
		if all, forms := merge(slips, name); forms > 1 {
			slips = append(slips, all)
		}
	}
	for _, name := range []string{"precision-recall-swapped", "macro-average", "weighted-average", "default-average"} {
		if all, forms := merge(slips, name); forms > 1 { // its answers tell those of the single forms too
			slips = append(slices.DeleteFunc(slips, func(s slip) bool { return s.name == name }), all)
		}
	}
	return slips
}

// merge returns the slip that makes the changes of all the forms that have a name.
func merge(slips []slip, name string) (all slip, forms int) {
	for _, s := range slips {
		if s.name == name {
			s.changes = slices.Concat(all.changes, s.changes)
			all, forms = s, forms+1
		}
	}
	return all, forms
}

func shortName(u kernel.Use) string { return u.Name[strings.LastIndex(u.Name, ".")+1:] }

func instead(u kernel.Use, code string) kernel.Change {
	return kernel.Change{Name: u.Name, Method: u.Method, Code: code}
}

func setting(u kernel.Use, option, code string) kernel.Change {
	return kernel.Change{Name: u.Name, Option: option, Code: code}
}

// optionSlips leave each option at its default.
func optionSlips(u kernel.Use) (slips []slip) {
	isMetric := strings.HasPrefix(u.Name, metricsPrefix)
	for _, option := range u.Options {
		kind := "default-{option}"
		switch {
		case slices.Contains(idleOptions, option):
			continue
		case option == "stratify":
			kind = "no-stratify"
		case option == "shuffle" && strings.HasSuffix(u.Name, "KFold"):
			kind = "unshuffled-folds"
		case option == "average":
			kind = "default-average"
		}
		s := newSlip(kind, []string{"{option}", option, "{call}", shortName(u)}, setting(u, option, ""))
		if kind == "unshuffled-folds" { // which scikit-learn refuses along with a seed
			s.changes = append(s.changes, setting(u, "random_state", ""))
		}
		s.inScoring = isMetric
		slips = append(slips, s)
	}
	return slips
}

var crossValidates = regexp.MustCompile(`\.cross_val(_score|idate)$`)

// splitSlips are those in splitting the rows, once or into folds.
func splitSlips(u kernel.Use, all []kernel.Use) (slips []slip) {
	add := func(kind string, change kernel.Change) { slips = append(slips, newSlip(kind, nil, change)) }
	uses := func(suffix string) bool {
		return slices.ContainsFunc(all, func(u kernel.Use) bool { return strings.HasSuffix(u.Name, suffix) })
	}
	switch {
	case u.Name == splitFunction:
		if !slices.Contains(u.Options, "stratify") {
			add("stratified", setting(u, "stratify", "call.args[-1]"))
		}
		add("train-size-for-test-size", instead(u, `f(*call.args, **{**call.kwargs, `+
			`"test_size": call.kwargs.get("train_size"), "train_size": call.kwargs.get("test_size")})`))
		add("scored-on-train", instead(u, "[train for train in call.proceed()[::2] for _ in range(2)]"))
		slips[len(slips)-1].inScoring = true
	case crossValidates.MatchString(u.Name):
		const folds = `sklearn.model_selection.%s(options["cv"].n_splits, shuffle=options["cv"].shuffle, ` +
			`random_state=options["cv"].random_state)`
		if uses(".StratifiedKFold") {
			add("plain-folds", setting(u, "cv", fmt.Sprintf(folds, "KFold")))
		} else if uses(".KFold") {
			add("stratified-folds", setting(u, "cv", fmt.Sprintf(folds, "StratifiedKFold")))
		}
		if uses(splitFunction) {
			add("folds-of-all-rows", instead(u, `f(a, unsplit[0], **{**options, "y": unsplit[1]})`))
		}
		if uses(pipelineClass) {
			add("fit-on-all", instead(u, `f(a[-1], sklearn.clone(a[:-1]).fit_transform(b, options["y"]), **options)`))
		}
		if slices.Contains(u.Options, "scoring") {
			add("negative-score", instead(u, `-call.proceed() if options["scoring"].startswith("neg_") else 1 / 0`))
		}
	}
	return slips
}

// These learn something from the rows that they are fitted on.
var learnsFromRows = regexp.MustCompile(
	`Scaler$|Imputer$|\.decomposition\.|\.ColumnTransformer$|\.(Power|Quantile)Transformer$`)

func preprocessingSlips(u kernel.Use) (slips []slip) {
	add := func(kind string, changes ...kernel.Change) { slips = append(slips, newSlip(kind, nil, changes...)) }
	// These change every method that a notebook may use for one job.
	each := func(code string, methods ...string) (changes []kernel.Change) {
		for _, method := range methods {
			use := kernel.Use{Name: u.Name, Method: method}
			changes = append(changes, instead(use, strings.ReplaceAll(code, "METHOD", method)))
		}
		return changes
	}
	learns, isScaler := learnsFromRows.MatchString(u.Name), strings.HasSuffix(u.Name, "Scaler")
	switch {
	case u.Name == pipelineClass && u.Method == "fit":
		add("fit-on-all", instead(u, "(owner[-1].fit(owner[:-1].fit(with_test_part(a)).transform(a), b), owner)[1]"))
		add("refit-on-test", each("owner[-1].METHOD(sklearn.clone(owner[:-1]).fit_transform(a), *call.args[1:])",
			"predict", "predict_proba", "decision_function", "score")...)
	case !learns && u.Name != pipelineClass:
	case u.Method == "fit":
		add("fit-on-all", instead(u, "owner.fit(with_test_part(a))"))
	case u.Method == "fit_transform":
		add("fit-on-all", instead(u, "owner.fit(with_test_part(a)).transform(a)"))
	case u.Method == "transform":
		add("refit-on-test", instead(u, "sklearn.clone(owner).fit_transform(a)"))
		if isScaler {
			add("unscaled-test",
				instead(u, "call.proceed() if len(a) == numpy.max(owner.n_samples_seen_) else numpy.asarray(a)"))
		}
		if isScaler && shortName(u) != "StandardScaler" {
			add("unscaled", each("numpy.asarray(a)", "transform", "fit_transform")...)
		}
	case shortName(u) == "StandardScaler":
		add("unscaled", setting(u, "with_mean", "False"), setting(u, "with_std", "False"))
	}
	return slips
}

// The metrics that are taken for one another, those that change when their arguments are swapped, and the words for
// them in a mistake's name.
var (
	labelMetrics = []string{"accuracy_score", "precision_score", "recall_score", "f1_score"}
	orderMatters = []string{"r2_score", "mean_absolute_percentage_error", "confusion_matrix", "balanced_accuracy_score"}
	metricWords  = strings.NewReplacer("root_mean_squared_error", "rmse", "mean_squared_error", "mse",
		"mean_absolute_error", "mae", "_score", "")
)

func metricSlips(u kernel.Use) (slips []slip) {
	metric, isMetric := strings.CutPrefix(u.Name, metricsPrefix)
	if !isMetric {
		return nil
	}
	add := func(kind string, change kernel.Change, words ...string) {
		s := newSlip(kind, append(words, "{call}", metric, "{asked}", metricWords.Replace(metric)), change)
		s.inScoring = true
		slips = append(slips, s)
	}
	other := func(name, power string) {
		add("{given}-for-{asked}", instead(u, fmt.Sprintf("other_score(%q)%s", name, power)),
			"{other}", name, "{given}", metricWords.Replace(name))
	}
	swapped := instead(u, "f(b, a, **options)")
	switch metric {
	case "precision_score", "recall_score":
		add("precision-recall-swapped", swapped)
		other("accuracy_score", "")
		other("f1_score", "")
	case "accuracy_score", "f1_score", "balanced_accuracy_score":
		for _, name := range labelMetrics {
			if name != metric {
				other(name, "")
			}
		}
	case "mean_squared_error": // of which the solution may go on to take the root
		add("rmse-for-mse", instead(u, "call.proceed() ** 0.5"))
		add("mse-for-rmse", instead(u, "call.proceed() ** 2"))
		other("mean_absolute_error", "")
		other("mean_absolute_error", " ** 2")
	case "root_mean_squared_error":
		add("mse-for-rmse", instead(u, "call.proceed() ** 2"))
		other("mean_absolute_error", "")
	case "mean_absolute_error":
		other("mean_squared_error", "")
		add("{given}-for-{asked}", instead(u, `other_score("mean_squared_error") ** 0.5`),
			"{other}", "root_mean_squared_error", "{given}", "rmse")
	case "roc_auc_score", "log_loss", "average_precision_score", "brier_score_loss":
		add("{asked}-of-labels", instead(u, "f(a, (numpy.asarray(b) > 0.5) * 1.0, **options)"))
	}
	if slices.Contains(orderMatters, metric) {
		add("swapped-arguments", swapped)
	}
	if slices.Contains(labelMetrics[1:], metric) {
		for _, average := range []string{"macro", "weighted"} {
			add("{average}-average", setting(u, "average", fmt.Sprintf("%q", average)), "{average}", average)
		}
	}
	return slips
}
