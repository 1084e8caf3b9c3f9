title: One experiment, repeated for ever
story: |
  A greenhouse gave {{ n }} tomato plants different doses of fertiliser, at random, and weighed each plant's crop. The
  data are simulated from y = β₀ + β₁·x + ε, with independent normal errors of mean zero and equal variance.

  You have one slope from one season. Imagine the experiment run again and again, each time with a new β̂₁. What makes
  least squares a good method is the behaviour of that whole pile of slopes.
x: {label: dose, unit: g}
y: {label: crop, unit: kg}
data:
  simulate: {n: 10, x: [5, 40], intercept: [1.5, 2.5], slope: [0.05, 0.09], r2: [0.55, 0.85], decimals: {x: 0, y: 2}}
notation: beta
questions:
  - b
  - sxx
  - s
  - {ask: se_b, text: "Estimate the standard deviation of that pile of slopes from your one sample."}
  - id: unbiased
    text: β̂₁ is unbiased. What does that promise?
    choices:
      - {text: Your own slope equals β₁, hint: "Would next season's slope equal yours?"}
      - {text: The slopes average β₁ over repeated samples, right: true}
      - {text: The slopes close in on β₁ as the sample grows, hint: "Does this property need a large sample?"}
      - {text: The residuals of your own fit add up to zero, hint: "Is that about one sample or about many?"}
  - id: consistent
    text: β̂₁ is consistent. What does that promise?
    choices:
      - {text: Every sample gives the same slope, hint: Compare your slope with a classmate's.}
      - {text: Each extra plant moves the slope nearer to β₁, hint: "Could the next plant be an unlucky one?"}
      - {text: The points move on to the line as the sample grows, hint: "Does the error's spread depend on n?"}
      - {text: Missing β₁ by any set amount grows ever rarer with n, right: true}
  - id: efficient
    text: The slope through just the lowest-dose and highest-dose plants is unbiased too. Why is β̂₁ more efficient?
    choices:
      - {text: It varies less from sample to sample, right: true}
      - {text: It is nearer to β₁ in every single sample, hint: "Could the cruder rule ever be lucky?"}
      - {text: Its average over many samples is nearer to β₁, hint: "What is the average of any unbiased estimator?"}
      - {text: It takes less arithmetic to work out, hint: "Is efficiency about your effort or about the estimates?"}
  - id: normal
    text: β̂₁ is normally distributed. Which histogram does that describe?
    choices:
      - {text: That of the doses in your sample, hint: "Who chose the doses?"}
      - {text: That of the crops in your sample, hint: "Is a crop a value of β̂₁?"}
      - {text: That of the estimated slopes from many samples, right: true}
      - {text: That of the true slopes from many samples, hint: "Does β₁ change when you draw again?"}
  - id: design
    text: Next season has the same number of plants. If the model still holds, which plan pins the slope down best?
    choices:
      - text: Keep all the doses near the average
        hint: What would that do to the denominator of the standard error?
      - {text: Use mostly very low and very high doses, right: true}
      - {text: Add ten grams to each of this season's doses, hint: "Does a shift change the deviations from the mean?"}
