cases:
  - name: Model answers
    answers:
      df: 16
      t: -2.280
      p: 0.03664
      decision: reject
      ci_b: "[-31.74, -1.157]"
      t_a: 31.92
      dy: -41.12
      p_meaning: C
      headline: A
  - name: Model answers with the other decision
    student: eve
    answers:
      df: 19
      t: -1.045
      p: 0.3092
      decision: do not reject
      ci_b: "[-22.33, 7.459]"
      t_a: 25.96
      dy: -11.15
      p_meaning: C
      headline: A
  - name: One tail only
    answers: {t: -2.280, p: 0.01832}
    expect: {p: wrong p-one-tail}
  - name: Degrees of freedom n − 1
    answers: {df: 17}
    expect: {df: wrong df-n-minus-1}
  - name: The intercept's row read for the slope
    answers: {t: 31.92}
    expect: {t: wrong other-coefficient-t}
  - name: No decision made
    answers: {decision: maybe}
    expect: {decision: unreadable}
