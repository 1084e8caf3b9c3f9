cases:
  - name: Model answers
    answers:
      mean_y: 8.399
      b: -0.3383
      a: 12.50
      r2: 0.9154
      s: 0.2882
      y_hat: 9.618
      pi_k: "[9.042, 10.19]"
      y_hat_level: 15040
      pi_k_level: "[8449, 26760]"
      elasticity: -0.3383
      lopsided: A
  - name: Base-10 logarithms
    answers: {b: -0.3383, a: 5.428, s: 0.1252}
    expect: {a: wrong log-base-10, s: carried}
  - name: The midpoint as the prediction
    answers: {pi_k_level: "[8449, 26760]", y_hat_level: 17600, lopsided: B}
    expect: {y_hat_level: wrong midpoint-of-limits, lopsided: wrong}
