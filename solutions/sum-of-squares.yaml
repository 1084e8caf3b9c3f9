cases:
  - name: Model answers
    answers:
      ssr: 86.02
      df: 11
      mse: 5.653
      s: 2.378
      f: 15.22
      r2: 0.5804
      adj_r2: 0.5423
      r: 0.7619
      extra_regressor: A
  - name: The unexplained share, and r from it
    answers: {r2: 0.4196, r: 0.6477}
    expect: {r2: wrong unexplained-share, r: carried}
  - name: F from the sums of squares
    answers: {f: 1.383}
    expect: {f: wrong f-from-sums}
  - name: A percentage with its sign
    answers: {r2: "58.0%"}
  - name: A percentage without its sign
    answers: {r2: 58.04}
    expect: {r2: wrong percent-without-sign}
