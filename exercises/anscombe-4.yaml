title: "Anscombe's quartet: the fourth set"
story: |
  The last of Anscombe's four constructed datasets completes the argument. Fit the line once more, and find the
  fitted value for row 8. Then work out where the slope comes from.
source: F. J. Anscombe (1973), "Graphs in Statistical Analysis".
data:
  points:
    x: [8, 8, 8, 8, 8, 8, 8, 19, 8, 8, 8]
    y: [6.58, 5.76, 7.71, 8.84, 8.47, 7.04, 5.25, 12.5, 5.56, 7.91, 6.89]
notation: beta
questions:
  - b
  - a
  - r2
  - {ask: fitted, row: 8}
  - id: plot
    text: What would happen to the slope without row 8?
    choices:
      - {text: It would hardly change, hint: "Does a small residual mean that a point has little pull?"}
      - {text: It would be exactly zero, hint: Work out the slope's denominator for the other ten rows.}
      - {text: It could not be computed, right: true}
  - id: moral
    text: What do the four sets show together?
    choices:
      - {text: Equal R² means an equally suitable line, hint: "Would you trust all four lines alike?"}
      - {text: The same summary can hide very different data, right: true}
      - {text: Least squares is miscalculated on small samples, hint: "Does any line have a smaller sum of squares?"}
