package homework

// advice is the feedback for each of the usual mistakes, by its name. In both, a word in braces stands for something
// from the solution's code. Their translations are in lessons/translation/languages.
var advice = map[string]string{
	"default-{option}": "{option} was left at its default in {call}. Pass it as the sheet says.",
	"no-stratify": "The split was not stratified, so the two parts have different shares of each class. " +
		"Pass stratify= to train_test_split.",
	"stratified": "The split was stratified. That is sound practice, " +
		"but it draws other rows than the sheet's plain split.",
	"train-size-for-test-size": "The share that the sheet gives for one part of the split was used for the other. " +
		"Check which of test_size and train_size it asks for.",
	"{setting}-{seed}": "The seed {seed} was used in place of your own {setting}. Take yours from variant.json.",

	"unshuffled-folds": "The folds were not shuffled, as happens with cv=5. Pass the sheet's folds, with shuffle=True.",
	"plain-folds":      "The folds came from KFold, which ignores the classes. Use StratifiedKFold, as the sheet does.",
	"stratified-folds": "The folds came from StratifiedKFold, which draws other rows than the sheet's KFold.",
	"folds-of-all-rows": "The cross-validation ran on all the rows, the test part included. " +
		"Give it the training part alone.",
	"negative-score": "The score has the wrong sign. scikit-learn's neg_ scorers return the error with a minus sign.",

	"fit-on-all": "The preprocessing was fitted on all the rows, so it has seen those that it is judged on. " +
		"Fit it on the training rows alone.",
	"refit-on-test": "The preprocessing was fitted again on the test part. " +
		"Fit it once, on the training part, and only transform the test part.",
	"unscaled":      "The features were not scaled. Scale them as the sheet says.",
	"unscaled-test": "The test part was not scaled, although the training part was. Transform both with the same scaler.",

	"scored-on-train": "The model was scored on the training part, which it has already seen. Score it on the test part.",
	"precision-recall-swapped": "Precision and recall are swapped, as happens when the predictions are passed first. " +
		"The truth comes first.",
	"swapped-arguments":   "The predictions were passed to {call} before the truth. The truth comes first.",
	"{given}-for-{asked}": "The value of {other} was given in place of that of {call}.",
	"{average}-average": `A score was averaged over the classes with average="{average}". ` +
		"Score the classes as the sheet asks.",
	"default-average": "A score was taken for the positive class alone. Average over the classes as the sheet asks.",
	"mse-for-rmse":    "The mean squared error was given in place of its square root.",
	"rmse-for-mse": "The square root of the mean squared error was given " +
		"in place of the mean squared error itself.",
	"{asked}-of-labels": "{call} was given the predicted labels. Give it the probabilities from predict_proba.",
}
