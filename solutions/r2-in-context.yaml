cases:
  - name: Model answers
    answers: {r: 0.5210, adj_r2: 0.2645, t: 6.254, dy: 240.2, elasticity: 0.4558, grouped: B, time_series: A, aim: C}
  - name: R² given for r and for the adjusted R²
    answers: {r: 0.2714, adj_r2: 0.2714}
    expect: {r: wrong r2-for-r, adj_r2: wrong r2-for-adjusted}
  - name: The slope as the elasticity
    answers: {elasticity: 12.01, aim: B}
    expect: {elasticity: wrong slope-for-elasticity, aim: wrong}
