title: Is a higher R² a better study?
story: |
  Three regressions rest on three kinds of data. On a survey of individual households R² is 0.253, on
  group averages it is 0.625, and on a time series it is 0.988. It is tempting to rank the
  three studies by those figures.

  Before you do, take a simulated survey of your own: what {{ n }} households earn, and what they spend on eating out.
source: The three values of R² in the story come from a lesson on alcohol and income.
x: {label: income, unit: k€}
y: {label: spending on eating out, unit: €}
data:
  simulate: {n: [80, 120], x: [20, 90], intercept: [700, 1000], slope: [9, 13], r2: [0.18, 0.32], decimals: 0}
show: [n, mean_x, mean_y, b, r2]
notation: b0b1
settings: {x0: mean, dx: {one_of: [5, 15, 20]}}
questions:
  - r
  - adj_r2
  - t
  - dy
  - elasticity
  - id: grouped
    text: Why do group averages tend to give a higher R² than the households in the groups?
    choices:
      - {text: Income has a stronger effect on groups, hint: "Does averaging change what any household does?"}
      - {text: Averaging cancels much of the household scatter, right: true}
      - {text: Averaging gives more observations, hint: Count the rows before and after.}
  - id: time_series
    text: Why is an R² near one unremarkable for national totals over many years?
    choices:
      - {text: Series that both trend will track each other anyway, right: true}
      - {text: National totals are measured without any error, hint: "Would perfect measurement relate any two series?"}
      - {text: Time order proves which variable is the cause, hint: "Does R² use the order of the rows?"}
  - id: aim
    text: What does the modest R² of your survey mean for its slope?
    choices:
      - {text: The slope must be biased, hint: "Does unbiasedness need small errors?"}
      - {text: The slope cannot be significant, hint: "What else besides R² went into your t statistic?"}
      - {text: The slope can still be precise and useful, right: true}
