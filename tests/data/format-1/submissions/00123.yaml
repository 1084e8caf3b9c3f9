# Week 1
# Type each answer after its colon, as in  b: 1.23  and save. This is the file to hand in.
# Leave the next two lines as they are: they say whose data you answered.
student: "00123"
dataset: ols-basics@afad0f own@a9cbbe

ols-basics:

  # Find the slope of the least-squares line (b).
  b: 4.59308

  # Find the intercept of the least-squares line (a). (k€)
  a: 32.49652

  # Find the share of the variation in sales that the line explains (R²).
  r2: 0.81737

  # Find the t statistic for H₀: β = 0 (t).
  t: 6.68997

  # Find the 95% confidence interval for the slope. (as [lower, upper])
  ci_b: [3.06332, 6.12283]

  # Find the 95% confidence interval for the mean sales when advertising is 15 k€. (k€, as [lower, upper])
  ci_mean: [92.93058, 109.85471]

  # Find the 95% prediction interval for one new observation of sales when advertising is 15 k€. (k€, as [lower, upper])
  pi: [72.83162, 129.95367]

own:

  # Find the slope of the least-squares line (b₁).
  b: 0.01701

  # Find the p-value for H₀: β₁ = 0 against H₁: β₁ > 0 (p).
  p: 0.00318

  # State the decision on H₀: β₁ = 0 against H₁: β₁ > 0 at the 5% significance level. (reject or do not reject)
  decision: reject

  # Cause? (give the letter)
  #   A. Yes
  #   B. Not by itself
  cause: B
