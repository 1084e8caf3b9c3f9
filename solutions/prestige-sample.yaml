cases:
  - name: Model answers
    answers: {b: 5.330, a: -7.686, s: 8.905, se_b: 0.8845, ci_b: "[3.419, 7.241]", estimator: A, coverage: C}
  - name: The population's intercept
    answers: {a: -10.73}
    expect: {a: wrong}
  - name: s as the slope's standard error
    answers: {b: 5.330, s: 8.905, se_b: 8.905, ci_b: "[-13.91, 24.57]"}
    expect: {se_b: wrong s-for-se-b, ci_b: carried}
