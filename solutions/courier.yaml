cases:
  - name: Model answers
    answers:
      mean_x: 6.771
      mean_y: 32.71
      var_x: 14.13
      cov_xy: 42.21
      b: 2.988
      a: 12.48
      y_hat: 42.36
      residual: -5.062
      conditional: C
      parameters: B
  - name: Divisor n in both moments, which cancels in the slope
    answers: {var_x: 12.11, cov_xy: 36.18, b: 2.988}
    expect: {var_x: wrong variance-divisor-n, cov_xy: carried}
  - name: Plus for minus in the intercept
    answers: {b: 2.988, a: 52.95, y_hat: 82.83}
    expect: {a: wrong intercept-plus, y_hat: carried}
  - name: Predicted minus observed
    answers: {residual: 5.062}
    expect: {residual: wrong residual-reversed}
