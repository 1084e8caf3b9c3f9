cases:
  - name: Model answers
    answers:
      sse_line: 9393
      b: 5.361
      a: -10.73
      fitted: 59.55
      residual: 9.251
      sse: 8287
      r2: 0.7228
      s: 9.103
      y_hat: 53.60
      error_or_residual: B
      intercept: C
  - name: As the lesson prints them
    answers: {a: -10.732, b: 5.361, r2: 0.7228, s: 9.103}
  - name: No constant in the model
    answers: {b: 4.421}
    expect: {b: wrong through-origin}
  - name: Predicted minus observed
    answers: {fitted: 59.55, residual: -9.251, error_or_residual: C}
    expect: {residual: wrong residual-reversed, error_or_residual: wrong}
  - name: Too few digits
    answers: {b: 5.4}
    expect: {b: imprecise}
