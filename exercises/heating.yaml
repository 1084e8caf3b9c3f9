title: The boiler and the lost spreadsheet
story: |
  A school logged the outdoor temperature and the gas that its boiler burned on {{ n }} winter days. The spreadsheet
  went out with an old laptop, and all that is left is the summary in the caretaker's report, whose standard
  deviations have divisor n − 1. The bursar still wants a figure for a day at {{ x0 }} °C.

  These few numbers are all that least squares needs. They come from simulated data.
x: {label: temperature, unit: °C}
y: {label: gas use, unit: m³}
data:
  simulate: {n: [18, 30], x: [-4, 14], intercept: [170, 230], slope: [-9, -5], r2: [0.6, 0.88], decimals: {x: 1, y: 0}}
show: [n, mean_x, mean_y, sd_x, sd_y, r]
settings: {x0: {one_of: [-2, -1, 10, 11]}, k: 2}
questions:
  - b
  - a
  - r2
  - sst
  - sse
  - s
  - y_hat
  - pi_k
  - id: units
    text: The gas is measured again in litres, a thousand to the cubic metre. What happens to b and r?
    choices:
      - {text: "b is multiplied by 1000, and r stays", right: true}
      - {text: "r is multiplied by 1000, and b stays", hint: "Which values can a correlation take?"}
      - {text: Both are multiplied by 1000, hint: Write down the units of each.}
      - {text: Neither changes, hint: "Must the line's predictions now come out in litres?"}
  - id: divisor
    text: Why does s² divide the residual sum of squares by n − 2?
    choices:
      - {text: The two largest residuals are dropped, hint: "Did you leave any day out of the sum?"}
      - {text: Two coefficients were fitted to the same data, right: true}
      - {text: The rough interval reaches two s to each side, hint: "Would s change if you wanted a wider interval?"}
