# Week 1
# Type each answer after its colon, as in  b: 1.23  and save. This is the file to hand in.
# Leave the next two lines as they are: they say whose data you answered.
student: "bob"
dataset: ols-basics@305c35 own@c35ebe

ols-basics:

  # Find the slope of the least-squares line (b).
  b: 1.5

  # Find the intercept of the least-squares line (a). (k€)
  a: 36.57448

  # Find the share of the variation in sales that the line explains (R²).
  r2: 0.8553

  # Find the t statistic for H₀: β = 0 (t).
  t: 5.22109

  # Find the 95% confidence interval for the slope. (as [lower, upper])
  ci_b: [0.88210, 2.19548]

  # Find the 95% confidence interval for the mean sales when advertising is 15 k€. (k€, as [lower, upper])
  ci_mean: [56.35070, 62.96201]

  # Find the 95% prediction interval for one new observation of sales when advertising is 15 k€. (k€, as [lower, upper])
  pi: oops

own:

  # Find the slope of the least-squares line (b₁).
  b: 0.0127

  # Find the p-value for H₀: β₁ = 0 against H₁: β₁ > 0 (p).
  p: 0.007

  # State the decision on H₀: β₁ = 0 against H₁: β₁ > 0 at the 5% significance level. (reject or do not reject)
  decision: reject

  # Cause? (give the letter)
  #   A. Yes
  #   B. Not by itself
  cause: A
