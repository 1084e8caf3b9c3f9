title: The baker's rule against least squares
story: |
  A bakery plans its mornings by a rule of thumb: {{ line.a }} minutes to set up, and {{ line.b }} more for each tray
  of pastries. The rule is a line, so it can be scored like one: predict each morning, square each miss, and add up.

  Score it on these {{ n }} simulated mornings, then do the same for the least-squares line.
x: {label: order size, unit: trays}
y: {label: preparation time, unit: min}
data:
  simulate: {n: 6, x: [2, 14], intercept: [18, 28], slope: [5, 7], r2: [0.8, 0.95], decimals: 0}
notation: beta
settings:
  line: {one_of: [{a: 10, b: 8}, {a: 40, b: 4}, {a: 35, b: 5}]}
  row: {one_of: [2, 3, 4, 5]}
questions:
  - {ask: sse_line, points: 2}
  - b
  - a
  - fitted
  - residual
  - {ask: sse, points: 2}
  - id: beaten
    text: Could some third line have a smaller sum of squared residuals on these mornings than the least-squares line?
    choices:
      - {text: "Yes, the true population line", hint: "Which line was chosen by looking at these very points?"}
      - {text: "Yes, one through two of the points", hint: "What happens to that line's misses at the other points?"}
      - {text: "No straight line could", right: true}
  - id: why_square
    text: Why not score a line by simply adding up its residuals?
    choices:
      - {text: Misses above and below the line would cancel, right: true}
      - {text: The total would be in the wrong units, hint: "What are the units of a residual?"}
      - {text: The total could never come out as zero, hint: Try it on the flat line at the mean of y.}
