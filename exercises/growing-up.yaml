title: Three metres tall at forty
story: |
  A clinic measured {{ n }} children between the ages of 3 and 11, and their heights follow a line remarkably well.
  A line, though, will answer any question that you put to it. Predict inside the data and far outside, and see what
  the intervals do and do not warn you of. The measurements are simulated.
x: {label: age, unit: years}
y: {label: height, unit: cm}
data:
  simulate: {n: 14, x: [3, 11], intercept: [76, 80], slope: [5.8, 6.6], r2: [0.86, 0.95], decimals: 1}
notation: b0b1
settings: {x0: {one_of: [6, 8]}, level: 0.95}
questions:
  - b
  - a
  - y_hat
  - {ask: y_hat, id: y_far, x0: 40}
  - {ask: extrapolation, x0: {one_of: [1.5, 5.5, 8.5, 13]}}
  - {ask: ci_mean, digits: 4}
  - {ask: ci_mean, id: ci_far, x0: 40}
  - {ask: pi, text: "Find the 95% prediction interval for the height of one more child aged {{ x0 }}."}
  - id: drawing
    text: You want to draw the fitted line on the plot with a ruler. Which two points do you join?
    choices:
      - {text: Those of the youngest and the oldest child, hint: "Are those two children's residuals zero?"}
      - {text: The origin and the point of the two means, hint: "What height does your line give at age zero?"}
      - {text: The predicted heights at any two ages, right: true}
  - id: narrowest
    text: At which age is the interval for the mean height narrowest?
    choices:
      - {text: At age zero, hint: "Which term of the standard error depends on the age?"}
      - {text: At the children's mean age, right: true}
      - {text: It is equally wide at every age, hint: Compare the widths of your two intervals for the mean.}
  - id: far_interval
    text: The interval at forty is wide, and still absurd. What does it leave out?
    choices:
      - {text: The uncertainty in the slope, hint: "Why does the interval widen at all?"}
      - {text: The small size of the sample, hint: "Would a million children of these ages mend it?"}
      - {text: The rounding of the heights, hint: "Could a millimetre account for an error of this size?"}
      - {text: The chance that the line stops holding, right: true}
