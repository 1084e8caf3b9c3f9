cases:
  - name: Model answers
    answers:
      sse_line: 971.0
      b: 5.041
      a: 20.06
      fitted: 55.34
      residual: -2.340
      sse: 63.28
      beaten: C
      why_square: A
  - name: Misses not squared
    answers: {sse_line: 61.00}
    expect: {sse_line: wrong absolute-residuals}
  - name: The wrong line scored
    answers: {sse_line: 63.28, sse: 63.28, beaten: A}
    expect: {sse_line: wrong best-line-for-candidate, beaten: wrong}
