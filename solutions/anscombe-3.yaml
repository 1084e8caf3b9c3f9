cases:
  - name: Model answers
    answers: {b: 0.4997, a: 3.002, r2: 0.6663, residual: 3.241, plot: A}
  - name: Predicted minus observed
    answers: {residual: -3.241, plot: B}
    expect: {residual: wrong residual-reversed, plot: wrong}
