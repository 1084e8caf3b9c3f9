cases:
  - name: Model answers
    answers: {b: 0.5000, a: 3.001, r2: 0.6662, plot: C}
  - name: x regressed on y
    answers: {b: 1.332, plot: A}
    expect: {b: wrong x-on-y, plot: wrong}
