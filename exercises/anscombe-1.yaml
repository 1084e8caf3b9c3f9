title: "Anscombe's quartet: the first set"
story: |
  In 1973 Francis Anscombe published four small datasets, built to make a point. This is the first. Fit the line and
  keep your answers, because you will want them for the other three. Then look at the plot.
source: F. J. Anscombe (1973), "Graphs in Statistical Analysis".
data:
  points:
    x: [10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5]
    y: [8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68]
notation: beta
questions:
  - b
  - a
  - r2
  - id: plot
    text: What does the plot say about the line?
    choices:
      - {text: It misses a clear curve, hint: "Read the residuals from left to right. Do their signs form one arch?"}
      - {text: It is a fair summary of the points, right: true}
      - {text: It owes its slope to one point, hint: "Cover any one point. Does the trend go away?"}
