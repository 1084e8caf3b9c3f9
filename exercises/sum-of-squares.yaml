title: Coffee on the analysis of variance
story: |
  An ice-cream kiosk's takings were regressed on the hours of sunshine over {{ n }} simulated summer days. The slope was
  positive. Then somebody put a cup down on the table of sums of squares:

  | Source | Sum of squares | Degrees of freedom | Mean square |
  |---|---|---|---|
  | Explained (SSR) | ? | 1 | ? |
  | Residual (SSE) | {{ sse }} | ? | ? |
  | Total (SST) | {{ sst }} | {{ n - 1 }} | |

  Rebuild the table, and get from it everything that it has to say about the fit.
x: {label: sunshine, unit: hours}
y: {label: takings, unit: hundred €}
data:
  simulate: {n: [12, 24], x: [0, 12], intercept: [4, 7], slope: [0.5, 0.9], r2: [0.55, 0.8], decimals: 1}
show: [n, b, sst, sse]
notation: b0b1
questions:
  - ssr
  - df
  - mse
  - s
  - f
  - {ask: r2, text: "What share of the variation in takings does sunshine explain? Give a decimal, or use a % sign."}
  - adj_r2
  - r
  - id: extra_regressor
    text: The owner adds each day's winning lottery number as a second regressor. What happens?
    choices:
      - {text: "R² cannot fall, but adjusted R² can", right: true}
      - {text: "Adjusted R² cannot fall, but R² can", hint: "Which of the two pays for each degree of freedom?"}
      - {text: Both must fall, hint: "Could least squares give the new regressor a coefficient of zero?"}
      - {text: Both must stay exactly as they are, hint: "Is a useless regressor's sample correlation exactly zero?"}
