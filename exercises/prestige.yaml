title: Does schooling buy respect?
story: |
  Each of these {{ n }} rows is a Canadian occupation, with the mean years of education of the people who held it in
  1971 and a prestige score from a survey of public opinion. The model is y = β₀ + β₁·x + ε. Nobody can observe β₀ and
  β₁, so you estimate them, and mark the estimates with hats.

  Use a spreadsheet or a statistics package. Start with a line drawn by eye, then see whether least squares beats it.
source: >-
  1971 Census of Canada, with Pineo–Porter prestige scores, as compiled by John Fox and distributed in the R package
  carData 3.0-5 (GPL ≥ 2).
x: {label: education, unit: years}
y: {label: prestige, unit: points}
data:
  file: {path: data/prestige.csv, x: education, y: prestige}
notation: beta
settings: {line: {a: -10, b: 5}, row: 1, x0: 12}
questions:
  - sse_line
  - b
  - a
  - fitted
  - residual
  - sse
  - r2
  - s
  - y_hat
  - id: error_or_residual
    text: Which of these can you compute from the data?
    choices:
      - {text: An occupation's error term, hint: "From which line is an error term measured?"}
      - {text: An occupation's residual, right: true}
      - {text: "Both, since they are the same thing", hint: "Is the fitted line the same as the population line?"}
  - id: intercept
    text: What should you make of the estimated intercept?
    choices:
      - {text: It shows an arithmetic slip in the fit, hint: "Does least squares know which scores are possible?"}
      - text: It is the mean prestige of the least educated jobs
        hint: At which x is the intercept the line's height?
      - {text: It places the line but describes no real occupation, right: true}
