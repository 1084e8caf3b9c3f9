title: A stamp catalogue of your own
story: |
  Here is a catalogue of {{ n }} early stamps. It is **simulated** to resemble Spain's first issues: none of these
  stamps exists. A few are very common and a few are very dear, so a plot of the raw figures shows little but two
  crowded edges.

  Take **natural logarithms** of both columns and fit the line. Then advise an auction house that has been offered a
  stamp of which {{ x0 }} copies were issued.
x: {label: quantity issued, transform: log}
y: {label: price, unit: €, transform: log}
data:
  simulate: {n: 21, x: [400, 8000000], intercept: [11.8, 12.6], slope: [-0.45, -0.33], r2: [0.85, 0.94], decimals: 0}
settings: {x0: {one_of: [2000, 3000, 5000, 8000]}, k: 2}
questions:
  - {ask: mean_y, text: "Predict the log price of a stamp whose quantity issued you do not know."}
  - b
  - a
  - r2
  - s
  - y_hat
  - pi_k
  - y_hat_level
  - pi_k_level
  - elasticity
  - id: lopsided
    text: Where does the predicted price lie in the interval in euros?
    choices:
      - {text: Nearer the lower limit, right: true}
      - {text: Exactly in the middle, hint: "Do equal steps in a logarithm make equal steps in euros?"}
      - {text: Nearer the upper limit, hint: Measure the distance from your prediction to each of your limits.}
