cases:
  - name: Model answers
    answers:
      b: 1.874
      a: 46.13
      r2: 0.7688
      t: 5.766
      ci_b: "[1.150, 2.598]"
      ci_mean: "[68.27, 80.20]"
      pi: "[58.99, 89.48]"
  - name: x regressed on y, and the intercept built on that slope
    answers: {b: 0.4103, a: 59.21}
    expect: {b: wrong x-on-y, a: carried}
  - name: r for R²
    answers: {r2: 0.8768}
    expect: {r2: wrong r-for-r2}
  - name: The prediction interval given for the mean
    answers: {ci_mean: "[58.99, 89.48]"}
    expect: {ci_mean: wrong prediction-for-mean}
  - name: The interval for the mean given for one shop
    answers: {pi: "[68.27, 80.20]"}
    expect: {pi: wrong mean-for-prediction-interval}
  - name: 1.96 as the multiplier
    answers: {ci_b: "[1.237, 2.511]"}
    expect: {ci_b: wrong z-for-t}
  - name: Too few digits
    answers: {b: 1.9}
    expect: {b: imprecise}
  - name: Words for a number, and one limit for an interval
    answers: {b: quite steep, ci_b: 1.150}
    expect: {b: unreadable, ci_b: unreadable}
