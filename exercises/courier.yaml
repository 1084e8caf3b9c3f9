title: When will the parcel arrive?
story: |
  A cargo-bike courier quotes every customer the same delivery time, and is tired of apologising. The log of
  {{ n }} trips is short enough to work through by hand. Build the line from its parts, and see what knowing the
  distance adds to a prediction. The data are simulated.
x: {label: distance, unit: km}
y: {label: delivery time, unit: min}
data:
  simulate: {n: 7, x: [1, 12], intercept: [6, 12], slope: [2.5, 4], r2: [0.7, 0.92], decimals: {x: 1, y: 0}}
settings: {x0: {one_of: [3, 3.5, 9.5, 10]}, row: {one_of: [2, 3, 5, 6]}}
questions:
  - mean_x
  - {ask: mean_y, text: "A customer will not say how far away they live. Which time is the least-squares prediction?"}
  - var_x
  - cov_xy
  - b
  - a
  - {ask: y_hat, text: "The next customer lives {{ x0 }} km away. Predict the delivery time."}
  - residual
  - id: conditional
    text: What does the height of the line at {{ x0 }} km estimate?
    choices:
      - {text: The time that every trip of that length takes, hint: "Do the trips in your data lie on the line?"}
      - {text: The mean time over trips of all lengths, hint: "Would that figure change with the distance?"}
      - {text: The mean time over trips of that length, right: true}
      - {text: The fastest time for a trip of that length, hint: "Are there points on both sides of the line?"}
  - id: parameters
    text: The model is y = α + β·x + ε, and ε has standard deviation σ. Which would change with another week's log?
    choices:
      - {text: "α, β and σ", hint: "Do these describe one log or the process that produces all the logs?"}
      - {text: "a, b and s", right: true}
      - {text: All six, hint: "Which of the six are computed from the rows?"}
      - {text: None of the six, hint: "Would a classmate with other trips hand in your answers?"}
