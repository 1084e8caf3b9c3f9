cases:
  - name: Model answers
    answers: {b: 0.5001, a: 3.000, r2: 0.6665, plot: B}
  - name: r for R²
    answers: {r2: 0.8164}
    expect: {r2: wrong r-for-r2}
  - name: Trailing zeros left off
    answers: {b: 0.5, a: 3}
