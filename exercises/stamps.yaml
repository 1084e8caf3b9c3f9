title: What is a rare stamp worth?
story: |
  Collectors pay for scarcity. Spain issued its first {{ n }} stamps between 1850 and 1853, some by the million and
  some in tiny runs, and each has a catalogue price today. Quantities and prices both span orders of magnitude, so the
  line is fitted to their **natural logarithms**.

  Only the summary figures are available. Take care: these variances and this covariance were computed with
  **divisor n**. Fit the line, then value a stamp of the same period of which only {{ x0 }} copies were issued.
source: Summary figures from a lesson on the catalogue prices of Spain's stamps of 1850–1853.
x: {label: quantity issued, transform: log}
y: {label: price, unit: €, transform: log}
data:
  given: {n: 21, mean_x: 11.177, mean_y: 7.841, var_x: 7.032, var_y: 1.199, cov_xy: -2.769, divisor: n}
settings: {x0: 500, k: 2, level: 0.95}
questions:
  - b
  - a
  - sse
  - s
  - r2
  - y_hat
  - {ask: pi_k, digits: 2}
  - {ask: pi_k_level, digits: 2, text: "Turn that rough interval into an interval for the price in euros."}
  - {ask: y_hat_level, digits: 2, text: "What price, in euros, does the line predict for that stamp?"}
  - {ask: pi, text: "Back on the log scale, find the exact 95% prediction interval for that stamp's log price."}
  - id: slope_meaning
    text: One stamp was issued in 1% more copies than another. With b as the slope, how do their predicted prices differ?
    choices:
      - {text: By about b euros, hint: "Is the left side of the fitted line measured in euros?"}
      - {text: By about b per cent, right: true}
      - {text: By about 100·b per cent, hint: "By how much does a logarithm move when its argument grows by 1%?"}
  - id: why_logs
    text: Why is the line fitted to the logarithms?
    choices:
      - text: Least squares is only defined for logged data
        hint: Which step of the slope formula needs a logarithm?
      - {text: Taking logarithms always raises R², hint: "What would logs do to points that already lie on a line?"}
      - {text: Both variables are skewed and relate in proportions, right: true}
