title: Fifteen occupations, and everyone's slope differs
story: |
  Treat the 102 Canadian occupations of 1971 as a whole population. Its least-squares slope of prestige on education
  is β₁ = 5.361. You have a random sample of {{ n }} of them, and each classmate has another.

  Estimate the slope, then ask a classmate for theirs. You can both be right.
source: >-
  1971 Census of Canada, with Pineo–Porter prestige scores, as compiled by John Fox and distributed in the R package
  carData 3.0-5 (GPL ≥ 2).
x: {label: education, unit: years}
y: {label: prestige, unit: points}
data:
  file: {path: data/prestige.csv, x: education, y: prestige, sample: 15}
notation: beta
questions:
  - b
  - a
  - s
  - se_b
  - ci_b
  - id: estimator
    text: Which of these is the estimator, as opposed to an estimate or a parameter?
    choices:
      - {text: The rule that turns any sample into a slope, right: true}
      - {text: The slope that you have just worked out, hint: "Does your classmate use the same estimator as you?"}
      - {text: The slope of all the occupations together, hint: "Does that number vary from sample to sample?"}
  - id: coverage
    text: Two hundred students each work out a 95% interval correctly. What do you expect?
    choices:
      - {text: Every interval holds the population slope, hint: "What would the 95% then be for?"}
      - {text: Each interval holds 95% of the occupations, hint: "Is this an interval for scores or for a slope?"}
      - {text: About ten intervals miss the population slope, right: true}
      - {text: About ten intervals miss their own estimate, hint: "Where is each interval centred?"}
