title: "Anscombe's quartet: the third set"
story: |
  The third of Anscombe's four constructed datasets looks very different again. Fit the line, find the residual
  for row 3, and compare it with the others in the plot.
source: F. J. Anscombe (1973), "Graphs in Statistical Analysis".
data:
  points:
    x: [10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5]
    y: [7.46, 6.77, 12.74, 7.11, 7.81, 8.84, 6.08, 5.39, 8.15, 6.42, 5.73]
notation: beta
questions:
  - b
  - a
  - r2
  - {ask: residual, row: 3}
  - id: plot
    text: What should the analyst do next?
    choices:
      - {text: Look into row 3 and report the fit with and without it, right: true}
      - {text: Delete row 3 without comment because it lowers R², hint: "Do you know that it is a recording error?"}
      - {text: Fit a curve because the whole pattern of points bends, hint: Lay a ruler along the points.}
