cases:
  - name: Model answers
    answers:
      b: 0.04304
      sxx: 850.0
      s: 0.3502
      se_b: 0.01201
      unbiased: B
      consistent: D
      efficient: A
      normal: C
      design: B
  - name: Divisor n − 1 in s
    answers: {sxx: 850.0, s: 0.3302, se_b: 0.01132}
    expect: {s: wrong s-divisor-n-minus-1, se_b: carried}
  - name: Unbiased and consistent confused
    answers: {unbiased: C, consistent: B}
    expect: {unbiased: wrong, consistent: wrong}
  - name: A letter that is not offered
    answers: {normal: F}
    expect: {normal: unreadable}
