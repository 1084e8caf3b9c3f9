cases:
  - name: Model answers
    answers:
      b: -9.408
      a: 191.3
      r2: 0.7751
      sst: 56520
      sse: 12710
      s: 25.21
      y_hat: 87.80
      pi_k: "[37.38, 138.2]"
      units: A
      divisor: B
  - name: The correlation as the slope
    answers: {b: -0.8804, a: 134.2}
    expect: {b: wrong r-for-slope, a: carried}
  - name: No root in s
    answers: {sse: 12710, s: 635.6}
    expect: {s: wrong s-no-root}
  - name: Too few digits
    answers: {r2: 0.78}
    expect: {r2: imprecise}
