title: Can the cheap sensor be trusted?
story: |
  A city wants to hang cheap air-quality sensors on its lamp posts. First it runs one beside a reference instrument for
  {{ n }} days. Nobody doubts that the two readings are related, so a test of a zero slope would tell the city nothing.
  The question is whether the sensor rises **one for one** with the reference: H₀: β₁ = 1. The readings are simulated.
x: {label: reference reading, unit: µg/m³}
y: {label: sensor reading, unit: µg/m³}
data:
  simulate: {n: 12, x: [5, 60], intercept: [3, 7], slope: [0.78, 1.2], noise: [2.2, 3], decimals: 1}
notation: b0b1
settings: {beta0: 1, alpha: 0.05, alternative: two-sided, level: 0.95}
digits: 4  # b₁ − 1 loses the leading digits of the slope
questions:
  - b
  - se_b
  - {ask: t, digits: 3}
  - {ask: p, digits: 3}
  - {ask: decision, points: 2}
  - ci_b
  - ci_a
  - id: duality
    text: How could you read this test's decision off the 95% interval for the slope?
    choices:
      - {text: Reject when the interval leaves out zero, hint: "Which slope does this null hypothesis claim?"}
      - {text: Reject when the interval leaves out one, right: true}
      - text: Reject when the interval contains one
        hint: Are the slopes inside the interval plausible or ruled out?
