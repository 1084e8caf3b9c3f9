cases:
  - name: Model answers
    answers: {b: 0.4999, a: 3.002, r2: 0.6667, fitted: 12.50, plot: C, moral: B}
  - name: The unexplained share
    answers: {r2: 0.3333, plot: B}
    expect: {r2: wrong unexplained-share, plot: wrong}
