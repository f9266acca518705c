package sklearn

import (
	"github.com/coursecheck/coursecheck/mlref/cluster"
	"github.com/coursecheck/coursecheck/mlref/decomposition"
	"github.com/coursecheck/coursecheck/mlref/dummy"
	"github.com/coursecheck/coursecheck/mlref/ensemble"
	"github.com/coursecheck/coursecheck/mlref/linear"
	"github.com/coursecheck/coursecheck/mlref/neighbors"
	"github.com/coursecheck/coursecheck/mlref/preprocess"
	"github.com/coursecheck/coursecheck/mlref/svm"
	"github.com/coursecheck/coursecheck/mlref/text"
	"github.com/coursecheck/coursecheck/mlref/tree"
)

// words gives the constants of mlref that each of scikit-learn's words can stand for.
var words = map[string][]any{
	"None":                        {linear.NoPenalty, text.NoNorm, tree.All()},
	"sqrt":                        {tree.Sqrt()},
	"log2":                        {tree.Log2()},
	"gini":                        {tree.Gini},
	"entropy":                     {tree.Entropy},
	"log_loss":                    {tree.Entropy, linear.LogLoss},
	"l1":                          {linear.L1, text.L1, preprocess.L1},
	"l2":                          {linear.L2, text.L2},
	"elasticnet":                  {linear.Elastic},
	"hinge":                       {linear.Hinge},
	"squared_hinge":               {linear.SquaredHinge},
	"perceptron":                  {linear.PerceptronLoss},
	"modified_huber":              {linear.ModifiedHuber},
	"squared_error":               {linear.SquaredError},
	"huber":                       {linear.Huber},
	"epsilon_insensitive":         {linear.EpsilonInsensitive},
	"squared_epsilon_insensitive": {linear.SquaredEpsilonInsensitive},
	"optimal":                     {linear.Optimal},
	"invscaling":                  {linear.InvScaling},
	"adaptive":                    {linear.Adaptive},
	"constant":                    {linear.Constant, dummy.Constant, preprocess.Constant},
	"most_frequent":               {dummy.MostFrequent, preprocess.MostFrequent},
	"median":                      {preprocess.Median},
	"stratified":                  {dummy.Stratified},
	"uniform":                     {dummy.Uniform},
	"linear":                      {svm.Linear, ensemble.Linear},
	"square":                      {ensemble.Square},
	"exponential":                 {ensemble.Exponential},
	"liblinear":                   {linear.Liblinear},
	"sag":                         {linear.SAG},
	"saga":                        {linear.SAGA},
	"predict_proba":               {ensemble.Probabilities},
	"decision_function":           {ensemble.Decisions},
	"predict":                     {ensemble.Predictions},
	"poly":                        {svm.Polynomial},
	"sigmoid":                     {svm.Sigmoid},
	"distance":                    {neighbors.Distance},
	"random":                      {cluster.Random},
	"complete":                    {cluster.Complete},
	"average":                     {cluster.Average},
	"single":                      {cluster.Single},
	"full":                        {decomposition.Full},
	"arpack":                      {decomposition.Full}, // both are exact
	"tied":                        {cluster.Tied},
	"diag":                        {cluster.Diagonal},
	"spherical":                   {cluster.Spherical},
	"tophat":                      {neighbors.Tophat},
	"max":                         {preprocess.MaxNorm},
	"covariance_eigh":             {decomposition.Covariance},
	"randomized":                  {decomposition.Randomized},
	"first":                       {preprocess.DropFirst},
	"if_binary":                   {preprocess.DropIfBinary},
}
