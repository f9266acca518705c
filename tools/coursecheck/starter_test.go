package main

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/coursecheck/coursecheck/lessons"
	"github.com/coursecheck/coursecheck/lessons/material/notebook"
	"github.com/coursecheck/coursecheck/lessons/metrics"
	"github.com/coursecheck/coursecheck/lessons/scoring"
	"github.com/coursecheck/coursecheck/tools/internal/class/answer"
	"github.com/coursecheck/coursecheck/tools/internal/class/answerkey"
	"github.com/coursecheck/coursecheck/tools/internal/class/classtest"
	"github.com/coursecheck/coursecheck/tools/internal/class/grade"
	"github.com/coursecheck/coursecheck/tools/internal/class/starter"
)

// starterSolutions work from what the starter has loaded, and print a draft on the way. Each leaves a variable for each
// question.
var starterSolutions = map[*lessons.Exercise]string{
	metrics.Lesson.Exercises[0]: `
from sklearn import metrics as m
days, patients = tables["data.csv"], tables["patients.csv"]
forecast = 35 - 0.5 * days.temperature
residuals, flags = days.sales - forecast, patients.score >= 0.5
print("mae =", residuals.mean())
mae, rmse, r2 = residuals.abs().mean(), (residuals**2).mean() ** 0.5, m.r2_score(days.sales, forecast)
residual_mean, residual_std = residuals.mean(), residuals.std(ddof=0)
residual_correlation = residuals.abs().corr(days.temperature)
precision, recall, f1, _ = m.precision_recall_fscore_support(patients.sick, flags, average="binary")
auc = m.roc_auc_score(patients.sick, patients.score)`,
	lessons.Must(scoring.Lesson.Exercise("weights")): `
from sklearn import linear_model, model_selection, preprocessing
train, _ = model_selection.train_test_split(tables["data.csv"], test_size=0.3, random_state=settings["random_state"])
features = train.drop(columns=["purpose", "target"])
scaler = preprocessing.StandardScaler().fit(features)
weights = pd.Series(linear_model.LinearRegression().fit(scaler.transform(features), train.target).coef_, features.columns)
print("lowest_weight =", weights.iloc[0])
lowest_feature, lowest_weight = weights.idxmin(), weights.min()
highest_feature, highest_weight = weights.idxmax(), weights.max()
account_mean = features.account.mean()
why_scale = """Бо одиниці різні:
lowest_weight = 5 means nothing alone."""`,
}

// editStarter saves a copy of a student's starter with their work, and with what value gives in place of each None.
func editStarter(t *testing.T, key *answerkey.Key, folder, name, work string, value func(question string) string) string {
	var book map[string]any
	if err := json.Unmarshal(lessons.Must(os.ReadFile(filepath.Join(folder, starter.File))), &book); err != nil {
		t.Fatal(err)
	}
	cell := func(i int) map[string]any { return book["cells"].([]any)[i].(map[string]any) }
	cell(2)["source"] = cell(2)["source"].(string) + work
	for _, q := range key.Questions {
		cell(3)["source"] = strings.Replace(cell(3)["source"].(string), `"`+q.Name+`": None`, `"`+q.Name+`": `+value(q.Name), 1)
	}
	write(t, filepath.Join(folder, name), string(lessons.Must(json.Marshal(book))))
	return filepath.Join(folder, name)
}

func contentOf(path string) string { return string(lessons.Must(os.ReadFile(path))) }

// checkUntouched wants a starter to give no answers alone, and to change nothing beside a file of answers.
func checkUntouched(t *testing.T, key *answerkey.Key, content string) {
	t.Helper()
	if work := readWork(t, key, map[string]string{starter.File: content}); work.Answers != nil {
		t.Errorf("an untouched starter gives %+v", work)
	}
	answers := key.Questions[0].Name + " = 1"
	work := readWork(t, key, map[string]string{starter.File: content, "answers.txt": answers})
	if work.Doubts != nil || work.Answers[0].State != answer.Readable || work.Answers[1].State != answer.Blank {
		t.Errorf("beside answers.txt, an untouched starter gives %+v", work)
	}
}

// hostileParcels has a title and prompts that would be code, markup or answers if they were not kept as text.
func hostileParcels() (*lessons.Lesson, *lessons.Exercise) {
	l := classtest.Parcels()
	e := l.Exercises[0]
	e.Title = "<img src=x>\nmean = 5 | why: *no*"
	e.Questions[0].Prompt = "\"\"\"\rraise SystemExit\n\\"
	return l, e
}

func TestAStarterKeepsTextAsTextAndHasNothingOfTheKey(t *testing.T) {
	l, e := hostileParcels()
	key, folder := assignOne(t, l, e, "en")
	content := contentOf(filepath.Join(folder, starter.File))
	checkUntouched(t, key, content)
	if _, other := assignOne(t, l, e, "en"); contentOf(filepath.Join(other, starter.File)) != content {
		t.Error("the starter depends on the variant")
	}
	if strings.Contains(content, "u003cimg") || !strings.Contains(content, `# \"\"\" raise SystemExit \\ (to 3`) {
		t.Errorf("text became markup or code:\n%s", content)
	}

	// Work in the notebook may hold the answer that the file lacks.
	worked := contentOf(editStarter(t, key, folder, "worked.ipynb", "s = 2", func(string) string { return "None" }))
	work := readWork(t, key, map[string]string{starter.File: worked, "answers.txt": "mean = 1"})
	if work.Answers[1].State != answer.Unreadable {
		t.Errorf("beside answers.txt, a starter with work in it gives %+v", work)
	}
}

func TestStartersInJupyter(t *testing.T) {
	python := pinnedPython(t).Path
	checks := map[string]func(content string){} // by the notebook's path
	for _, language := range []string{"en", "uk"} {
		for _, l := range course {
			for _, e := range l.Exercises {
				if starterSolutions[e] == "" {
					continue
				}
				key, folder := assignOne(t, l, e, language)
				checks[filepath.Join(folder, starter.File)] = func(content string) { checkUntouched(t, key, content) }
				solved := editStarter(t, key, folder, "s1.ipynb", starterSolutions[e], func(name string) string { return name })
				checks[solved] = func(content string) { checkSolved(t, key, content) }
			}
		}
	}
	l, e := hostileParcels()
	key, folder := assignOne(t, l, e, "en")
	values := map[string]string{"mean": "float('nan')", "spread": "1e-7", "heavy": "2.5", "why": "' '"}
	faulty := editStarter(t, key, folder, "s1.ipynb", "", func(name string) string { return values[name] })
	checks[faulty] = func(content string) {
		const want = `The answer to mean is not in the form that was asked for. Give 3 decimals.
The answer to heavy is not in the form that was asked for. Give a whole number.
There is no answer yet to why.
mean = nan
spread = 1e-07
heavy = 2.5
`
		printed := ""
		for _, output := range lessons.Must(notebook.Parse([]byte(content))).Cells[4].Outputs {
			printed += output.Text.String()
		}
		if printed != want {
			t.Errorf("the last cell printed\n%s", printed)
		}
	}

	run := exec.CommandContext(t.Context(), python, "testdata/run_starters.py")
	for path := range checks {
		run.Args = append(run.Args, path)
	}
	if printed, err := run.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, printed)
	}
	for path, check := range checks {
		check(contentOf(path))
	}
}

func checkSolved(t *testing.T, key *answerkey.Key, content string) {
	work := readWork(t, key, map[string]string{"s1.ipynb": content})
	if !allReadable(work) || strings.Contains(content, `"stderr"`) {
		t.Fatalf("%s: %+v from\n%s", key.Exercise, work, content)
	}
	const written = "Бо одиниці різні: lowest_weight = 5 means nothing alone."
	for i, m := range grade.Mark(key, &key.Entries[0], work.Answers).Questions {
		if m.Verdict != grade.RightAnswer && (key.Questions[i].Kind != lessons.Written || m.Answer != written) {
			t.Errorf("%s: %+v", key.Exercise, m)
		}
	}
}
