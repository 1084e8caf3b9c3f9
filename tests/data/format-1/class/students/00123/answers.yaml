# Week 1
# Type each answer after its colon, as in  b: 1.23  and save. This is the file to hand in.
# Leave the next two lines as they are: they say whose data you answered.
student: "00123"
dataset: ols-basics@afad0f own@a9cbbe

ols-basics:

  # Find the slope of the least-squares line (b).
  b: 

  # Find the intercept of the least-squares line (a). (k€)
  a: 

  # Find the share of the variation in sales that the line explains (R²).
  r2: 

  # Find the t statistic for H₀: β = 0 (t).
  t: 

  # Find the 95% confidence interval for the slope. (as [lower, upper])
  ci_b: 

  # Find the 95% confidence interval for the mean sales when advertising is 15 k€. (k€, as [lower, upper])
  ci_mean: 

  # Find the 95% prediction interval for one new observation of sales when advertising is 15 k€. (k€, as [lower, upper])
  pi: 

own:

  # Find the slope of the least-squares line (b₁).
  b: 

  # Find the p-value for H₀: β₁ = 0 against H₁: β₁ > 0 (p).
  p: 

  # State the decision on H₀: β₁ = 0 against H₁: β₁ > 0 at the 5% significance level. (reject or do not reject)
  decision: 

  # Cause? (give the letter)
  #   A. Yes
  #   B. Not by itself
  cause: 
