title: Is road salt harming the streams?
story: |
  A town will switch to a dearer de-icer only on evidence that saltier streams hold **fewer** mayfly larvae. That
  direction and the {{ alpha * 100 }}% level were fixed before anyone put on waders. Here are the samples from {{ n }}
  streams. Carry out the test, and be ready for either answer. The data are simulated.
x: {label: chloride, unit: mg/L}
y: {label: mayfly density, unit: larvae per m²}
data:
  simulate: {n: [10, 14], x: [20, 220], intercept: [120, 160], slope: [-0.26, -0.04], noise: [14, 18], decimals: 0}
notation: b0b1
settings: {alternative: less, alpha: {one_of: [0.01, 0.05]}}
questions:
  - b
  - s
  - se_b
  - t
  - {ask: t_crit, text: "Find the critical value of t for this one-sided test, as a positive number."}
  - p
  - {ask: decision, points: 2}
  - id: not_rejected
    text: Suppose a neighbouring town runs the same test and does not reject H₀. What may it tell its council?
    choices:
      - {text: Chloride has been shown to be harmless, hint: "Could a small study miss a real effect?"}
      - {text: Saltier streams have been shown to hold more larvae, hint: "Was that either of the hypotheses?"}
      - {text: The test must be repeated until it rejects, hint: "What would that do to the rate of false alarms?"}
      - {text: These streams give too little evidence of a decline, right: true}
