cases:
  - name: Model answers
    answers:
      b: -0.3938
      a: 12.24
      sse: 2.282
      s: 0.3465
      r2: 0.9094
      y_hat: 9.795
      pi_k: "[9.102, 10.49]"
      pi_k_level: "[8973, 35890]"
      y_hat_level: 17940
      pi: "[8.996, 10.59]"
      slope_meaning: B
      why_logs: C
  - name: As the lesson prints them
    answers:
      b: -0.394
      a: 12.24
      sse: 2.28
      s: 0.347
      r2: 0.909
      y_hat: 9.794
      pi_k: "[9.1, 10.5]"
      pi_k_level: "[9000, 36000]"
      y_hat_level: 17900
      pi: "[9.00, 10.59]"
  - name: The prediction from unrounded steps
    answers: {y_hat: 9.795}
  - name: The lesson's middle value
    answers: {pi_k_level: "[9000, 36000]", y_hat_level: 22000}
    expect: {y_hat_level: wrong midpoint-of-limits}
  - name: The quantity put into the line unlogged
    answers: {y_hat: -184.6}
    expect: {y_hat: wrong x0-not-logged}
  - name: The rough interval given as the exact one
    answers: {pi: "[9.102, 10.49]"}
    expect: {pi: wrong two-s-rule}
  - name: The slope read in euros
    answers: {slope_meaning: A}
    expect: {slope_meaning: wrong}
