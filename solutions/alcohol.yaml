cases:
  - name: Model answers
    answers:
      t: 3.632
      t_crit: 2.896
      p: 0.003335
      decision: reject
      conclusion: B
      dy: 2.760
      y_hat: 9.662
      extrapolation: "no"
      y_far: 14.63
      extrapolation_far: "yes"
      elasticity: 0.9141
      r2: 0.6224
      r: 0.7889
  - name: As the lesson prints them
    answers:
      t: 3.648
      decision: reject
      dy: 2.76
      y_hat: 9.7
      extrapolation: "no"
      y_far: 14.6
      extrapolation_far: "yes"
      r2: 0.625
  - name: From the rounded figures
    answers: {t: 3.632, p: 0.0033, r2: "62.2%"}
  - name: The lesson's p-value, which is two-sided
    answers: {t: 3.648, p: 0.0065, decision: reject}
    expect: {p: wrong p-two-sided}
  - name: That p-value with no t to follow from
    answers: {p: 0.0065}
    expect: {p: wrong p-two-sided}
  - name: The two-sided critical value
    answers: {t_crit: 3.355}
    expect: {t_crit: wrong alpha-halved-twice}
  - name: The intercept added to a change
    answers: {dy: 3.59}
    expect: {dy: wrong intercept-in-change}
  - name: The slope as the elasticity
    answers: {elasticity: 0.276}
    expect: {elasticity: wrong slope-for-elasticity}
