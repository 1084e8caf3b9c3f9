title: Reading a printout on sleep
story: |
  A student newspaper asked {{ n }} readers how long they spend on their phones in the evening and how long they sleep.
  The editor has a headline ready, and a regression printout with its last columns torn off:

  | Term | Estimate | Standard error |
  |---|---|---|
  | Intercept | {{ a }} | {{ se_a }} |
  | Phone time | {{ b }} | {{ se_b }} |

  Restore what is missing before the paper goes to press. The survey is simulated.
x: {label: phone time, unit: hours}
y: {label: sleep, unit: min}
data:
  simulate: {n: [18, 30], x: [0.2, 4], intercept: [450, 490], slope: [-22, -3], noise: [28, 36], decimals: {x: 1, y: 0}}
show: [n, a, se_a, b, se_b]
notation: b0b1
settings: {alpha: 0.05, alternative: two-sided, level: 0.95, dx: {one_of: [1.5, 2, 2.5]}}
questions:
  - df
  - t
  - p
  - decision
  - ci_b
  - t_a
  - dy
  - id: p_meaning
    text: What is the slope's p-value the probability of?
    choices:
      - {text: That the true slope is zero, hint: "Is the true slope a random quantity in this test?"}
      - {text: That a second survey would disagree with this one, hint: "Which hypothesis does the calculation assume?"}
      - {text: "A t at least this far from zero, if the true slope is zero", right: true}
      - {text: "A t at least this far from zero, if the true slope is b₁", hint: "Where is your t curve centred?"}
  - id: headline
    text: Suppose the slope were negative and significant. Would the survey show that phones cost people sleep?
    choices:
      - {text: "No, poor sleepers may reach for their phones", right: true}
      - {text: "Yes, significance rules out other explanations", hint: "Which one explanation does a test address?"}
      - {text: "Yes, provided that R² is high as well", hint: "Does R² change when x and y swap places?"}
