title: Do richer provinces drink more?
story: |
  In 1985–86, family income per head in Canada's {{ n }} provinces ran from {{ min_x }} to {{ max_x }} thousand dollars.
  The litres of alcohol per adult were regressed on it, and you have the fitted line but not the rows.

  If alcohol is something that people buy more of as they grow richer, the slope is positive. Test
  H₀: β₁ = 0 against H₁: β₁ > 0 at the 1% level, then put the line to work, and notice where it runs out of evidence.
source: >-
  Figures from a lesson on alcohol and income in the Canadian provinces, 1985–86. The intercept is inferred from the
  lesson's predictions.
x: {label: income, unit: thousand dollars}
y: {label: alcohol per adult, unit: litres}
data:
  given: {n: 10, min_x: 26, max_x: 36, a: 0.83, b: 0.276, se_b: 0.076}
notation: b0b1
settings: {alpha: 0.01, alternative: greater, x0: 32, dx: 10}
questions:
  # The lesson's t = 3.648 and R² = 0.625 come from unrounded estimates. The figures above give 3.632 and 0.622,
  # and a p-value 2% larger. The tolerances admit both.
  - {ask: t, tolerance: {abs: 0.02}}
  - t_crit
  - {ask: p, digits: 2, tolerance: {rel: 0.03}}
  - decision
  - id: conclusion
    text: Which sentence reports the test properly?
    choices:
      - {text: Higher income is proved to make a person drink more, hint: "Were incomes assigned? Is a row a person?"}
      - {text: There is strong evidence that richer provinces drink more, right: true}
      - {text: There is under a 1% chance that the true slope is zero, hint: "What does a p-value take for granted?"}
      - {text: The data show no link between income and drinking, hint: "Which hypothesis says that there is no link?"}
  - dy
  - {ask: y_hat, digits: 2}
  - extrapolation
  - {ask: y_hat, id: y_far, x0: 50}
  - {ask: extrapolation, id: extrapolation_far, x0: 50}
  - {ask: elasticity, digits: 2}
  - {ask: r2, tolerance: {abs: 0.003}}
  - {ask: r, digits: 2}
