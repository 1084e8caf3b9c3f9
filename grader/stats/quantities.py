"""The graph: every quantity once, with its routes, its symbol and its meaning.

The first route that applies is the one that hints and worked solutions print. A route may name a quantity that is
defined further down; it then serves when that quantity is given, or is one of the student's own answers.

Conditions that a route can carry:
    given                      the student sees summary figures and no rows
    log_x, log_y               the variable is logged
    x0_mean, beta0_zero        the setting has that value
    two_sided, greater, less   the alternative
    asks_NAME                  the paper asks for NAME. This marks a route that differs from another only by going
                               around that answer; marking skips it elsewhere, unless an error is being carried

Texts may use {x} and {y} for the labels, any other name for its symbol, and {NAME_value} for a setting's value.
"""

from typing import Literal, NamedTuple

from grader.stats.formula import Formula

Kind = Literal["number", "count", "choice", "interval", "column"]
# What a value must be before later answers can earn marks by following from it.
Domain = Literal["any", "nonzero", "positive", "share", "correlation", "probability"]


class Quantity(NamedTuple):
    name: str
    symbol: str
    words: str
    meaning: str
    nudge: str  # the first hint when no known mistake fits
    routes: tuple[Formula, ...]
    kind: Kind
    domain: Domain
    stable: Formula | None  # a form for the key that loses no digits when x is large and its spread small
    shortcuts: tuple[Formula, ...]  # right on paper, but ruined by rounding
    public: str  # the name that reports use: its own, its interval's, or `data`
    choices: tuple[str, ...]  # the words for 0 and 1


QUANTITIES: dict[str, Quantity] = {}
ASKABLE: dict[str, Quantity] = {}

# What the graph starts from, besides the rows: (symbol, words).
SETTINGS = {
    "x0": ("x_0", "the value of {x_name} in the question"),
    "dx": ("Δx", "the change in {x} in the question"),
    "k": ("k", "the multiplier in the question"),
    "beta0": ("{beta}⁰", "the slope that the null hypothesis claims"),
    "alpha": ("α", "the significance level"),
    "tail": ("tail", "the area in one tail: α/2 for an interval or a two-sided test, and α for a one-sided test"),
    "row": ("i", "the row in the question"),
    "line_a": ("c", "the intercept of the candidate line"),
    "line_b": ("d", "the slope of the candidate line"),
}
SETTING_OF_FACT = {
    "x0_mean": "x0",
    "beta0_zero": "beta0",
    "two_sided": "alternative",
    "greater": "alternative",
    "less": "alternative",
}
TIED = ("a", "b")  # the first is worked out from the second, and their rounding errors offset each other
ON_CALCULATORS = ("sd_x", "sd_y", "var_x", "var_y", "cov_xy")  # people read these off, and work the sums out from them
IN_REGRESSION_MODE = ("sxx", "sxy", "sst", "b", "a", "r", "r2", "sse")  # and these, whatever they work out by hand
ON_PRINTOUTS = ("se_b", "se_a")  # software adds these
ROUND_RESIDUALS = ("asks_sse", "asks_s")  # these routes find the scatter again, as a difference of large numbers
SCATTER = ("sse", "mse", "s")  # one figure in three forms, from which every standard error is scaled
INTERVAL_PARTS = ("low", "high", "centre", "margin")


def _define(
    name: str,
    symbol: str,
    words: str,
    *routes: str,
    meaning: str = "",
    nudge: str = "",
    kind: Kind = "number",
    domain: Domain = "any",
    stable: str = "",
    shortcuts: tuple[str, ...] = (),
    part_of: str = "",
    choices: tuple[str, ...] = (),
) -> None:
    """Add a quantity. One that is `part_of` another is a helper step, which cannot be asked for."""
    steady = Formula(stable) if stable else None
    formulas = (*map(Formula, routes), *([steady] if steady else []))
    unsteady = tuple(map(Formula, shortcuts))
    QUANTITIES[name] = Quantity(
        name, symbol, words, meaning, nudge, formulas, kind, domain, steady, unsteady, part_of or name, choices
    )
    if not part_of:
        ASKABLE[name] = QUANTITIES[name]


def _interval(name: str, words: str, centre: str, margin: str, meaning: str, nudge: str, *at_once: str) -> None:
    """Each limit is a step, and so are the centre and margin: students hand in either pair.

    `at_once` gives the margin as textbooks print it in one piece, with no stop at the standard error.
    """
    _define(f"{name}_centre", "centre", "the centre of the interval", centre, part_of=name)
    _define(f"{name}_margin", "margin", "the margin of the interval", margin, *at_once, domain="positive", part_of=name)
    _define(f"{name}_low", "lower", "the lower limit", f"{name}_centre - {name}_margin", part_of=name)
    _define(f"{name}_high", "upper", "the upper limit", f"{name}_centre + {name}_margin", part_of=name)
    _define(name, "", words, meaning=meaning, nudge=nudge, kind="interval")


def _interval_from_logs(name: str, words: str, logged: str) -> None:
    for part, symbol, by in (("low", "lower", "/"), ("high", "upper", "*")):
        routes = f"exp({logged}_{part}) if log_y", f"y_hat_level{by}exp({logged}_margin) if asks_y_hat_level"
        _define(f"{name}_{part}", f"{symbol}_y", f"the {symbol} limit", *routes, domain="positive", part_of=name)
    _define(
        name, "", words, kind="interval",
        meaning="An interval for the logarithm becomes an interval in the original units when each limit is "
        "exponentiated. It is no longer symmetric about the prediction.",
        nudge="Have you found both limits on the log scale first, and then undone the logarithm for each?",
    )  # fmt: skip


# fmt: off
# ---- The data ------------------------------------------------------------------------------------------------------
for _v in "xy":
    _define(_v, _v, f"each row's {{{_v}}}", f"raw_{_v} if not log_{_v}", f"logs(raw_{_v}) if log_{_v}",
            kind="column", part_of="data")

# Variances that an exercise gives with divisor n.
for _v in "xy":
    _define(f"sd_{_v}_n", f"d_{_v}", f"the standard deviation of {{{_v}}} with divisor n",
            f"sqrt(var_{_v}_n) if given", domain="positive", part_of=f"sd_{_v}")
    _define(f"var_{_v}_n", f"v_{_v}", f"the variance of {{{_v}}} with divisor n", f"sd_{_v}_n**2 if given",
            domain="positive", part_of=f"var_{_v}")
_define("cov_xy_n", "v_xy", "the covariance of {x} and {y} with divisor n",
        "r*sd_x_n*sd_y_n if given", "b*var_x_n if given", part_of="cov_xy")

# ---- Moments -------------------------------------------------------------------------------------------------------
_define("n", "n", "the number of observations", "len(x)", "df + 2 if given", kind="count", domain="positive",
        meaning="Each observation is one row: a pair of x and y.",
        nudge="Did you count each pair once, and leave out the heading?")
_define("min_x", "x_min", "the smallest {x}", "min(x)",
        meaning="The lower end of the range in which the data say anything about the line.",
        nudge="Did you look through the whole x column? The rows need not be in order.")
_define("max_x", "x_max", "the largest {x}", "max(x)",
        meaning="The upper end of the range in which the data say anything about the line.",
        nudge="Did you look through the whole x column? The rows need not be in order.")
_define("mean_x", "x̄", "the mean of {x}", "sum(x)/n", "(mean_y - a)/b if given",
        meaning="The balance point of the x values. The least-squares line passes through the two means.",
        nudge="Does your total include every x once, and is it shared among all the rows?")
_define("mean_y", "ȳ", "the mean of {y}", "sum(y)/n", "a + b*mean_x if given",
        meaning="The balance point of the y values, and the best prediction of y for someone who does not know x.",
        nudge="Does your total include every y once, and is it shared among all the rows?")
_define("sxx", "S_xx", "the sum of squared deviations of {x}",
        "sum((x - mean_x)**2)", "n*var_x_n", "(n - 1)*var_x", "(n - 1)*sd_x**2", "(s/se_b)**2 if given",
        "sxy/b if given", "ssr/b**2 if given",
        shortcuts=("sum(x**2) - n*mean_x**2", "sum(x**2) - sum(x)**2/n"), domain="positive",
        meaning="How widely x is spread. The wider the spread, the more precisely the slope is estimated.",
        nudge="Did you take the mean from each x first, then square, and only then add?")
_define("sst", "SST", "the total sum of squares",
        "sum((y - mean_y)**2)", "n*var_y_n", "(n - 1)*var_y", "(n - 1)*sd_y**2", "ssr + sse",
        "sse/(1 - r2) if given", "ssr/r2 if given",
        shortcuts=("sum(y**2) - n*mean_y**2", "sum(y**2) - sum(y)**2/n"), domain="positive",
        meaning="All the variation in y around its mean. The line splits it into an explained and a residual part.",
        nudge="Did you take the mean from each y first, then square, and only then add?")
_define("sxy", "S_xy", "the sum of cross-products of deviations",
        "sum((x - mean_x)*(y - mean_y))", "n*cov_xy_n", "(n - 1)*cov_xy", "b*sxx if given",
        "r*sqrt(sxx*sst) if given",
        shortcuts=("sum(x*y) - n*mean_x*mean_y", "sum(x*y) - sum(x)*sum(y)/n"), domain="nonzero",
        meaning="Positive when x and y tend to lie on the same side of their means, and negative otherwise.",
        nudge="Did each product keep the signs of its two deviations, and do both come from the same row?")
for _v, _squares in (("x", "sxx"), ("y", "sst")):
    _define(f"var_{_v}", f"s_{_v}²", f"the sample variance of {{{_v}}} (divisor n − 1)",
            f"{_squares}/(n - 1)", f"sd_{_v}**2", domain="positive",
            meaning="The average squared deviation, with one degree of freedom spent on the mean.",
            nudge="Which sum of squares belongs on top, and what does a sample variance divide it by?")
    _define(f"sd_{_v}", f"s_{_v}", f"the sample standard deviation of {{{_v}}} (divisor n − 1)",
            f"sqrt(var_{_v})", domain="positive",
            meaning="The typical distance from the mean, in the variable's own units.",
            nudge="How does a standard deviation come from the sample variance?")
_define("cov_xy", "s_xy", "the sample covariance of {x} and {y} (divisor n − 1)",
        "sxy/(n - 1)", "r*sd_x*sd_y", "b*var_x", domain="nonzero",
        meaning="The average product of deviations. Its sign is the direction of the relation.",
        nudge="Which sum belongs on top, and what does a sample covariance divide it by?")
_define("r", "r", "the correlation between {x} and {y}",
        "cov_xy_n/sqrt(var_x_n*var_y_n)", "sxy/sqrt(sxx*sst)", "cov_xy/(sd_x*sd_y)",
        "cov_xy/sqrt(var_x*var_y) if asks_var_x", "sxy/(sqrt(sxx)*sqrt(sst)) if asks_r", "b*sd_x/sd_y",
        "sign(sxy)*sqrt(r2) if not given", "sign(b)*sqrt(r2)", domain="correlation",
        meaning="The strength and direction of the straight-line relation, free of units. It has the slope's sign.",
        nudge="Does your denominator use the spread of both variables, and does the sign agree with the plot?")

# ---- The line ------------------------------------------------------------------------------------------------------
_define("b", "{b}", "the slope of the least-squares line",
        "cov_xy_n/var_x_n", "sxy/sxx", "cov_xy/var_x", "r*sd_y/sd_x", "cov_xy/sd_x**2 if asks_var_x",
        "r*sqrt(sst/sxx) if asks_sd_x",
        "beta0 + t*se_b if given", "(mean_y - a)/mean_x if given", domain="nonzero",
        meaning="The change in predicted y for one more unit of x. It estimates the population slope {beta}.",
        nudge="The slope compares how x and y move together with how x varies alone. "
              "Can you work out those two parts separately before you divide?")
_define("a", "{a}", "the intercept of the least-squares line", "mean_y - b*mean_x",
        "(sum(y) - b*sum(x))/n if asks_mean_x", "t_a*se_a if given",
        meaning="The predicted y where x is zero. It places the line so that it passes through the two means.",
        nudge="The line passes through the point of the two means. What intercept does that force, given the slope?")
_define("fitted", "ŷ_i", "the fitted value for row {row_value}", "a + b*x[row]",
        stable="mean_y + b*(x[row] - mean_x)",
        meaning="The height of the line at an observed x.",
        nudge="Did you put that row's x into the fitted line? Rows count from the first observation.")
_define("residual", "e_i", "the residual for row {row_value}", "y[row] - fitted",
        meaning="How far an observation lies above the fitted line. Unlike the error term, it can be computed.",
        nudge="Which two values for that row does a residual compare, and in which order?")
_define("sse_line", "Q", "the sum of squared residuals around the line ŷ = {line_value}",
        "sum((y - (line_a + line_b*x))**2)", domain="positive",
        meaning="How badly a candidate line fits. No line makes this smaller than the least-squares line does.",
        nudge="Did you predict each y from the candidate line, and square each miss before adding?")

# ---- Fit -----------------------------------------------------------------------------------------------------------
_define("ssr", "{ssr}", "the explained sum of squares",
        "b*sxy", "b**2*sxx", "sxy**2/sxx", "r**2*sst", "sum((a + b*x - mean_y)**2)", "r2*sst", "sst - sse",
        "f*mse if given", shortcuts=("a*sum(y) + b*sum(x*y) - sum(y)**2/n",), domain="positive",
        meaning="The part of the variation in y that the line accounts for.",
        nudge="Is this the variation of the fitted values around the mean of y?")
_define("sse", "{sse}", "the residual sum of squares",
        "sum((y - (a + b*x))**2)", "sst - ssr", "sst - b*sxy if asks_ssr", "sst - b**2*sxx if asks_ssr",
        "(1 - ssr/sst)*sst if not asks_r2", "(1 - r**2)*sst if not asks_r2", "(1 - r2)*sst", "mse*df if given",
        "(n - 1)*(var_y - b**2*var_x) if asks_sse", "(n - 1)*(var_y - cov_xy**2/var_x) if asks_sse",
        stable="sum((y - mean_y - b*(x - mean_x))**2)",
        shortcuts=("sum(y**2) - a*sum(y) - b*sum(x*y)",), domain="positive",
        meaning="The variation that the line leaves unexplained. Least squares makes it as small as it can be.",
        nudge="Did you measure each y from the line, and square each residual before adding?")
_define("r2", "R²", "the share of the variation in {y} that the line explains",
        "1 - sse/sst", "ssr/sst", "r**2", "b*sxy/sst if asks_ssr", "b**2*sxx/sst if asks_ssr",
        "b**2*var_x/var_y if asks_ssr", "sxy**2/(sxx*sst) if asks_r",
        "ssr/(ssr + sse) if asks_sst and not given",
        "t**2/(t**2 + df) if given and beta0_zero", "f/(f + df) if given",
        domain="share",
        meaning="The coefficient of determination. It describes the fit, and says nothing about cause.",
        nudge="Which sum of squares is the whole, and which is the part that the line explains?")
_define("df", "df", "the residual degrees of freedom", "n - 2", kind="count", domain="positive",
        meaning="The observations left over once each coefficient of the line has used one up.",
        nudge="Each estimated coefficient uses up a degree of freedom. How many does the line have?")
_define("mse", "s²", "the mean squared error (the residual variance)", "sse/df", "s**2",
        "(n - 1)/df*(var_y - b**2*var_x) if asks_sse and asks_mse",
        "(n - 1)/df*var_y*(1 - r2) if asks_sse and asks_mse and not given", domain="positive",
        meaning="The unbiased estimate of the variance of the error term.",
        nudge="Which sum of squares is being averaged, and over how many degrees of freedom?")
_define("s", "s", "the residual standard error",
        "sqrt(sse/df)", "sqrt(mse) if asks_mse", "sqrt(mse) if given", "sd_y*sqrt((1 - r2)*(n - 1)/df) if asks_sse",
        "sqrt((n - 1)/df*(var_y - b**2*var_x)) if asks_sse", "se_b*sqrt(sxx) if given", domain="positive",
        meaning="The typical distance of a point from the line. It estimates σ, the error's standard deviation.",
        nudge="Did you start from the residual sum of squares, use its degrees of freedom, and end with a root?")
_define("adj_r2", "R_adj²", "the adjusted R²", "1 - (1 - r2)*(n - 1)/df", "1 - mse/var_y",
        "1 - s**2/var_y if asks_s",
        meaning="R² with each sum of squares divided by its degrees of freedom, so a useless regressor lowers it.",
        nudge="Is it the unexplained share that you scaled up by the degrees of freedom?")

# ---- Tests ---------------------------------------------------------------------------------------------------------
_define("se_b", "SE({b})", "the standard error of the slope",
        "s/sqrt(sxx)", "s/(sd_x*sqrt(n - 1))", "sqrt(mse/sxx)",
        "sd_y/sd_x*sqrt((1 - r2)/df) if asks_s",
        "b/r*sqrt((1 - r**2)/df) if asks_s and asks_r and asks_se_b and not given",
        "sqrt((sst/sxx - b**2)/df) if asks_s and asks_se_b and not given", "(b - beta0)/t", domain="positive",
        meaning="How much the estimated slope would vary from sample to sample.",
        nudge="It weighs the scatter around the line against the spread of x. Are those your two ingredients?")
_define("se_a", "SE({a})", "the standard error of the intercept",
        "s*sqrt(1/n + mean_x**2/sxx)", "se_b*sqrt(sum(x**2)/n)", "sqrt(mse*(1/n + mean_x**2/sxx)) if asks_mse",
        "s*sqrt(sum(x**2)/(n*sxx))", "sqrt(s**2/n + (se_b*mean_x)**2)", "a/t_a if given", domain="positive",
        meaning="How much the estimated intercept would vary from sample to sample.",
        nudge="The intercept is a prediction where x is zero. Are both sources of its uncertainty under your root?")
_define("t", "t", "the t statistic for H₀: {beta} = {beta0_value}",
        "b/se_b if beta0_zero", "(b - beta0)/se_b if not beta0_zero", "(b - beta0)*sqrt(sxx)/s if asks_se_b",
        "r*sqrt(df)/sqrt(1 - r2) if beta0_zero", "r*sqrt(df)/sqrt(1 - r**2) if beta0_zero",
        "sign(b)*sqrt(r2*df/(1 - r2)) if beta0_zero", "sign(b)*sqrt(ssr/mse) if beta0_zero and asks_ssr",
        "sign(b)*sqrt(f) if beta0_zero", domain="nonzero",
        meaning="How many standard errors the estimated slope lies from the value that the null hypothesis claims.",
        nudge="A t statistic is a distance in standard errors. "
              "Can you recheck s, then the standard error of the slope, then the division?")
_define("t_a", "t({a})", "the t statistic for a zero intercept", "a/se_a", domain="nonzero",
        meaning="How many standard errors the estimated intercept lies from zero.",
        nudge="Do the estimate and the standard error both belong to the intercept?")
_define("f", "F", "the F statistic",
        "ssr/mse", "t**2 if beta0_zero", "r2*df/(1 - r2)", "ssr/s**2 if asks_s", domain="positive",
        meaning="Explained variation against residual variation, each per degree of freedom.",
        nudge="Is each sum of squares divided by its own degrees of freedom before you compare them?")
_define("t_crit", "t*", "the critical value of t for {use_value}",
        "t_quantile(tail, df)", "t_table(tail, df)", "t_table(tail, short_table_below(df))",
        "t_table(tail, short_table_nearest(df))", "t_table(tail, long_table_below(df))",
        "t_table(tail, long_table_nearest(df))", "short_table_between(tail, df)", domain="positive",
        meaning="The point of the t distribution that cuts off the chosen area in the right tail.",
        nudge="Which row of the t table fits your degrees of freedom, and which column the area in one tail?")
_define("p", "p", "the p-value for {hypotheses_value}",
        "2*t_tail(abs(t), df) if two_sided", "t_tail(t, df) if greater", "t_tail(-t, df) if less",
        "2*t_tail(sqrt(f), df) if given and two_sided and beta0_zero",
        "2*t_tail(sqrt(f), df) if asks_f and two_sided and beta0_zero and not given",
        domain="probability",
        meaning="The chance, if the null hypothesis were true, of a t statistic at least as extreme as this one.",
        nudge="Sketch the t distribution and mark your statistic. Which area does the alternative point to?")
_define("decision", "reject H₀", "the decision on {hypotheses_value} at the {alpha_value} significance level",
        "p < alpha", "abs(t) > t_crit if two_sided", "t > t_crit if greater", "t < -t_crit if less",
        "abs(b - beta0) > ci_b_margin if two_sided", "max(ci_b_low - beta0, beta0 - ci_b_high) > 0 if two_sided",
        kind="choice", choices=("do not reject", "reject"),
        meaning="The null hypothesis is rejected when the data would be too surprising under it.",
        nudge="How surprising is your statistic under the null hypothesis, compared with the level of the test?")

# ---- Prediction ----------------------------------------------------------------------------------------------------
# At the mean, x_at and mean_x are one number. Rounded apart, they would give a distance that nobody had.
_define("x_at", "{x_at}", "the value of {x} at which you predict",
        "mean_x if x0_mean", "x0 if not x0_mean and not log_x", "ln(x0) if not x0_mean and log_x", part_of="y_hat")
_define("y_hat", "ŷ", "the predicted {y} {at_value}", "a + b*x_at", "mean_y if x0_mean",
        "mean_y + r*(x_at - mean_x)/sd_x*sd_y if asks_r and not x0_mean",
        stable="mean_y + b*(x_at - mean_x)",
        meaning="The height of the line at a chosen x: the estimated mean of y among cases with that x.",
        nudge="Did you put the question's x into the fitted line, on the same scale as the line's own x?")
_define("se_mean", "SE(ŷ)", "the standard error of the mean {y} {at_value}",
        "s/sqrt(n) if x0_mean", "s*sqrt(1/n + (x_at - mean_x)**2/sxx) if not x0_mean",
        "sqrt(s**2/n + (se_b*(x_at - mean_x))**2) if not x0_mean",
        "s*sqrt(1/n + (x_at - mean_x)**2/((n - 1)*var_x)) if asks_var_x and not x0_mean",
        "sqrt(mse*(1/n + (x_at - mean_x)**2/sxx)) if asks_mse and not x0_mean",
        "sqrt(mse/n) if asks_mse and x0_mean", domain="positive",
        meaning="The uncertainty in the height of the line. It grows with the distance from the mean of x.",
        nudge="The line is uncertain in both its level and its slope. Are both under your root?")
_define("se_pred", "SE(new)", "the standard error for one new observation of {y} {at_value}",
        "s*sqrt(1 + 1/n) if x0_mean", "s*sqrt(1 + 1/n + (x_at - mean_x)**2/sxx) if not x0_mean",
        "sqrt(s**2 + se_mean**2)", "sqrt(mse + se_mean**2) if asks_mse",
        "sqrt(s**2*(1 + 1/n) + (se_b*(x_at - mean_x))**2) if asks_se_mean and not x0_mean",
        "s*sqrt(1 + 1/n + (x_at - mean_x)**2/((n - 1)*var_x)) if asks_var_x and not x0_mean",
        "sqrt(mse*(1 + 1/n + (x_at - mean_x)**2/sxx)) if asks_mse and not x0_mean",
        "sqrt(mse*(1 + 1/n)) if asks_mse and x0_mean", domain="positive",
        meaning="The uncertainty in the line, together with the scatter of a single case around it.",
        nudge="A new case misses both because the line is uncertain and because cases scatter. Are both included?")
_define("dy", "Δŷ", "the predicted change in {y} when {x} changes by {dx_value}", "b*dx",
        meaning="Along a straight line, a change in x predicts the same change in y wherever it starts.",
        nudge="Which coefficient says how y responds to x, and does the other one matter for a change?")
_define("elasticity", "E", "the elasticity of {y_name} with respect to {x_name} {at_value}",
        "b*x_at/y_hat if not log_x and not log_y", "b if log_x and log_y", "b*x_at if log_y and not log_x",
        "b/y_hat if log_x and not log_y",
        meaning="The percentage change in y that goes with a change of one per cent in x.",
        nudge="An elasticity compares percentage changes. How do you get from your slope to those?")
_define("extrapolation", "extrapolation", "whether a prediction {at_value} is an extrapolation",
        "max(min_x - x_at, x_at - max_x) > 0", kind="choice", choices=("no", "yes"),
        meaning="A prediction outside the observed range of x assumes that the line goes on where nobody has looked.",
        nudge="Where does the question's x lie, compared with the smallest and largest x in the data?")

# ---- Intervals -----------------------------------------------------------------------------------------------------
_interval("ci_b", "the {level_value} confidence interval for the slope", "b", "t_crit*se_b",
          "The population slopes that the data do not rule out.",
          "Is the interval centred on your slope, with a critical value times that slope's standard error each side?",
          "t_crit*s/sqrt(sxx) if asks_se_b")
_interval("ci_a", "the {level_value} confidence interval for the intercept", "a", "t_crit*se_a",
          "The population intercepts that the data do not rule out.",
          "Is it centred on your intercept, with a critical value times that intercept's standard error each side?")
_interval("ci_mean", "the {level_value} confidence interval for the mean {y} {at_value}", "y_hat", "t_crit*se_mean",
          "Where the population line may lie at this x. It is narrowest at the mean of x.",
          "Is the interval centred on the prediction, and is its standard error the one for a mean response?",
          "t_crit*s*sqrt(1/n + (x_at - mean_x)**2/sxx) if asks_se_mean and not x0_mean",
          "t_crit*s/sqrt(n) if asks_se_mean and x0_mean")
_interval("pi", "the {level_value} prediction interval for one new observation of {y} {at_value}",
          "y_hat", "t_crit*se_pred",
          "Where a single new case may fall. It is always wider than the interval for the mean.",
          "Is the interval centred on the prediction, and is its standard error the one for a single new case?",
          "t_crit*s*sqrt(1 + 1/n + (x_at - mean_x)**2/sxx) if asks_se_pred and not x0_mean",
          "t_crit*s*sqrt(1 + 1/n) if asks_se_pred and x0_mean")
_interval("pi_k", "the rough prediction interval ŷ ± {k_value}·s for {y} {at_value}", "y_hat", "k*s",
          "A quick prediction interval that ignores the uncertainty in the line, and so is a little too narrow.",
          "Is the interval centred on the prediction, with the stated multiple of s on each side?")

# ---- Back from logs ------------------------------------------------------------------------------------------------
_define("y_hat_level", "ŷ_level", "the predicted {y_name} {at_value}, in its own units", "exp(y_hat) if log_y",
        domain="positive",
        meaning="Undoing the logarithm gives the predicted median of y, in the units in which it was measured.",
        nudge="The line predicts a natural logarithm. Which function undoes it?")
_interval_from_logs("pi_level", "the {level_value} prediction interval for {y_name} {at_value}, in its own units", "pi")
_interval_from_logs("pi_k_level", "the interval ŷ ± {k_value}·s for {y_name} {at_value}, in its own units", "pi_k")
# fmt: on


def parts_of(name: str) -> tuple[str, ...]:
    """The steps that make up an answer: the quantity itself, or an interval's limits, centre and margin."""
    if QUANTITIES[name].kind != "interval":
        return (name,)
    return tuple(step for part in INTERVAL_PARTS if (step := f"{name}_{part}") in QUANTITIES)


def _settings_behind() -> dict[str, frozenset[str]]:
    found = {name: frozenset([name]) for name in SETTINGS} | {"raw_x": frozenset(), "raw_y": frozenset[str]()}
    for name, quantity in QUANTITIES.items():
        used: set[str] = set()
        for route in quantity.routes:
            # A route for given figures runs backwards from them, under the exercise's own settings.
            if not route.conditions.get("given") and all(source in found for source in route.names):
                used.update(*(found[source] for source in route.names))
                used.update(SETTING_OF_FACT[fact] for fact in route.conditions if fact in SETTING_OF_FACT)
        found[name] = frozenset(used)
    return found


SETTINGS_BEHIND = _settings_behind()


def in_domain(quantity: Quantity, value: float) -> bool:
    """Whether a value is possible, and leaves real work for the steps that follow from it."""
    return {
        "any": True,
        "nonzero": value != 0,
        "positive": value > 0,
        "share": 0 < value < 1,
        "correlation": 0 < abs(value) < 1,
        "probability": 0 <= value <= 1,
    }[quantity.domain]


def is_possible(quantity: Quantity, value: float) -> bool:
    """The domain with its edges, which a flat line or a perfect fit reaches."""
    return value == 0 or in_domain(quantity, value) or in_domain(quantity, value * (1 - 1e-12))
