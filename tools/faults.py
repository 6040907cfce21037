"""The faults that seed_faults.py plants: small slips that leave the course running.

A fault that goes unnoticed stays on the list. The cure is a printed number or a new test.
"""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Fault:
    """`old` becomes `new` in one file. `first` only orders the lessons, to save time."""

    name: str
    file: str
    old: str
    new: str
    first: tuple[int, ...] = ()

    def applied(self, root: Path) -> str:
        """The file's text with the fault in it."""
        text = (root / self.file).read_text(encoding="utf-8")
        if (count := text.count(self.old)) != 1:
            raise ValueError(f"{self.name}: its pattern is in {self.file} {count} times, not once.")
        return text.replace(self.old, self.new)


FAULTS = [
    Fault(
        "metrics: RMSE is 2% high",
        "helpers/numerics/metrics.py",
        "np.sqrt(mse(actual, predicted))",
        "1.02 * np.sqrt(mse(actual, predicted))",
        first=(3,),
    ),
    Fault(
        "metrics: MAE takes the median",
        "helpers/numerics/metrics.py",
        "np.abs(_residuals(actual, predicted)).mean()",
        "np.median(np.abs(_residuals(actual, predicted)))",
        first=(3,),
    ),
    Fault(
        "metrics: R-squared centers on the predictions' mean",
        "helpers/numerics/metrics.py",
        "(y - y.mean()) ** 2",
        "(y - guess.mean()) ** 2",
        first=(4,),
    ),
    Fault(
        "metrics: the confusion matrix is transposed",
        "helpers/numerics/metrics.py",
        ".reshape(2, 2)",
        ".reshape(2, 2).T",
        first=(11,),
    ),
    Fault(
        "models: least squares drops the bias",
        "helpers/numerics/least_squares.py",
        "t.center[-1] + theta[0], theta[1:]",
        "t.center[:-1] @ theta[1:], theta[1:]",
        first=(4,),
    ),
    Fault(
        "models: the gradient loses its factor of 2",
        "helpers/numerics/descent.py",
        "learning_rate * 2 * R",
        "learning_rate * R",
        first=(5,),
    ),
    Fault(
        "models: mini-batches are not shuffled",
        "helpers/numerics/descent.py",
        "rng.permutation(len(y))",
        "np.arange(len(y))",
        first=(6,),
    ),
    Fault(
        "models: a polynomial's shift has its sign flipped",
        "helpers/numerics/polynomial.py",
        "-Fraction(self.center[j])",
        "Fraction(self.center[j])",
        first=(8,),
    ),
    Fault(
        "models: least absolute error mixes up mean and median",
        "helpers/numerics/least_absolute.py",
        "center[-1] + theta[0]",
        "y.mean() + theta[0]",
        first=(3,),
    ),
    Fault(
        "models: ridge halves its penalty",
        "helpers/models/penalized.py",
        "ridge(X, y, float(self.alpha))",
        "ridge(X, y, self.alpha / 2)",
        first=(13,),
    ),
    Fault(
        "models: the lasso's penalty ignores the columns' scale",
        "helpers/numerics/lasso.py",
        "alpha / scale)",
        "np.full(len(c), alpha))",
        first=(13,),
    ),
    Fault(
        "models: logistic regression cuts the log-odds at 0.5",
        "helpers/models/logistic.py",
        "self._plane.at(rows) >= 0",
        "self._plane.at(rows) >= 0.5",
        first=(11,),
    ),
    Fault(
        "intervals: the t multiplier is one-sided",
        "helpers/models/inference.py",
        "(1 + level) / 2",
        "level",
        first=(12,),
    ),
    Fault(
        "intervals: the noise is divided by n, not the spare rows",
        "helpers/models/inference.py",
        "squared_error / spare_rows",
        "squared_error / self._triangle.rows",
        first=(12,),
    ),
    Fault(
        "intervals: p-values are halved",
        "helpers/models/inference.py",
        "2 * stdtr(",
        "stdtr(",
        first=(12,),
    ),
    Fault(
        "diagnostics: Cook's distance omits 1 - leverage",
        "helpers/numerics/diagnostics.py",
        "(parameters * freedom)",
        "parameters",
        first=(12,),
    ),
    Fault(
        "diagnostics: Durbin-Watson skips a neighbor",
        "helpers/numerics/diagnostics.py",
        "np.diff(misses)",
        "(misses[2:] - misses[:-2])",
        first=(12,),
    ),
    Fault(
        "diagnostics: variance inflation is its own square root",
        "helpers/numerics/diagnostics.py",
        "np.inf, inflation)",
        "np.inf, np.sqrt(inflation))",
        first=(12,),
    ),
    Fault(
        "encoding: the last category is the reference",
        "helpers/models/encoding.py",
        "sorted(seen, key=str)",
        "sorted(seen, key=str, reverse=True)",
        first=(9,),
    ),
    Fault(
        "encoding: the extrapolation margin is ten times too wide",
        "helpers/models/encoding.py",
        "_MARGIN = 0.25",
        "_MARGIN = 2.5",
        first=(8,),
    ),
    Fault(
        "scoreboard: models are fitted on the runs that judge them",
        "helpers/plots/scoreboard.py",
        "fit(train[features], train.minutes)",
        "fit(judged[features], judged.minutes)",
        first=(4,),
    ),
    Fault(
        "split: a training run is also a validation run",
        "helpers/tables/simulated.py",
        "slice(600, 800)",
        "slice(599, 799)",
        first=(4,),
    ),
    Fault(
        "plots: dots are invisible",
        "helpers/plots/panel.py",
        "alpha=alpha,",
        "alpha=0,",
        first=(1,),
    ),
    Fault(
        "plots: a line is drawn without its bias",
        "helpers/plots/panel.py",
        "w * x + b, label",
        "w * x, label",
        first=(2,),
    ),
    Fault(
        "plots: a band starts at zero",
        "helpers/plots/panel.py",
        "np.r_[low, high[::-1]]",
        "np.r_[0 * low, high[::-1]]",
        first=(12,),
    ),
    Fault(
        "plots: the Q-Q plot shows raw residuals",
        "helpers/plots/diagnostics.py",
        "table.normal_quantile, table.standardized",
        "table.normal_quantile, table.residual",
        first=(12,),
    ),
    Fault(
        "labs: a read-out scores a line without its bias",
        "helpers/labs/lesson_03.py",
        "mse(y, w * x + b)",
        "mse(y, w * x)",
        first=(3,),
    ),
    Fault(
        "labs: a descent starts with w and b swapped",
        "helpers/labs/lesson_05.py",
        "start=(b, w)",
        "start=(w, b)",
        first=(5,),
    ),
    Fault(
        "labs: sliders do not redraw the picture",
        "helpers/labs/lab.py",
        "if not self._dragging:",
        "if self._dragging:",
        first=(0,),
    ),
    Fault(
        "checker: one right case is enough",
        "helpers/exercises/checker.py",
        "if not failures:",
        "if len(failures) < len(cases):",
        first=(9,),
    ),
    Fault(
        "checker: a blank answer counts as wrong",
        "helpers/exercises/checker.py",
        'return Verdict(name, "unattempted", _BLANK)',
        'return Verdict(name, "wrong", _BLANK)',
        first=(1,),
    ),
    Fault(
        "review: the training score is the test score",
        "helpers/tutor/scores.py",
        "{case.score(case.train.losses)}",
        "{case.score(case.test.losses)}",
        first=(15,),
    ),
    Fault(
        "review: leaks are not looked for",
        "helpers/tutor/reviewer.py",
        "    leaks.leak,\n",
        "",
        first=(14,),
    ),
    Fault(
        "data: two penguins are missing",
        "data/penguins.csv",
        "Adelie,Torgersen,39.5,17.4,186,3800\nAdelie,Torgersen,40.3,18,195,3250\n",
        "",
        first=(9,),
    ),
    Fault(
        "data: a run's minutes have two digits swapped",
        "data/ci_runs.csv",
        "377,7,3,1,release,14.8,0",
        "377,7,3,1,release,18.4,0",
        first=(1,),
    ),
    Fault(
        "data: a house's price loses a zero",
        "data/houses.csv",
        "1329,14267,81,3,1,1,yes,172000",
        "1329,14267,81,3,1,1,yes,17200",
        first=(15,),
    ),
    Fault(
        "reader: the last row is lost",
        "helpers/tables/reader.py",
        "else None, header, options, notes)",
        "else None, header, options, notes).iloc[:-1]",
        first=(15,),
    ),
    Fault(
        "reader: codes lose their leading zeros",
        "helpers/tables/numbers.py",
        r'CODE = re.compile(r"0\d\d+")',
        r'CODE = re.compile(r"0\d{20,}")',
        first=(15,),
    ),
]
