title: "Anscombe's quartet: the second set"
story: |
  The second of Anscombe's four constructed datasets has the same x values as the first, and other y values. Fit
  the line before you study the plot, and ask yourself whether the numbers gave you any warning.
source: F. J. Anscombe (1973), "Graphs in Statistical Analysis".
data:
  points:
    x: [10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5]
    y: [9.14, 8.14, 8.74, 8.77, 9.26, 8.1, 6.13, 3.1, 9.13, 7.26, 4.74]
notation: beta
questions:
  - b
  - a
  - r2
  - id: plot
    text: What should the analyst do next?
    choices:
      - {text: Report the line as it stands, hint: "Could you guess a residual's sign from its x?"}
      - {text: Drop the one point that spoils the line, hint: "Would the other ten then lie along a line?"}
      - {text: Fit a model that can bend, right: true}
