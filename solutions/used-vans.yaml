cases:
  - name: Model answers
    answers:
      b: -0.1945
      a: 10.43
      s: 0.2198
      y_hat: 9.842
      y_hat_level: 18800
      pi_level: "[10720, 32970]"
      slope_meaning: D
  - name: Left on the log scale
    answers: {y_hat: 9.842, y_hat_level: 9.842}
    expect: {y_hat_level: wrong not-back-transformed}
  - name: The interval for the mean
    answers: {pi_level: "[14760, 23950]", slope_meaning: C}
    expect: {pi_level: wrong mean-for-prediction-interval, slope_meaning: wrong}
